// Finds the programs that only `check:all` and the package's tests need, and fetches from conda-forge what the machine lacks.
import { spawnSync } from 'node:child_process';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isOnPath } from './steps.mjs';

export const CACHE = resolve('.check-cache');

/** Resolves with the path of `program`, or with nothing. `otherwise` says how to do without micromamba. */
async function fromCondaForge(tally, spec, program, otherwise) {
  const prefix = join(CACHE, spec.replace('=', '-'));
  // Written last, so that an install that was cut short is done again.
  const stamp = join(prefix, 'installed');
  if (!existsSync(stamp)) {
    const title = `Fetch ${spec}`;
    if (!isOnPath('micromamba')) return tally.fail(title, `micromamba is not on PATH. Install it, or ${otherwise}.`);
    rmSync(prefix, { recursive: true, force: true });
    const create = ['micromamba', 'create', '--quiet', '--yes', '--override-channels', '--channel', 'conda-forge'];
    if (!(await tally.step(title, [...create, '--prefix', prefix, spec]))) return undefined;
    writeFileSync(stamp, '');
  }
  return join(prefix, 'bin', program);
}

export const findActionlint = async (tally) =>
  isOnPath('actionlint') ? 'actionlint' : fromCondaForge(tally, 'actionlint', 'actionlint', 'put actionlint on PATH');

/** Resolves with `{ major, path }`, or with nothing. */
export async function findNode(tally, major) {
  const variable = `CHECK_NODE_${major}`;
  const fix = `set ${variable} to the \`node\` program of a Node ${major}`;
  const running = process.versions.node.startsWith(`${major}.`) && process.execPath;
  const program = process.env[variable] || running || (await fromCondaForge(tally, `nodejs=${major}`, 'node', fix));
  if (!program) return undefined;

  // A version manager's shim is not the program itself, and may choose another version in another folder.
  const { stdout } = spawnSync(program, ['--print', 'process.version + " " + process.execPath'], { encoding: 'utf8' });
  const path = new RegExp(`^v${major}\\.\\S+ (.+)`).exec(stdout)?.[1];
  return path ? { major, path } : tally.fail(`Find Node ${major}`, `${program} does not run as that version: ${fix}.`);
}
