import { copyFileSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { migrations } from '../../../packages/daemon/src/store/migrations.ts';
import { bareCore, scratchHome } from '../../support/bare-core.ts';
import { until } from '../../support/until.ts';

/** Its three characters are one entry of the search index. */
const SECRET = '秘密語';
const MIB = 1024 * 1024;

const files = ({ paths }) =>
  readdirSync(paths.home)
    .filter((name) => name.startsWith('teamd.db'))
    .map((name) => join(paths.home, name));
const holders = (home) => files(home).filter((file) => readFileSync(file).includes(SECRET));
const sizeOf = (home) => files(home).reduce((sum, file) => sum + statSync(file).size, 0);

/** The mail of two teams, mixed on the store's pages. */
async function fill({ lead, person }, keptBytes = 0) {
  for (const name of ['doomed', 'kept']) await lead('team_create', { name });
  const send = (team, text) => person('send_message', { team, text: `@lead ${text}` });
  for (let index = 0; index < 300; index++) {
    await send('doomed', `${SECRET} `.repeat(1 + ((index * 37) % 90)));
    await send('kept', `needle ${'plain '.repeat((index * 53) % 100)}`);
  }
  for (let index = 0; index < 4; index++) await send('doomed', `${SECRET} `.repeat(50_000));
  for (let bytes = 0; bytes < keptBytes; bytes += MIB / 2) await send('kept', 'x'.repeat(MIB / 2));
  await lead('task_create', { team: 'doomed', tasks: [{ title: SECRET, body: SECRET }] });
  await lead('task_update', { team: 'doomed', id: 't1', action: 'cancel', summary: SECRET });
  expect(JSON.stringify(await person('search', { query: SECRET }))).toContain(SECRET);
}

async function expectOtherTeamWhole({ lead, person, errors }) {
  expect((await lead('team_list')).teams).toMatchObject([{ name: 'kept' }]);
  expect((await person('status')).teams[0].lead.unread).toBeGreaterThanOrEqual(300);
  expect(JSON.stringify(await person('search', { query: 'needle' }))).toContain('needle plain');
  expect(errors).toEqual([]);
}

test.each([
  ['this version', () => {}],
  [
    'the first release',
    ({ paths }) => new Sqlite(paths.store).exec(`${migrations[0]}; PRAGMA user_version = 1`).close(),
  ],
])('a permanent delete leaves no text, and gives the space back, in a store made by %s', async (_, prepare) => {
  const home = scratchHome();
  prepare(home);
  const core = await bareCore(home);
  await fill(core);
  expect(sizeOf(home)).toBeGreaterThan(2 * MIB);

  const { hint } = await core.lead('team_delete', { name: 'doomed', permanent: true });
  expect(hint).not.toContain('Scraps');
  expect(holders(home)).toEqual([]);
  expect(sizeOf(home)).toBeLessThan(1.25 * MIB);
  await expectOtherTeamWhole(core);
});

test('a large store gives the space back at once, and loses the last scraps at its next start', async () => {
  const home = scratchHome();
  const core = await bareCore(home);
  await fill(core, 4 * MIB);
  const { hint } = await core.lead('team_delete', { name: 'doomed', permanent: true });
  expect(hint).toMatch(/Scraps.*teamd restart/);
  expect(sizeOf(home)).toBeLessThan(5.25 * MIB);
  core.store.close();

  await expectOtherTeamWhole(await bareCore(home));
  expect(holders(home)).toEqual([]);
  expect(files(home).filter((file) => file.endsWith('.compact'))).toEqual([]);
});

test('other teams are served during an erase, and a crash at any step of it is made good at the next start', async () => {
  const home = scratchHome();
  const core = await bareCore(home);
  await fill(core);
  let isOver = false;
  const erasing = core.lead('team_delete', { name: 'doomed', permanent: true }).finally(() => {
    isOver = true;
  });
  const crashes = [];
  for (await nextTurn(); !isOver; await nextTurn()) {
    expect((await core.lead('team_list')).teams).toMatchObject([{ name: 'kept' }]);
    const crashed = { ...scratchHome(), project: home.project };
    for (const part of ['', '-wal']) copyFileSync(home.paths.store + part, crashed.paths.store + part);
    crashes.push(crashed);
  }
  await erasing;
  expect(crashes.length).toBeGreaterThan(10);

  for (const crashed of crashes) {
    const next = await bareCore(crashed);
    await until('the erase', () => holders(crashed).length === 0);
    expect(next.errors).toEqual([]);
  }
});

test('a call that is repeated after an erase has no second effect', async () => {
  const { lead } = await bareCore(scratchHome());
  for (const name of ['doomed', 'kept']) await lead('team_create', { name });
  const create = () => lead('task_create', { team: 'kept', tasks: [{ title: 'Once' }] }, 'the-create');
  const erase = () => lead('team_delete', { name: 'doomed', permanent: true }, 'the-erase');
  await create();
  await erase();
  expect((await create()).hint).toContain('has been carried out');
  expect(await erase()).toMatchObject({ deleted: true });
  expect((await lead('task_list')).tasks).toHaveLength(1);
});

test('the caller is told of earlier copies of the store, which are left as they are', async () => {
  const home = scratchHome();
  const { lead } = await bareCore(home, { now: Date.now() - 60_000 });
  await lead('team_create', { name: 'doomed' });
  const copies = ['backup-v1', 'damaged-2026-01-01T00-00-00-000Z'].map((end) => `${home.paths.store}.${end}`);
  for (const copy of copies) copyFileSync(home.paths.store, copy);
  const { hint } = await lead('team_delete', { name: 'doomed', permanent: true });
  expect(hint).toContain(`may still hold its text, with that of other teams: ${copies.join(', ')}.`);
  expect(files(home)).toEqual(expect.arrayContaining(copies));
});
