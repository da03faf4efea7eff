// Switches a checkout between versions of Node.
import { mkdirSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { script } from './steps.mjs';

/** Readies `checkout` for a Node. Resolves with the variables that select it, or with nothing. */
export async function useNode(tally, { major, path }, checkout) {
  // Only `node` is replaced, so that npm keeps its settings.
  const bin = join(dirname(checkout), `node-${major}`);
  mkdirSync(bin);
  symlinkSync(path, join(bin, 'node'));
  const env = { ...process.env, PATH: `${bin}${delimiter}${process.env.PATH}` };

  return (await tally.step(`SQLite for Node ${major}`, script('setup'), { cwd: checkout, env })) ? env : undefined;
}
