import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { coreWorld, createTeam, readMail, script } from '../../support/core/test-world.ts';
import { damageStore, expectTeamGoesOn, PAGE, pagesOf, zero } from '../../support/damage.ts';
import { releasedWorld } from '../../support/released-store/load.ts';

const asideFiles = ({ paths }) => readdirSync(paths.home).filter((name) => /damaged-.*Z$/.test(name));

/** The team of the migration's test, in a store of the newest format. No daemon has it open. */
async function busyTeam() {
  const { world, worktree } = releasedWorld();
  await world.status();
  await world.crash();
  return { world, worktree };
}

async function takeOver(world) {
  const lead = await world.mcpLead();
  await lead.call('team_create', { name: 'crew', take_over: true });
  const { messages } = await lead.call('inbox_read', { auto_ack: true, limit: 100 });
  return { lead, mail: messages.map(({ text }) => text), damage: (await world.status()).damage };
}

test('a zeroed page of a transcript costs only those lines, and the lead and status say so', async () => {
  const { world, worktree } = await busyTeam();
  const damaged = damageStore(world, zero(pagesOf(world, 'events', 'leaf')[1]));
  const { lead, mail, damage } = await takeOver(world);

  expect(damage).toMatch(/Lost: \d+ lines of the log and of transcripts\. Teams that go on: crew\./);
  expect(damage).toContain(worktree);
  expect(mail).toEqual(expect.arrayContaining([`[SYSTEM] ${damage} Tell the user.`, 'Plan of pat']));
  expect(JSON.stringify(await world.ask('search', { query: 'long ago' }))).toContain('Read long ago');
  for (const gate of ['rita', 'wendy', 'gate']) await world.openGate(gate);
  expect((await lead.call('task_list', { status: 'completed' })).tasks).toHaveLength(5);

  const [aside] = asideFiles(world);
  expect(readFileSync(join(world.paths.home, aside)).equals(damaged)).toBe(true);
  await world.restart();
  expect((await takeOver(world)).mail.join()).not.toContain('damaged');
  rmSync(join(world.paths.home, aside));
  expect((await world.status()).damage).toBeUndefined();
});

test.each([
  ['its first page', () => 1],
  ['a page that says where tables begin', (world) => pagesOf(world, 'sqlite_schema', 'leaf')[1]],
  ['an index', (world) => pagesOf(world, 'unread', 'leaf')[0]],
  ['the search index', (world) => pagesOf(world, 'message_index_data', 'leaf')[0]],
])('nothing is lost with %s', async (_, pageOf) => {
  const { world } = await busyTeam();
  damageStore(world, zero(pageOf(world)));
  const { mail, damage } = await takeOver(world);
  expect(damage).toContain('Nothing was lost.');
  expect(mail).toContain('Plan of pat');
  expect(JSON.stringify(await world.ask('search', { query: 'long ago' }))).toContain('Read long ago');
});

