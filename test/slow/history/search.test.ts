import Sqlite from 'better-sqlite3';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chatWorld } from '../../support/history.ts';
import { forAllAsync } from '../../support/seeded.ts';

const textsFound = async (world, query, more = {}) =>
  (await world.ask('search', { query, ...more })).messages.map(({ text }) => text);

test('every word must occur, whatever its case, accents, script or punctuation', async () => {
  const { world, say } = await chatWorld();
  const texts = [
    'parseConfig() fails in C++',
    'Le CAFÉ est prêt',
    '登录页面有问题',
    'git push --force AND "pray"',
    'force a\npush',
    'abc xbcd',
  ];
  for (const text of texts) await say(text);
  const cases = {
    config: [0],
    'c++': [0],
    'cafe\u0301 PRET': [1],
    页面: [2],
    登录页: [2],
    '--force': [3],
    'push force': [4, 3],
    '"a push"': [4],
    '"push force"': [],
    'AND "pray': [3],
    '"': [3],
    '(': [0],
    'force OR cafe': [],
    'text:force': [],
    'for*': [],
    // Each of its runs of three is in one message.
    abcd: [],
    ' ': [],
  };
  for (const [query, found] of Object.entries(cases)) {
    expect(await textsFound(world, query), query).toEqual(found.map((index) => texts[index]));
  }
});

test('any text is a valid query, and finds the message that holds it', async () => {
  const { world, say } = await chatWorld();
  const syntax = fc.constantFrom('"', "'", '*', '^', ':', '(', ')', '-', '+', '%', '\\', '\0', ' ', 'NEAR', 'NOT', 'Σ');
  const typed = fc.string({ unit: fc.oneof(syntax, fc.string({ unit: 'grapheme', minLength: 1, maxLength: 1 })) });
  const finds = async (part) => {
    const text = `a ${part} z`;
    await say(text);
    await world.ask('search', { query: `${part}\ud800` });
    expect((await textsFound(world, `z ${part}`))[0]).toBe(text);
  };
  await forAllAsync([typed], finds, 100);
});

test('it covers archived teams and tasks, keeps to the project, and follows an erased team', async () => {
  const { world, run, say, open, id } = await chatWorld();
  await say('needle of the first crew');
  await world.ask('task_create', { title: 'Thread it', body: 'with a needle' });
  await world.ask('team_delete', { name: 'crew' });
  await open('crew');
  await say('needle of the second');
  const elsewhere = { cwd: world.addProject('other') };
  const farId = await open('far', elsewhere);
  await say('needle far away', 'far', elsewhere);

  expect(await run('search', 'needle')).toMatch(
    new RegExp(
      `^crew \\(archived, ${id}\\)  t1  task, pending\n  Thread it — with a needle\n` +
        'crew  m\\d+ .* ann -> bob\n  needle of the second\ncrew \\(archived.*\n  needle of the first crew\n$',
    ),
  );
  expect(await textsFound(world, 'needle', { all: true })).toHaveLength(3);
  expect(await textsFound(world, 'needle', { team: 'crew' })).toHaveLength(2);
  expect(await textsFound(world, 'needle', { team: farId })).toEqual(['needle far away']);
  await expect(world.ask('search', { query: 'x', team: 'far' })).rejects.toThrow('Its teams: crew');
  await expect((await world.mcpLead()).call('search', { query: 'needle' })).rejects.toThrow('search');

  await say('needle, not indexed yet');
  for (const _ of ['active', 'archived']) await world.ask('team_delete', { name: 'crew', permanent: true });
  const sqlite = new Sqlite(world.paths.store, { readonly: true });
  expect(sqlite.prepare(`SELECT rowid FROM message_index('nee')`).all()).toHaveLength(1);
  sqlite.close();
  await say('needle again', 'far', elsewhere);
  expect(await textsFound(world, 'needle', { all: true })).toEqual(['needle again', 'needle far away']);
});

test('results come in pages, with the place in a long text, and cannot drive the terminal', async () => {
  const { world, run, say } = await chatWorld();
  for (const count of [1, 2, 3]) await say(`${'ﬁ… '.repeat(100_000)}${count} --needle \u001b]0;x\u0007\u202e end`);
  const first = await run('search', '--needle', '--limit', '2');
  expect(first).toMatch(/\n {2}….*3 --needle \]0;x \\u202e end\n.*\n.*2 --needle.*\nThere are more.*--before m2\.\n$/);
  expect(JSON.parse(await run('search', 'needle', '--before', 'm2', '--json'))).toMatchObject({
    messages: [{ id: 'm1', team: 'crew', truncated: true }],
    more: false,
  });
  expect(await run('search', 'hay')).toBe('Nothing found.\n');
  expect((await world.teamd('search', 'x'.repeat(2_000))).stderr).toContain('1,000 characters');
});
