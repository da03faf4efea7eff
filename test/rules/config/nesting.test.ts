import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { json } from '../../../packages/cli/src/install/json-document.ts';
import { readSettingsFile } from '../../../packages/daemon/src/adapters/acp/settings-file.ts';
import { chosenSettings } from '../../../packages/daemon/src/adapters/claude/chosen-settings.ts';
import { environmentLayer, fileLayer } from '../../../packages/daemon/src/config/layers.ts';
import { readFrontMatter } from '../../../packages/daemon/src/roles/front-matter.ts';
import { readTemplateFile } from '../../../packages/daemon/src/roles/templates/template-file.ts';
import { scratchHome } from '../../support/bare-core.ts';

const tooDeep = (line) => `line ${line}: nested deeper than the limit of 64 levels. Remove some of them.`;
const lists = (depth) => '['.repeat(depth) + ']'.repeat(depth);
const mapsAsKeys = (depth) => '{'.repeat(depth) + '}'.repeat(depth);
const config = (text) => fileLayer('config.yaml', text, 'config.yaml');

function saved(name, text) {
  const path = join(scratchHome().root, name);
  writeFileSync(path, text);
  return path;
}

const SHAPES = [
  ['lists', lists],
  ['lists that are never closed', (depth) => '['.repeat(depth)],
  ['maps', (depth) => `${'{a: '.repeat(depth)}${'}'.repeat(depth)}`],
  ['maps as keys', mapsAsKeys],
  ['dashes', (depth) => '- '.repeat(depth)],
  ['question marks', (depth) => '? '.repeat(depth)],
];

test.each(SHAPES)('%s nested 200,000 deep are refused with the limit and the line', (_, nested) => {
  const text = (depth) => `# A comment\nmembers:\n  ${nested(depth)}\n`;
  expect(config(text(200_000)).error).toBe(`config.yaml, ${tooDeep(3)}`);
  expect(() => readTemplateFile(saved('deep.yaml', text(200_000)), false)).toThrow(tooDeep(3));
  // Front matter has a smaller limit on its length.
  expect(() => readFrontMatter('role.md', `---\n${text(10_000)}---\n`, [])).toThrow(tooDeep(4));
});

test('64 levels are read, and 65 are not', () => {
  const indented = (depth) => Array.from({ length: depth }, (_, level) => `${' '.repeat(level)}a:`).join('\n');
  expect(config(`other: ${lists(63)}\nmax_workers: 3`).values).toEqual({ max_workers: 3 });
  expect(config(`other: ${lists(64)}`).error).toContain(tooDeep(1));
  expect(config(indented(64)).error).toBeUndefined();
  expect(config(indented(65)).error).toContain(tooDeep(65));
});

test('brackets in text and in comments do not count', () => {
  const brackets = '['.repeat(100);
  expect(config(`# ${brackets}\na: "${brackets}"\nb: |\n  ${brackets}\n`).error).toBeUndefined();
  expect(readSettingsFile(saved('a.json', `// ${brackets}\n{"a": "${brackets}"}`))).toEqual({ a: brackets });
  const role = readFrontMatter('role.md', `---\ndescription: Use when: ${brackets}\n---\n`, []);
  expect(role.fields.get('description').value).toContain(brackets);
});

test('maps as keys are read up to the limit, where their text would fill the memory', () => {
  const maps = mapsAsKeys(60);
  expect(config(`${maps}: 1`).warnings).toEqual([expect.stringContaining('is not a setting')]);
  expect(config(`allow_full_access: ${maps}`).error).toContain('allow_full_access must be');
  expect(() => readTemplateFile(saved('keys.yaml', `members: ${maps}`), false)).toThrow('line 1: ');
  expect(readFrontMatter('role.md', `---\nother: ${maps}\n---\nBody`, []).body).toBe('Body');
});

test('a value that is deep within its quotes or in a variable is refused', () => {
  expect(config(`max_workers: "${lists(200_000)}"`).error).toContain('max_workers must be');
  expect(environmentLayer({ TEAMD_MAX_WORKERS: lists(200_000) }, '').error).toContain('TEAMD_MAX_WORKERS must be');
});

test.each([
  ["an agent's settings", (text) => readSettingsFile(saved('settings.json', text))],
  ['the settings for Claude Code workers', (text) => chosenSettings({ TEAMD_CLAUDE_SETTINGS: saved('a.json', text) })],
  ['a file that `teamd install` edits', (text) => json('settings.json', text).get([])],
])('JSON has the same limit in %s', (_, read) => {
  const text = (depth) => `{\n"a": ${lists(depth - 1)}}`;
  expect(read(text(64))).toEqual(JSON.parse(text(64)));
  for (const depth of [65, 200_000]) expect(() => read(text(depth))).toThrow(tooDeep(2));
});
