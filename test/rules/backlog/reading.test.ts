import { expect, test } from 'vitest';
import { parsePlan } from '../../../packages/cli/src/plan/read.ts';

/** Each open item as its title, after those of the items that it stands under. */
async function openItems(text: string) {
  const { parts } = await parsePlan(text);
  const pathOf = (part) => (part ? [...pathOf(parts[part.under]), ...(part.box ? [part.title] : [])] : []);
  return parts.filter(({ box }) => box === 'open').map((part) => pathOf(part).join('>'));
}

const textOf = async (text: string, title: string) =>
  (await parsePlan(text)).parts.find((part) => part.title === title)?.text;

test.each([
  ['dashes', '- [ ] a\n  - [ ] b\n  - [x] old\n- [ ] c'],
  ['stars, pluses and a capital X', '* [ ] a\n    + [ ] b\n    + [X] old\n* [ ] c'],
  ['numbers, with two spaces under them', '1. [ ] a\n  - [ ] b\n2) [ ] c'],
  ['tabs', '-\t[ ]\ta\n\t- [ ] b\n- [ ] c'],
  ['two tabs', '- [ ] a\n\t\t- [ ] b\n- [ ] c'],
  ['CRLF', '- [ ] a\r\n  - [ ] b\r\n\r\n- [ ] c\r\n'],
  ['CR', '- [ ] a\r  - [ ] b\r- [ ] c'],
  ['no-break spaces', '- [\u00a0]\u00a0a\n\u00a0\u00a0- [ ] b\n-\u00a0[ ] c'],
  ['missing spaces', '-[ ] a\n  - [] b\n- [ ]c'],
  ['no bullets', 'To do\n[ ] a\n  [ ] b\n[x] old\n[ ] c'],
  ['ballot boxes', '☐ a\n  ☐ b\n☑ old\n• ☐ c'],
  ['escaped brackets', '- \\[ \\] a\n  - \\[ \\] b\n- \\[ \\] c'],
  ['all of it indented', '    - [ ] a\n      - [ ] b\n    - [ ] c'],
  ['boxes in headings', '# Plan\n## [ ] a\n- [ ] b\n## - [ ] c ##\n## [x] old'],
  ['a plain bullet between', '- [ ] a\n  - Parts\n    - [ ] b\n- Later\n  - [ ] c'],
  ['front matter', '---\ntitle: x\ntodo:\n- [ ] no\n---\n- [ ] a\n  - [ ] b\n- [ ] c'],
  ['rules that are no front matter', '---\n- [ ] a\n  - [ ] b\n---\n- [ ] c'],
  ['code', '```\n- [ ] no\n```\n- [ ] a\n  ~~~\n  - [ ] no\n  ~~~\n  - [ ] b\n- [ ] c\n- `[ ]` no'],
  ['comments and links', '<!--\n- [ ] no\n-->\n- [ ] a\n  - [ ] b\n- [ ] c\n- [x](no.md)\n- [ ](no.md)'],
  ['details', '<details>\n<summary>More</summary>\n\n- [ ] a\n  - [ ] b\n\n</details>\n\n- [ ] c'],
])('a plan with %s has the same items', async (_, text) => {
  expect(await openItems(text)).toEqual(['a', 'a>b', 'c']);
  expect((await parsePlan(text)).notes).toEqual([]);
});

test('the text under an item is kept as written, without the items in it', async () => {
  const plan =
    '- [ ] a `*x*`\n  goes on\n\n  ```go\n  if a {\n  \tb()\n  }\n  ```\n  - first\n    - inner\n  - [ ] b\n  - second\n- [ ] c';
  expect(await textOf(plan, 'a `*x*`')).toBe('goes on\n\n```go\nif a {\n\tb()\n}\n```\n- first\n  - inner\n- second');
});

test('text that is not indented belongs to a lone item, and else to its section', async () => {
  const plan = '# One\n- [ ] a\n\nAbout a.\n\n- [ ] b\n- [ ] c\n\nAbout all.\n\nLater:\n- [ ] d\n\nAnd:\n- [ ] e';
  const texts = await Promise.all(['a', 'c', 'One', 'd'].map((title) => textOf(plan, title)));
  expect(texts).toEqual(['About a.', '', 'About all.', '']);
});

test('what looks like an item and makes no task is named with its line', async () => {
  const plan =
    '- [ ] a\n- [-] b\n- [ ] ~~c~~\n- [ ]\n\n> - [ ] d\n\n| [ ] | e |\n\n    - [ ] f\n\n<div>\n- [ ] g\n</div>';
  expect(await openItems(plan)).toEqual(['a']);
  expect((await parsePlan(plan)).notes).toEqual([
    'Line 2 is marked [-], so it makes no task.',
    'Line 3 is struck out, so it makes no task.',
    'Line 4 has no title, so it makes no task.',
    'Line 6 has a checkbox in a quotation, which makes no task.',
    'Line 8 has a checkbox in a table, which makes no task.',
    'Line 10 has a checkbox in an indented code block, which makes no task.',
    'Line 13 has a checkbox in HTML, which makes no task.',
  ]);
});

test('a code block that is never closed is named, since it swallows the items after it', async () => {
  const { notes } = await parsePlan('- [ ] a\n\n```\ncode\n\n- [ ] b');
  expect(notes).toEqual(['Line 6 has a checkbox in a code block that is never closed, which makes no task.']);
});

test.each([
  ['# Plan\n- a\n- b', 'no checklist'],
  ['- [ ] a\n- [ ] caf\ufffd', 'line 2 has a character that is not UTF-8'],
  ['PK\0\0', 'not text'],
  [`${'- '.repeat(100)}[ ] a`, 'nested too deeply'],
])('%j is refused', async (text, why) => {
  await expect(parsePlan(text)).rejects.toThrow(why);
});

test.each([
  ['over 20000 lines', '- [ ] a\n'.repeat(60_000)],
  ['5001 list items', '[ ] a\n'.repeat(5_001)],
  ['line 2 is nested too deeply', `- [ ] a\n${'> - '.repeat(200_000)}b`],
])('a plan is refused before it is parsed: %s', async (why, text) => {
  await expect(parsePlan(text)).rejects.toThrow(why);
});
