// The store in these tests was written by teamd 0.1. `test/support/released-store/record.ts` says what its team was doing.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { migrations } from '../../../packages/daemon/src/store/migrations.ts';
import { coreWorld, readMail } from '../../support/core/test-world.ts';
import { releasedWorld } from '../../support/released-store/load.ts';

const GATES = ['bob', 'eve', 'rita', 'wendy', 'gate'];

function query(world, sql) {
  const sqlite = new Sqlite(world.paths.store, { readonly: true });
  const rows = sqlite.prepare(sql).all();
  sqlite.close();
  return rows;
}

/** A new lead has taken the team over, and `waiting` is the mail that it found. */
async function resumed() {
  const { world, ...more } = releasedWorld();
  const lead = await world.mcpLead();
  await lead.call('team_create', { name: 'crew' });
  const unread = async () => {
    await world.settle();
    return (await lead.call('inbox_read', { auto_ack: true, limit: 100 })).messages;
  };
  const statuses = async () => Object.fromEntries((await lead.call('task_list')).tasks.map((t) => [t.id, t.status]));
  return { world, lead, unread, statuses, waiting: await unread(), ...more };
}

const texts = (mail) => mail.map(({ text }) => text);

test('it keeps every message, event and task, and gets the schema of a new store', async () => {
  const { world } = releasedWorld();
  const history = ['messages', 'events'].map((table) => `SELECT * FROM ${table}`);
  const lasting = [...history, 'SELECT number, title, status, summary FROM tasks'];
  const before = lasting.map((sql) => query(world, sql));
  await world.status();
  for (const [index, sql] of lasting.entries()) {
    expect(query(world, sql).slice(0, before[index].length)).toMatchObject(before[index]);
  }

  const fresh = coreWorld();
  await fresh.status();
  const schemaOf = (one) =>
    query(one, 'SELECT name, sql FROM sqlite_schema ORDER BY name').map(({ name, sql }) => [
      name,
      sql?.replace(/\s/g, ''),
    ]);
  expect(schemaOf(world)).toEqual(schemaOf(fresh));
  expect(query(world, 'PRAGMA integrity_check')).toEqual([{ integrity_check: 'ok' }]);
  expect(query(world, 'PRAGMA foreign_key_check')).toEqual([]);
});

test('unread mail is still unread, read mail does not come again, and both are found', async () => {
  const { world, waiting } = await resumed();
  expect(texts(waiting)).toEqual(
    expect.arrayContaining(['@lead Still unread: Grüße, 秘密語', 'First answer of bud', 'Plan of pat']),
  );
  expect(texts(waiting)).not.toContain('@lead Read long ago');
  for (const query of ['秘密語', 'long ago', 'by ben']) {
    expect(JSON.stringify(await world.ask('search', { query }))).toContain(query);
  }
});

test('an open turn goes on in its conversation, with the mail that was handed to it, and ends the gather', async () => {
  const { world, lead, waiting } = await resumed();
  expect(world.journal('start', 'bob')).toMatchObject([{ resumed: true }]);
  expect(texts(waiting)).not.toContain('Answer of ann');
  await world.openGate('bob');
  expect(await readMail(lead, 2)).toMatchObject([{ text: 'Answer of ann' }, { text: 'Answer of bob' }]);
  expect(world.mailOf('bob').filter(({ id }) => id === 'm6')).toMatchObject([{ possible_repeat: 'true' }]);
  for (const id of ['m3', 'm6']) {
    expect(JSON.stringify(await world.ask('why', { id }))).toContain('answered');
  }
});

test('a report that waited for a teammate comes with the words of both', async () => {
  const { world, lead, waiting } = await resumed();
  expect(texts(waiting).join()).not.toContain('I asked eve');
  await world.openGate('eve');
  expect(texts(await readMail(lead))).toEqual([expect.stringMatching(/I asked eve.*Finding of eve/s)]);
});

test('paused workers stay paused, each for its own reason, and then do their jobs', async () => {
  const { world, unread } = await resumed();
  expect([...world.mailOf('paula'), ...world.mailOf('bud')]).toEqual([]);
  await world.ask('worker_resume', { name: 'paula' });
  expect(await unread()).toContainEqual(expect.objectContaining({ text: 'Answer of paula', reply_to: 'm10' }));
  expect(world.mailOf('bud')).toEqual([]);
  await world.ask('budget_set', { worker: 'bud', budget: { tokens: 10_000 } });
  expect(await unread()).toContainEqual(expect.objectContaining({ text: 'Second answer of bud', reply_to: 'm14' }));
});