test.each([
  ['teams', /Lost: the folder, budget and stop of teams crew\./],
  ['members', /Teams that go on: crew\./],
  ['workers', /Lost: workers ann of crew, .*wendy of crew \(add them again/],
  ['messages', /Lost: the text of messages m1, m2, /],
  ['deliveries', /Lost: whether some messages were read/],
  ['tasks', /Lost: tasks t1 of crew, .*t6 of crew \(cancelled/],
  ['workspaces', /Lost: which workspace belongs to which worker/],
])('the team goes on without the first page of its %s, and no work is lost', async (table, told) => {
  const { world, worktree } = await busyTeam();
  damageStore(world, zero(pagesOf(world, table, 'leaf')[0]));
  expect((await world.status()).damage).toMatch(told);
  await expectTeamGoesOn(world, worktree);
});

test('a team is found again in the log when its row and all its indexes are lost', async () => {
  const { world } = await busyTeam();
  const parts = ['teams', 'sqlite_autoindex_teams_1', 'teams_by_project', 'active_teams'];
  damageStore(world, zero(...parts.flatMap((name) => pagesOf(world, name, 'leaf'))));
  expect((await takeOver(world)).mail).toContain('Plan of pat');
});

test('a store of the first release is salvaged and migrated', async () => {
  const { world, worktree } = releasedWorld();
  damageStore(world, zero(pagesOf(world, 'events', 'leaf')[0]));
  expect((await takeOver(world)).mail).toContain('Plan of pat');
  await expectTeamGoesOn(world, worktree);
});

test.each([
  ['first', 0],
  ['last', -1],
])('a long message or step that has lost its %s page costs no other', async (_, index) => {
  const world = coreWorld();
  await world.ask('team_create', { name: 't' });
  await world.ask('worker_add', { name: 'ann', task: script({ say: '秘密語 ', times: 4_000 }) });
  await world.ask('send_message', { text: '@lead After it' });
  await world.crash();
  damageStore(world, zero(...['events', 'messages'].map((table) => pagesOf(world, table, 'overflow').at(index))));

  expect((await world.status()).damage).toMatch(/Lost: (?=.*the text of messages m2[;.])(?=.*1 line of the log)/);
  const { messages } = await world.ask('inbox_read');
  expect(messages).toMatchObject([
    { from: 'ann', reply_to: 'm1', text: expect.stringContaining('This text was lost') },
    { text: '@lead After it' },
    { from: 'system' },
  ]);
  await world.ask('transcript', { member_id: 3 });
});

test('what a crash left in the WAL is carried over', async () => {
  const { world } = await busyTeam();
  const page = pagesOf(world, 'events', 'leaf')[0];
  await world.ask('send_message', { text: '@lead Only in the WAL' });
  const [file, wal] = ['', '-wal'].map((part) => readFileSync(world.paths.store + part));
  await world.crash();
  expect(file.includes('Only in the WAL')).toBe(false);
  writeFileSync(world.paths.store, zero(page)(file));
  writeFileSync(`${world.paths.store}-wal`, wal);

  const { mail, damage } = await takeOver(world);
  expect(damage).toContain('lines of the log');
  expect(mail).toContain('@lead Only in the WAL');
});

test.each([
  ['is all junk', (bytes) => bytes.fill('junk')],
  ['is empty', (bytes) => bytes.subarray(0, 0)],
  ['has only its first page', (bytes) => bytes.subarray(0, PAGE)],
])('a lead whose store %s learns why it has no team, and where the work is', async (_, damage) => {
  const { world, worktree } = await busyTeam();
  damageStore(world, damage);
  const lead = await world.mcpLead();
  await expect(lead.call('worker_list')).rejects.toThrow(new RegExp(`no team.*damaged.*all teams.*${worktree}`));
  expect(readFileSync(join(worktree, 'draft.txt'), 'utf8')).toBe('draft\n');
  await createTeam(lead, ['ann']);
  await lead.call('send_message', { text: '@ann hello' });
  expect(await readMail(lead)).toMatchObject([{ from: 'ann' }]);
});

test('a salvage that a crash cut short begins again', async () => {
  const { world } = await busyTeam();
  damageStore(world, zero(1));
  mkdirSync(`${world.paths.store}.salvage`);
  writeFileSync(`${world.paths.store}.salvage/new`, 'half');
  expect((await takeOver(world)).mail).toContain('Plan of pat');
  expect(existsSync(`${world.paths.store}.salvage`)).toBe(false);
});

test.each([
  ['a zeroed page', (world) => zero(pagesOf(world, 'events', 'leaf')[1])],
  ['a garbled value', () => (bytes) => bytes.fill('?', bytes.indexOf('{"call":'), bytes.indexOf('{"call":') + 1)],
])('a large store is salvaged at the start after a call has met %s', async (_, damageOf) => {
  const { world } = await busyTeam();
  for (let count = 0; count < 9; count++) await world.ask('send_message', { text: `@ben ${'x'.repeat(1_000_000)}` });
  await world.crash();
  damageStore(world, damageOf(world));
  await expect(world.events()).rejects.toThrow(/is damaged.*teamd restart/);
  await world.restart();
  expect((await takeOver(world)).damage).toMatch(/lines? of the log/);
  await world.events();
});
