// Arguments as models write them.
import { operations } from '@teamd/shared/operations/table';
import { expect, test } from 'vitest';
import { readArguments } from '../../../packages/daemon/src/operations/arguments.ts';
import { coreWorld, createTeam, readMail, script } from '../../support/core/test-world.ts';

const read = (tool, args) => readArguments(tool, operations.get(tool), 'lead', args);
const INBOX = { limit: 20, unread_only: true, auto_ack: false, wait_seconds: 0 };

test.each([
  ['task_create', { tasks: [{ title: 'a', assignee: null, depends_on: null }] }, { tasks: [{ title: 'a' }] }],
  ['task_create', { tasks: '[{"title":"b","attempts":"2"}]' }, { tasks: [{ title: 'b', attempts: 2 }] }],
  ['task_create', { tasks: { title: 'b' }, title: '', files: [] }, { tasks: [{ title: 'b' }] }],
  [
    'task_create',
    { tasks: [{ title: 'a', key: 1, depends_on: [2] }] },
    { tasks: [{ title: 'a', key: '1', depends_on: ['2'] }] },
  ],
  ['task_create', { title: 'c', assignee: '@Ann', attempts: [] }, { title: 'c', assignee: 'ann' }],
  ['task_create', { attempts: '@ann, bob', files: 'src/a.ts' }, { attempts: ['ann', 'bob'], files: ['src/a.ts'] }],
  ['inbox_read', { limit: '5', auto_ack: 'false', wait_seconds: '0.5' }, { ...INBOX, limit: 5, wait_seconds: 0.5 }],
  ['inbox_read', { limit: '', unread_only: 'False', offset: '0' }, { ...INBOX, unread_only: false, offset: 0 }],
  ['send_message', { text: 'hi', mentions: '["ann"]' }, { text: 'hi', mentions: ['ann'] }],
  ['send_message', { text: '@ann hi', reply_to: '', task_id: '', team: '' }, { text: '@ann hi' }],
  ['send_message', { text: 'hi', reply_to: 12, task_id: 'T3' }, { text: 'hi', reply_to: 'm12', task_id: 't3' }],
  ['worker_add', { name: 'a', access: 'Read_Only', host: 'box' }, { name: 'a', access: 'read-only', host: 'box' }],
  ['worker_add', { name: 'a', host: '["x","y"]' }, { name: 'a', host: ['x', 'y'] }],
  ['worker_add', { name: 'a', env: '{"A":1,"B":true,"C":""}' }, { name: 'a', env: { A: '1', B: 'true', C: '' } }],
  [
    'worker_add',
    { name: 'a', env: {}, budget: { tokens: '9', usd: null } },
    { name: 'a', env: {}, budget: { tokens: 9 } },
  ],
  [
    'team_create',
    { name: 'a', budget: { tokens: '', usd: null }, overwrite: 'false' },
    { name: 'a', overwrite: false },
  ],
  ['team_create', { name: 'a', budget: { tokens: '2M', usd: '$5' } }, { name: 'a', budget: { tokens: 2e6, usd: 5 } }],
  [
    'task_update',
    { action: 'complete', summary: 'ok', body: '', depends_on: [] },
    { action: 'complete', summary: 'ok' },
  ],
  [
    'task_update',
    { action: 'Edit', body: '', depends_on: '[]', assignee: null },
    { action: 'edit', body: '', depends_on: [] },
  ],
  ['task_update', { action: 'edit', body: 'x', depends_on: null, summary: '' }, { action: 'edit', body: 'x' }],
])('%s takes %j', (tool, args, meant) => {
  expect(read(tool, args)).toStrictEqual(meant);
});

test.each(['5', 'true', 'null', '["a"]', '{"a":1}', ' @ann, bob '])('the text %j stays text', (text) => {
  expect(read('send_message', { text, summary: text })).toEqual({ text, summary: text });
  expect(read('task_create', { tasks: [{ title: 'a', body: text }] })).toEqual({ tasks: [{ title: 'a', body: text }] });
});

