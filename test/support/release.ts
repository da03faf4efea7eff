// The programs of the last release, built from this repository's history with the libraries that are installed now.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { REPOSITORY } from './world.ts';

const RELEASE = '7a029e164d2f9e045f27cc3c361e5abeb35ffa26';

function build(folder: string): string {
  const source = join(folder, 'release');
  mkdirSync(source);
  const files = [RELEASE, 'package.json', 'tsconfig.json', 'packages', 'scripts'];
  // It fails in a shallow clone, which `git fetch --unshallow` mends.
  const archive = execFileSync('git', ['archive', ...files], { cwd: REPOSITORY, maxBuffer: 100_000_000 });
  execFileSync('tar', ['-x'], { cwd: source, input: archive });
  symlinkSync(join(REPOSITORY, 'node_modules'), join(folder, 'node_modules'));
  symlinkSync(join(REPOSITORY, 'node_modules/.pnpm/node_modules'), join(source, 'node_modules'));
  for (const name of readdirSync(join(source, 'packages')))
    symlinkSync(join(REPOSITORY, 'packages', name, 'node_modules'), join(source, 'packages', name, 'node_modules'));
  // No test opens its page, whose libraries may be gone by now.
  writeFileSync(join(source, 'packages/web/src/main.tsx'), '');
  execFileSync(process.execPath, ['scripts/build.mjs'], { cwd: source });
  // Its bundles load SQLite from outside.
  mkdirSync(join(source, 'dist/node_modules'));
  symlinkSync(join(REPOSITORY, 'packages/sqlite'), join(source, 'dist/node_modules/better-sqlite3'));
  return join(source, 'dist');
}

/** Call at the top of a test file. `dist` is there while its tests run. */
export function builtRelease(): { dist: string } {
  const release = { dist: '' };
  let folder = '';
  beforeAll(() => {
    folder = realpathSync(mkdtempSync(join(tmpdir(), 'teamd-release-')));
    release.dist = build(folder);
  });
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return release;
}
