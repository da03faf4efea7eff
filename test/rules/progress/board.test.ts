import { expect, test } from 'vitest';
import { joinAs } from '../../support/core/members.ts';
import { teamWithNoLead } from '../../support/core/standing.ts';

test('a board is worked on through each gate, review and last turn, and is done only after the last', async () => {
  const config = { gates: { task_completed: 'gate' } };
  const { world, begin, end, finish, state, standing } = await teamWithNoLead({ ann: {}, rev: {} }, { config });
  world.scriptShell('gate', () => world.untilGateOpens('gate').then(() => ({ passed: true, output: '' })));
  expect(await standing()).toMatchObject({ state: 'needs_person', text: expect.stringContaining('has no work') });

  const tasks = [
    { title: 'one', assignee: 'ann', reviewer: 'rev' },
    { title: 'two', assignee: 'ann', depends_on: ['one'] },
  ];
  await world.ask('task_create', { tasks });
  expect(await standing()).toMatchObject({ state: 'working', text: 'At work: ann (t1).', tasks: { open: 2 } });
  const completing = (await begin('ann')).call('task_update', { action: 'complete', summary: 'S' });
  await world.settle();
  expect((await standing()).text).toContain('checking or landing t1');
  await world.openGate('gate');
  await completing;
  await end('ann', 'Shall I add more tests?');
  expect((await standing()).text).toBe('At work: rev (t1).');
  await finish('rev', 'approve');

  await (await begin('ann')).call('task_update', { action: 'complete', summary: 'S' });
  expect(await standing()).toMatchObject({ state: 'working', tasks: { completed: 2, open: 0 } });
  await end('ann', 'Anything else?');
  expect(await standing()).toMatchObject({ state: 'done', text: '2 tasks completed.' });
  await world.ask('team_delete', { name: 't' });
  const [team] = (await world.ask('overview', { archived: true })).teams;
  expect(await world.ask('standing', { team: team?.id })).toMatchObject({ state: 'done' });
  await expect(state()).rejects.toThrow('no team');
});

test('a worker that stops is reminded, and only then is the team stuck; ending the team does not make it done', async () => {
  const { world, turn, state, standing } = await teamWithNoLead({ ann: {} });
  await world.ask('task_create', { title: 'one' });
  await turn('ann', 'I looked.');
  expect(await state()).toBe('working');
  await turn('ann', 'It cannot be done.');
  const { team_id, ...stuck } = await standing();
  expect(stuck.state).toBe('stuck');
  expect(stuck.text).toContain('ann has stopped with t1 "one" open: "It cannot be done."');
  await world.ask('team_delete', { name: 't' });
  expect(await world.ask('standing', { team: team_id })).toMatchObject({
    state: 'stuck',
    text: 'The team was ended with 1 task open.',
  });
});

test('a cancelled task is named; the team is stuck while one depends on it, or if nothing was completed', async () => {
  const { world, finish, standing } = await teamWithNoLead({ ann: {} });
  const tasks = [
    { title: 'one', role: 'nobody' },
    { title: 'two', depends_on: ['one'] },
  ];
  await world.ask('task_create', { tasks });
  await world.ask('task_update', { id: 't1', action: 'cancel' });
  expect(await standing()).toMatchObject({ state: 'stuck', text: expect.stringContaining('t1 (cancelled)') });
  await world.ask('task_update', { id: 't2', action: 'cancel' });
  expect(await standing()).toMatchObject({ state: 'stuck', text: expect.stringContaining('No task was completed') });
  await world.ask('task_create', { title: 'three' });
  await finish('ann');
  expect(await standing()).toMatchObject({ state: 'done', text: '1 task completed. 2 tasks cancelled: t1, t2.' });
});

test("a review or a question that is the person's waits until the other work is over", async () => {
  const { world, finish, turn, standing } = await teamWithNoLead({ ann: {}, ben: {} });
  const tasks = [
    { title: 'one', assignee: 'ann', reviewer: 'lead' },
    { title: 'two', assignee: 'ben' },
  ];
  await world.ask('task_create', { tasks });
  await finish('ann');
  expect(await standing()).toMatchObject({
    state: 'working',
    reasons: [
      { state: 'working' },
      { state: 'needs_person', text: expect.stringContaining('--id t1 --action approve') },
    ],
  });
  await turn('ben', 'Which port?');
  const { state, text } = await standing();
  expect(state).toBe('needs_person');
  expect(text).toContain('ben waits for an answer to "Which port?"');
  expect(text).toContain('t1 "one" waits for a review');
});

test('a task that is paused at max_rejections needs the person', async () => {
  const { world, finish, standing } = await teamWithNoLead({ ann: {}, rev: {} }, { config: { max_rejections: 1 } });
  await world.ask('task_create', { title: 'one', assignee: 'ann', reviewer: 'rev' });
  await finish('ann');
  await finish('rev', 'reject');
  expect(await standing()).toMatchObject({ state: 'needs_person', text: expect.stringContaining('max_rejections') });
});

test('a task with a member in a terminal is worked on until that member has been silent for too long', async () => {
  const { world, state } = await teamWithNoLead({});
  await joinAs(world, 'mia');
  await world.ask('task_create', { title: 'one', assignee: 'mia' });
  await world.clock.advance(800_000);
  expect(await state()).toBe('working');
  await world.clock.advance(101_000);
  expect(await state()).toBe('stuck');
});
