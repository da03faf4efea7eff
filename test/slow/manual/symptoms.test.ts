import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { REPOSITORY } from '../../support/world.ts';

const packages = join(REPOSITORY, 'packages');
const source = readdirSync(packages)
  .flatMap((name) => {
    const folder = join(packages, name, 'src');
    return readdirSync(folder, { recursive: true }).map((path) => join(folder, path));
  })
  .filter((path) => /\.tsx?$/.test(path))
  .map((path) => readFileSync(path, 'utf8'))
  .join('\n');

test("every message that the page of symptoms quotes is in teamd's source", () => {
  const page = readFileSync(join(REPOSITORY, 'docs/troubleshooting.md'), 'utf8');
  const quoted = Array.from(page.matchAll(/"([^"]+)"/g), ([, text]) => text);
  expect(quoted.length).toBeGreaterThan(20);
  expect(quoted.filter((text) => !source.includes(text))).toEqual([]);
});