test.each([
  ['inbox_read', { limit: '1,000' }, 'limit: '],
  ['inbox_read', { limit: '0x10' }, 'limit: '],
  ['inbox_read', { limit: '2.5' }, 'limit: '],
  ['team_delete', { name: 'a', permanent: 'no' }, 'permanent: '],
  ['team_create', { name: 'a', budget: { tokens: '2.000' } }, 'budget.tokens: '],
  ['team_delete', { name: '' }, 'name: '],
  ['team_delete', { name: null }, 'name is required'],
  ['task_create', { title: 'a', files: 'src/{a,b}.ts' }, 'files: '],
  ['task_create', { title: 'a', files: 'a.ts b.ts' }, 'files: '],
  ['task_create', { title: 'a', files: [''] }, 'files.0: '],
  ['task_create', { title: 'a', attempts: '1' }, 'attempts: give 2 to 8'],
  ['task_create', { tasks: '[{"title":' }, 'tasks: '],
  ['worker_add', { name: 'a', task: 3 }, 'task: '],
  ['worker_add', { name: 'a', access: '' }, 'access is empty'],
  ['worker_add', { name: 'a', access: 'read' }, 'access: '],
  ['worker_add', { name: 'a', env: { A: null } }, 'env.A: '],
  ['approval_answer', { id: 'm1', decision: '' }, 'decision: '],
  ['work_merge', { into: '' }, 'into is empty'],
  ['work_merge', { dry_run: '' }, 'dry_run is empty'],
  ['task_update', { action: 'edit', body: 'x', assignee: '' }, 'assignee is empty'],
  ['task_update', { action: 'edit', depends_on: '' }, 'depends_on: '],
  ['task_update', { action: 'edit', assignee: 'ann', body: '', summary: '' }, 'an empty body clears it, but summary'],
  ['send_message', { text: 'hi', to: null }, 'unknown argument to (did you mean mentions?)'],
  ['worker_add', { name: 'a', acess: '' }, 'unknown argument acess (did you mean access?)'],
  ['task_create', { tasks: [{ title: 'a', dependsOn: [] }] }, 'tasks.0.dependsOn (did you mean depends_on?)'],
  ['team_create', { name: 'a', budget: { token: null } }, 'budget.token (did you mean tokens?)'],
  ['team_list', JSON.parse('{"__proto__":1,"constructor":2}'), 'unknown argument constructor. Its'],
])('%s refuses %j', (tool, args, problem) => {
  expect(() => read(tool, args)).toThrow(problem);
});

test('of many faults, the first five are explained and the rest are counted', () => {
  const tasks = Array(200).fill({ title: 'a', asignee: 'ann' });
  expect(() => read('task_create', { tasks })).toThrow('tasks.4.asignee (did you mean assignee?); and 195 more.');
});

test('a call that fills in every argument works, and changes nothing else', async () => {
  const world = coreWorld();
  const lead = await world.mcpLead();
  await lead.call('team_create', { name: 't', budget: { tokens: '9000' }, template: '', goal: '' });
  await lead.call('team_create', { name: 't', budget: { tokens: null, usd: null } });
  await lead.call('worker_add', { name: '@ann', task: '', role: '', model: '', isolation: '', count: null });
  expect(await lead.call('worker_list')).toMatchObject({ budget: { tokens: 9000 }, workers: [{ name: 'ann' }] });
  await lead.call('task_create', { title: 'a', body: 'Keep', assignee: '@user', reviewer: '', tasks: [] });
  await lead.call('task_update', { id: 1, action: 'complete', summary: 'ok', assignee: '', body: '', include: [] });
  expect((await lead.call('task_list', { id: '1' })).tasks).toMatchObject([{ status: 'completed', body: 'Keep' }]);
});

test("a team's id works wherever its name does, and gives no more rights", async () => {
  const world = coreWorld();
  const lead = await createTeam(await world.mcpLead(), [], 'other');
  const { id: team } = await lead.call('team_create', { name: 't' });
  expect(await lead.call('worker_add', { team, name: 'ann' })).toMatchObject({ team: 't' });
  await lead.call('send_message', { team, text: '@ann hi' });
  expect(await readMail(lead, 1, team)).toMatchObject([{ from: 'ann' }]);
  expect((await world.ask('usage', { team })).teams).toMatchObject([{ name: 't' }]);
  expect((await world.ask('events', { team })).events).not.toEqual([]);

  const stranger = await world.mcpLead();
  await expect(stranger.call('worker_list', { team })).rejects.toThrow('You do not lead the team "t"');
  await expect(stranger.call('team_delete', { name: team })).rejects.toThrow('You do not lead');
  expect(await stranger.call('team_join', { team })).toMatchObject({ team: 't' });
  expect(await stranger.call('inbox_read', { team })).toMatchObject({ team: 't' });
  await expect(stranger.call('worker_remove', { team, name: 'ann' })).rejects.toThrow('for its lead or the user');
  expect(await lead.call('team_delete', { name: team })).toMatchObject({ name: 't', archived: true });
});

test('with preempt, `interrupted` names those who were in a turn', async () => {
  const world = coreWorld();
  const lead = await createTeam(await world.mcpLead(), ['ann', 'bob']);
  const first = await lead.call('send_message', { text: `@ann ${script({ gate: 'never' })}` });
  expect(first.interrupted).toBeUndefined();
  await world.untilEvent('step.tool_call');
  expect(await lead.call('send_message', { text: '@all Stop', preempt: true })).toMatchObject({ interrupted: ['ann'] });
  await readMail(lead, 2);
  expect((await world.ask('why', { id: first.message.id })).recipients).toMatchObject([{ state: 'interrupted' }]);
});
