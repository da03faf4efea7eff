// Settings files as people and editors really save them.
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  rmdirSync,
  statSync,
  symlinkSync,
  utimesSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { JsonDocument } from '../../../packages/cli/src/install/json-document.ts';
import { installWorld, readJson, readText } from '../../support/install-world.ts';
import { until } from '../../support/until.ts';

const OWN = {
  model: 'opus',
  permissions: { deny: ['Read(.env)'], allow: ['Bash(ls)'] },
  hooks: { Stop: [{ hooks: [{ type: 'command', command: 'say "fertig, schön" // ok' }] }] },
  env: { 2: 'b', A: 'a' },
};
const PLAIN = `${JSON.stringify(OWN, null, 2)}\n`;
const CRLF = PLAIN.replaceAll('\n', '\r\n');
const COMMENTED = PLAIN.replace('{', '{ // mine, all mine').replace('"Bash(ls)"', '/* a, b */ "Bash(ls)" // safe, yes');

test.each([
  ['two spaces', PLAIN, 'utf8'],
  ['tabs and no last line break', JSON.stringify(OWN, null, '\t'), 'utf8'],
  ['one line', JSON.stringify(OWN), 'utf8'],
  ['a BOM and CRLF', `\ufeff${CRLF}`, 'utf8'],
  ['UTF-16', `\ufeff${CRLF}`, 'utf16le'],
  ['comments', COMMENTED, 'utf8'],
])('a file with %s keeps its form, is backed up, and comes back byte for byte', async (_, text, encoding) => {
  const world = installWorld();
  const bytes = Buffer.from(text, encoding);
  world.write(world.settings, bytes);
  const { stdout } = await world.teamd('install');

  const installed = readFileSync(world.settings, encoding);
  const settings = parse(installed.replace('\ufeff', ''));
  expect(Object.keys(settings)).toEqual(Object.keys(OWN));
  expect(settings.hooks.Stop).toEqual([OWN.hooks.Stop[0], { hooks: [expect.objectContaining({ asyncRewake: true })] }]);
  const form = (file) => [/^\ufeff/, /\r\n/, /[^\r]\n/, /\n\t/, /\n /, /safe, yes/].map((mark) => mark.test(file));
  expect(form(installed)).toEqual(form(text));

  const backup = /Backup: (.*)/.exec(stdout)[1];
  expect([readFileSync(backup), statSync(backup).mode & 0o777]).toEqual([bytes, 0o600]);
  await world.teamd('uninstall');
  expect(readFileSync(world.settings)).toEqual(bytes);
});

test('an empty file counts as no settings', async () => {
  const world = installWorld();
  world.write(world.settings, '');
  await world.teamd('install');
  expect(Object.keys(readJson(world.settings))).toEqual(['hooks', 'permissions']);
});

test('warns that Claude Code will not load a file with comments', async () => {
  const world = installWorld();
  world.write(world.settings, '{\n  // mine\n}\n');
  expect((await world.teamd('install')).stdout).toContain(`Warning: ${world.settings} has a comment on line 2`);
});

test('a link stays a link, and its file keeps its mode', async () => {
  const world = installWorld();
  const real = world.write(join(world.root, 'dotfiles/settings.json'), PLAIN);
  chmodSync(real, 0o664);
  mkdirSync(dirname(world.settings), { recursive: true });
  symlinkSync(real, world.settings);
  for (const [command, hasHook] of [
    ['install', true],
    ['uninstall', false],
  ]) {
    await world.teamd(command);
    expect(readText(real).includes('hook.cjs')).toBe(hasHook);
    expect([lstatSync(world.settings).isSymbolicLink(), statSync(real).mode & 0o777]).toEqual([true, 0o664]);
  }
});

test.each([
  ['a missing comma', '{\n  "a": 1\n  "b": 2\n}', 'line 3: not valid JSON (comma expected)'],
  ['a trailing comma', '{\r\n  "a": 1,\r\n}', 'line 3: not valid JSON'],
  ['a list at the top', '[]', 'line 1: the file must hold a JSON object'],
  ['hooks that are a list', '{\n  "hooks": []\n}', 'line 2: "hooks" must hold a JSON object'],
  [
    'rules that are a string',
    '{"permissions":\n{"allow": "Bash"}}',
    'line 2: "permissions.allow" must hold a JSON array',
  ],
  ['Latin-1', Buffer.from('{"a": "é"}', 'latin1'), 'not saved as UTF-8'],
])('a file with %s is named, and neither file is written', async (_, content, cause) => {
  const world = installWorld();
  world.write(world.settings, content);
  const { status, stderr } = await world.teamd('install');
  expect(stderr).toContain(world.settings);
  expect(stderr).toContain(cause);
  expect([status, readFileSync(world.settings), existsSync(world.servers)]).toEqual([1, Buffer.from(content), false]);
});

