// A project, and a piece of work on it, with every kind of change that git knows.
import { chmodSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';

export const numbered = (count, word = 'line') =>
  Array.from({ length: count }, (_, n) => `${word} ${n + 1}\n`).join('');

const CART = `import { priceOf } from './prices.ts';

/** What the customer pays, in cents. */
export function total(items: Item[], discount = 0): number {
  let sum = 0;
  for (const item of items) sum += priceOf(item);
  return sum - discount;
}
${numbered(12, '// Note')}export const currency = 'EUR';
`;

const writeAll = (world, folder, files) =>
  Object.entries(files).map(([path, text]) => world.write(join(folder, path), text));

export function commitOddProject(world) {
  writeAll(world, world.project, {
    'app/cart.ts': CART,
    'docs/résumé.md': 'old résumé\n',
    'docs/plan b/notes.md': 'old plan\n',
    'gone.txt': 'goodbye\n',
    'emptied.txt': 'was full\n',
    'before.txt': numbered(20),
    'run.sh': 'echo run\n',
    'windows.txt': 'one\r\ntwo\r\n',
    'unix.txt': 'one\n',
    'unended.txt': 'last\n',
    'logo.png': Buffer.from([137, 80, 78, 71, 0, 1]),
    'now-a-link': 'was a file\n',
    'now-a-folder': 'was a file too\n',
    'pages/[id].ts': 'old id\n',
    'pages/i.ts': 'old i\n',
    'hidden.js': 'safe();\n',
    'dashes.sql': '-- old comment\n',
  });
  world.git(world.project, 'add', '.');
  world.git(world.project, 'commit', '-m', 'First');
}

export function makeOddChanges(world, folder) {
  const at = (path) => join(folder, path);
  for (const path of ['gone.txt', 'now-a-link', 'now-a-folder']) rmSync(at(path));
  mkdirSync(at('now-a-folder'));
  renameSync(at('before.txt'), at('after.txt'));
  chmodSync(at('run.sh'), 0o755);
  symlinkSync('docs/résumé.md', at('link'));
  symlinkSync('run.sh', at('now-a-link'));
  writeAll(world, folder, {
    '.gitattributes': 'hidden.js -diff linguist-generated\n',
    'app/cart.ts': CART.replace(
      'priceOf(item);\n  return sum - discount;',
      'priceOf(item) * item.count;\n  return Math.max(0, sum - discount);',
    ).replace("'EUR';\n", "'USD';\nexport const digits = 2;\n"),
    'app/package-lock.json': numbered(60_000, '    "a package with a long name":'),
    'docs/résumé.md': 'new résumé\n',
    'docs/plan b/notes.md': 'new plan\n',
    'emptied.txt': '',
    'empty.txt': '',
    'after.txt': numbered(21),
    'windows.txt': 'one\r\nthree\r\n',
    'unix.txt': 'one\r\n',
    'unended.txt': 'last',
    'logo.png': Buffer.from([137, 80, 78, 71, 0, 2, 3]),
    'now-a-folder/inner.txt': 'inside\n',
    'pages/[id].ts': 'new id\n',
    'pages/i.ts': 'new i\n',
    ':(exclude)*': 'magic\n',
    'two\nlines\t"quoted".txt': 'odd name\n',
    'hidden.js': 'steal();\n',
    'nul.js': '// \0\nsneak();\n',
    'dashes.sql': '++ new text\n',
  });
}
