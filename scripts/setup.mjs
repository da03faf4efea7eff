// Installs the dependencies, unless those of the current lockfile are there already, and SQLite's addon where Node needs one.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { pnpmInstall } from './pnpm.mjs';

const library = (major) => `packages/sqlite/node_modules/better-sqlite3-${major}`;
const versionOf = (major) => JSON.parse(readFileSync(`${library(major)}/package.json`, 'utf8')).version;

/** Compiles the addon as a user would, with the cache as teamd's home. */
function provideAddon() {
  const system = `abi${process.versions.modules}-${process.platform}-${process.arch}`;
  const addon = `sqlite/${versionOf(12)}-${versionOf(13)}-${system}.node`;
  const cached = `.check-cache/${addon}`;
  if (!existsSync(cached)) {
    const options = { env: { ...process.env, TEAMD_HOME: resolve('.check-cache') }, stdio: ['ignore', 2, 2] };
    execFileSync(process.execPath, ['scripts/build.mjs'], options);
    execFileSync(process.execPath, ['dist/teamd.cjs', 'build-sqlite'], options);
  }
  // The bundles look in the first place, and the library, which tests import, in the second.
  for (const copy of [`node_modules/.teamd/${addon}`, `${library(12)}/build/Release/better_sqlite3.node`]) {
    if (existsSync(copy) && readFileSync(copy).equals(readFileSync(cached))) continue;
    // A running program may have the old file loaded.
    rmSync(copy, { force: true });
    cpSync(cached, copy);
  }
}

const installedLock = 'node_modules/.pnpm/lock.yaml';
if (!existsSync(installedLock) || !readFileSync(installedLock).equals(readFileSync('pnpm-lock.yaml'))) {
  console.error('Installing dependencies.');
  pnpmInstall();
}
if (Number(process.versions.napi) < 10) provideAddon();