test('a read-only file is left alone, and so is the other one', async () => {
  const world = installWorld();
  world.write(world.settings, PLAIN, 0o444);
  expect((await world.teamd('install')).stderr).toContain(`Cannot write ${world.settings}: it is read-only`);
  expect([readText(world.settings), existsSync(world.servers)]).toEqual([PLAIN, false]);
});

test('a link to nothing is not replaced', async () => {
  const world = installWorld();
  symlinkSync(join(world.root, 'gone'), world.servers);
  expect((await world.teamd('install')).stderr).toContain('a link to a file that does not exist');
  expect(lstatSync(world.servers).isSymbolicLink()).toBe(true);
});

test.each([
  ['install', ['teamd']],
  ['uninstall', []],
])('%s waits for a Claude Code that is saving its file, and neither loses a change', async (command, servers) => {
  const world = installWorld();
  world.writeJson(world.servers, { numStartups: 1 });
  if (command === 'uninstall') await world.teamd('install');
  const lock = `${world.servers}.lock`;
  mkdirSync(lock);
  const read = readJson(world.servers);
  // Reports each try for the lock.
  const spy = world.write(
    join(world.root, 'spy.cjs'),
    `const fs = require('node:fs');
    const { mkdir } = fs;
    fs.mkdir = (path, done) => mkdir(path, (error) => { console.log(error?.code); done(error); });`,
  );
  const { output, ended } = world.spawn([command], { env: { NODE_OPTIONS: `--require ${JSON.stringify(spy)}` } });
  await until('a try for the lock', () => output.stdout.includes('EEXIST'));
  world.writeJson(world.servers, { ...read, numStartups: 2 });
  rmdirSync(lock);

  expect(await ended).toMatchObject({ status: 0 });
  const { numStartups, mcpServers = {} } = readJson(world.servers);
  expect([numStartups, Object.keys(mcpServers), existsSync(lock)]).toEqual([2, servers, false]);
});

test('the lock of a Claude Code that was killed holds nothing up', async () => {
  const world = installWorld();
  const lock = `${world.servers}.lock`;
  mkdirSync(lock);
  utimesSync(lock, 0, 0);
  expect(await world.teamd('install')).toMatchObject({ status: 0 });
  expect([Object.keys(readJson(world.servers).mcpServers), existsSync(lock)]).toEqual([['teamd'], false]);
});

const gap = fc.constantFrom('', ' ', '\n', '\n  ', '\r\n\t', ' /* a, ] */ ', ' // b, }\n');
const item = fc.record({
  before: gap,
  value: fc.jsonValue({ maxDepth: 1 }).map((value) => JSON.stringify(value)),
  after: gap,
});
const listOf = (items, end) =>
  `{"list": [${items.map(({ before, value, after }) => before + value + after).join(',')}${end}]}`;
const commentsIn = (text) => text.match(/\/\* a, \] \*\/|\/\/ b, \}/g);

test('adding and removing any item changes no other item and no comment', () => {
  const property = fc.property(
    fc.array(item, { maxLength: 4 }),
    fc.nat(),
    fc.boolean(),
    gap,
    (items, choice, wish, last) => {
      const allowTrailingComma = wish && items.length > 0;
      const text = listOf(items, allowTrailingComma ? `,${last}` : '');
      const values = [...items.map(({ value }) => JSON.parse(value)), 'new'];
      const index = choice % values.length;
      const document = new JsonDocument('file', text, { allowTrailingComma });
      document.append(['list'], 'new');
      expect(document.list(['list'])).toEqual(values);
      document.remove(['list', index]);
      expect(document.list(['list'])).toEqual(values.toSpliced(index, 1));
      expect(commentsIn(document.text)).toEqual(commentsIn(text));
    },
  );
  fc.assert(property, { seed: 8, numRuns: 1000 });
});
