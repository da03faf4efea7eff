// Fetches other versions of Node, and keeps each with the SQLite addon that was compiled for it.
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { script } from './steps.mjs';

const CACHE = resolve('.check-cache');
const SQLITE = 'node_modules/better-sqlite3';
const ADDON = `${SQLITE}/build/Release/better_sqlite3.node`;

const sqliteVersionIn = (folder) => JSON.parse(readFileSync(join(folder, SQLITE, 'package.json'), 'utf8')).version;

/** Resolves with the folder that holds a package of conda-forge, or with nothing if it cannot be fetched. */
export async function fromCondaForge(tally, name, spec = name) {
  const prefix = join(CACHE, name);
  // Written last, so that an install that was cut short is done again.
  const stamp = join(prefix, 'installed');
  if (existsSync(stamp)) return prefix;
  rmSync(prefix, { recursive: true, force: true });
  const create = ['micromamba', 'create', '--quiet', '--yes', '--override-channels', '--channel', 'conda-forge'];
  if (!(await tally.step(`Fetch ${spec}`, [...create, '--prefix', prefix, spec]))) return undefined;
  writeFileSync(stamp, '');
  return prefix;
}

/** The old file may be a hard link into pnpm's store, and the copy may be cut short. */
function replaceFile(from, to) {
  cpSync(from, `${to}.draft`);
  renameSync(`${to}.draft`, to);
}

/** Readies `checkout` for a major version of Node. Resolves with the variables that select it, or with nothing. */
export async function useNode(tally, major, checkout) {
  const env = { ...process.env };
  const isRunning = process.versions.node.startsWith(`${major}.`);
  if (!isRunning) {
    const prefix = await fromCondaForge(tally, `node-${major}`, `nodejs=${major}`);
    if (!prefix) return undefined;
    // Only `node` is replaced, so that npm keeps its settings.
    const bin = join(dirname(checkout), `node-${major}`);
    mkdirSync(bin);
    symlinkSync(join(prefix, 'bin/node'), join(bin, 'node'));
    Object.assign(env, { PATH: `${bin}${delimiter}${env.PATH}`, npm_config_nodedir: prefix });
  }

  const version = sqliteVersionIn(checkout);
  const cached = join(CACHE, `better-sqlite3-${version}-node-${major}.node`);
  if (existsSync(cached)) replaceFile(cached, join(checkout, ADDON));
  else if (isRunning && existsSync(ADDON) && sqliteVersionIn('.') === version)
    replaceFile(ADDON, join(checkout, ADDON));
  // This compiles the addon only if the one in place does not load.
  if (!(await tally.step(`SQLite for Node ${major}`, script('setup'), { cwd: checkout, env }))) return undefined;
  replaceFile(join(checkout, ADDON), cached);
  return env;
}
