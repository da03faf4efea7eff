// Compiles SQLite's addon, for a Node or a system that cannot use the shipped binaries.
import { cpSync, existsSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TeamdError } from '@teamd/shared/errors';
import { homePaths, prepareHome } from '@teamd/shared/paths';
import { addonSource, compiledAddon } from '@teamd/shared/sqlite/addon';
import { printError } from '../output.ts';

const SHOWN_LINES = 30;

/** Most installs of Node include its headers. Otherwise node-gyp downloads some, by default for the Node on PATH. */
function ownHeaders(): Record<string, string> {
  const prefix = join(process.execPath, '../..');
  if (existsSync(join(prefix, 'include/node/node_api.h'))) return { npm_config_nodedir: prefix };
  return { npm_config_target: process.versions.node, npm_config_arch: process.arch };
}

async function compileIn(cwd: string): Promise<string> {
  const { execa } = await import('execa');
  const options = { cwd, env: ownHeaders(), stdin: 'ignore', all: true, reject: false } as const;
  // npm brings node-gyp, and puts it on the PATH of a script.
  const { failed, all, shortMessage } = await execa('npm', ['run', 'compile'], options);
  if (!failed) return join(cwd, 'build/Release/better_sqlite3.node');
  const output = (all || String(shortMessage)).split('\n').slice(-SHOWN_LINES).join('\n');
  throw new TeamdError(
    'config',
    `${output}\nSQLite did not compile. Install npm, Python 3, make and a C++20 compiler, or use Node 22.14 or later.`,
  );
}

/** Resolves with the addon's path. */
export async function buildSqlite(): Promise<string> {
  prepareHome(homePaths());
  printError('Compiling SQLite for this machine. This takes a few minutes, once.');
  // Not where the source is, since that may be read-only, and make fails on a path with a space.
  const folder = mkdtempSync(join(tmpdir(), 'teamd-sqlite-'));
  try {
    cpSync(addonSource(), folder, { recursive: true });
    cpSync(join(addonSource(), '../deps'), join(folder, 'deps'), { recursive: true });
    const addon = compiledAddon();
    const draft = `${addon}.${process.pid}`;
    cpSync(await compileIn(folder), draft);
    renameSync(draft, addon);
    return addon;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
