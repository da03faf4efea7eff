// The install commands, read from the page that shows them, so that what is tested is what a reader types.
import { readFileSync } from 'node:fs';

const PAGE = new URL('../../docs/platforms.md', import.meta.url);

function documented(pattern) {
  const found = readFileSync(PAGE, 'utf8').match(pattern) ?? [];
  if (found.length !== 1) throw new Error(`docs/platforms.md must have one line that matches ${pattern}.`);
  return found[0];
}

export const COMMANDS = {
  npm: documented(/^npm install .*\.tgz$/gm),
  pnpm: documented(/^pnpm add .*\.tgz$/gm),
  git: documented(/^npm install .*git\+URL$/gm),
};
