// Switches a checkout between versions of Node, and keeps the SQLite addon that was compiled for each.
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { CACHE } from './programs.mjs';
import { script } from './steps.mjs';

const SQLITE = 'node_modules/better-sqlite3';
const ADDON = `${SQLITE}/build/Release/better_sqlite3.node`;

const sqliteVersionIn = (folder) => JSON.parse(readFileSync(join(folder, SQLITE, 'package.json'), 'utf8')).version;

/** The old file may be a hard link into pnpm's store, and the copy may be cut short. */
function replaceFile(from, to) {
  cpSync(from, `${to}.draft`);
  renameSync(`${to}.draft`, to);
}

/** Readies `checkout` for a Node. Resolves with the variables that select it, or with nothing. */
export async function useNode(tally, { major, path }, checkout) {
  // Only `node` is replaced, so that npm keeps its settings.
  const bin = join(dirname(checkout), `node-${major}`);
  mkdirSync(bin);
  symlinkSync(path, join(bin, 'node'));
  const env = { ...process.env, PATH: `${bin}${delimiter}${process.env.PATH}` };
  const prefix = dirname(dirname(path));
  if (existsSync(join(prefix, 'include/node/node.h'))) env.npm_config_nodedir = prefix;

  const version = sqliteVersionIn(checkout);
  const cached = join(CACHE, `better-sqlite3-${version}-node-${major}.node`);
  if (existsSync(cached)) replaceFile(cached, join(checkout, ADDON));
  else if (path === process.execPath && existsSync(ADDON) && sqliteVersionIn('.') === version)
    replaceFile(ADDON, join(checkout, ADDON));
  // This compiles the addon only if the one in place does not load.
  if (!(await tally.step(`SQLite for Node ${major}`, script('setup'), { cwd: checkout, env }))) return undefined;
  replaceFile(join(checkout, ADDON), cached);
  return env;
}