test('an open plan can be approved, and what follows reaches the lead', async () => {
  const { world, lead, unread } = await resumed();
  expect((await world.ask('overview')).teams[0].asks).toMatchObject([{ id: 'm16', worker: 'pat' }]);
  await lead.call('plan_answer', { id: 'm16', decision: 'approve' });
  expect(texts(await unread())).toEqual([expect.stringContaining('pat got: Your plan m16 is approved')]);
});

test('what follows a plan that the person approves reaches the lead, who gave the job', async () => {
  const { world, unread } = await resumed();
  await world.ask('decide', { id: 'm16', allow: true });
  expect(await unread()).toContainEqual(expect.objectContaining({ from: 'pat', kind: 'reply' }));
  expect((await world.ask('inbox_read')).messages).toEqual([]);
});

test.each([
  ["pause = 'untold'", '["peer_messages"]', 1],
  ["pause = 'told', isHeld = 1", '["user","peer_messages"]', 0],
  ['limitedUntil = 9e12, isOverBudget = 1', '["budget","usage_limit"]', 0],
])('a worker with %s keeps each reason for its pause', (columns, pauses, isPauseUntold) => {
  const sqlite = new Sqlite(releasedWorld().world.paths.store);
  sqlite.exec(`UPDATE workers SET ${columns} WHERE id = 3; ${migrations.slice(1).join(';')}`);
  expect(sqlite.prepare('SELECT * FROM workers WHERE id = 3').get()).toMatchObject({ pauses, isPauseUntold });
  sqlite.close();
});

test('a command that was allowed stays so, also where it now leaves the sandbox', async () => {
  const { world } = releasedWorld();
  const sqlite = new Sqlite(world.paths.store);
  sqlite.exec(`INSERT INTO allowances SELECT id, 'command', 'npm test', 1 FROM teams WHERE name = 'crew'`).close();
  await (await world.mcpLead()).call('team_create', { name: 'crew' });
  await world.untilAtGate('bob');
  const bob = world.worker('bob');
  for (const kind of ['command', 'outside']) {
    for (const request of ['npm test -u', 'npm publish'])
      bob.emit({ type: 'approval', id: `${kind} ${request}`, tool: 'Bash', kind, request });
  }
  await world.settle();
  expect([...bob.answers]).toEqual(['command', 'outside'].map((kind) => [`${kind} npm test -u`, { allow: true }]));
});

test('the board goes on to its end, with the work that was in the worktree', async () => {
  const { world, lead, statuses, gates, worktree } = await resumed();
  const [done, open] = ['completed', 'in_progress'];
  expect(await statuses()).toEqual({ t1: done, t2: open, t3: 'pending', t4: 'in_review', t5: open, t6: 'pending' });
  expect(readFileSync(join(worktree, 'draft.txt'), 'utf8')).toBe('draft\n');

  for (const gate of GATES) await world.openGate(gate);
  const { messages } = await world.ask('member_receive', { name: 'ben' });
  expect(messages).toMatchObject([{ content: '@ben Unread by ben' }, { task: { id: 't6', body: 'By hand' } }]);
  await world.ask('member_task_update', { from: 'ben', id: 't6', action: 'claim' });
  await world.ask('member_task_update', { from: 'ben', id: 't6', action: 'complete', summary: 'Done by hand' });

  expect(Object.values(await statuses())).toEqual(Array(6).fill(done));
  expect(gates.runs).toBe(1);
  const handedOut = await world.events('task.changed', { what: 'handed_out', member: 'wendy' });
  expect(handedOut.map(({ data }) => data.id)).toEqual(['t1', 't2', 't3']);
  expect(await lead.call('work_merge')).toMatchObject({ merged: true });
  expect(world.git(world.project, 'ls-files')).toBe('README.md\ndraft.txt\npolish.txt\nsurvey.txt\n');
  expect(await lead.call('task_update', { id: 't1', action: 'revert' })).toMatchObject({
    task: { status: done },
    files: ['survey.txt'],
  });
});
