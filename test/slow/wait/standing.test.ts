import { expect, test } from 'vitest';
import { attemptingTeam } from '../../support/core/attempts.ts';
import { standingIn, teamWithNoLead } from '../../support/core/standing.ts';

const holding = (words: string) => expect.stringContaining(words);

test('a late attempt is waited out, the pick is asked for, and the attempts count as one task', async () => {
  const { world, create, work, read, wakes, update } = await attemptingTeam(['alice', 'bob']);
  const { standing } = standingIn(world);
  await create({ attempts: 2 });
  await work('alice', 'echo one > a.txt');
  await read('bob');
  await wakes();
  expect(await standing()).toMatchObject({ state: 'working', tasks: { open: 1 } });
  await world.clock.advance(661_000);
  await wakes();
  expect(await standing()).toMatchObject({ state: 'needs_person', text: holding('wait for a pick') });
  await update('approve', { assignee: 'alice' });
  await world.ask('worker_remove', { name: 'bob' });
  await wakes();
  expect(await standing()).toMatchObject({ state: 'done', text: '1 task completed.' });
});

test('gates that wait for a sandbox need the person at once', async () => {
  const config = { gates: { task_completed: 'true' } };
  const { world, begin, say, standing } = await teamWithNoLead({ ann: {}, ben: {} }, { config });
  world.host.sandbox = { obstacle: { detail: 'There is none.', fix: 'Install it.' } };
  await say('@ben go');
  await world.ask('task_create', { title: 'one', assignee: 'ann' });
  const completing = (await begin('ann')).call('task_update', { action: 'complete', summary: 'S' });
  await world.settle();
  expect(await standing()).toMatchObject({ state: 'needs_person', text: holding('`teamd trust`') });
  await world.ask('gates_accept', { gates: {}, without_sandbox: true });
  await completing;
  expect(await standing()).toMatchObject({ state: 'working', tasks: { completed: 1 } });
});

test("a dead worker's task that another completes is no failure, and the death is named", async () => {
  const { world, begin, finish, standing } = await teamWithNoLead({ ann: {}, ben: {} });
  await world.ask('task_create', { title: 'one' });
  await begin('ann');
  for (let crashes = 0; crashes < 4; crashes++) {
    world.worker('ann').exit();
    await world.clock.advance(1_000);
  }
  await finish('ben');
  expect(await standing()).toMatchObject({ state: 'done', text: '1 task completed. ann is dead.' });
});

test('a gate that has failed three times leaves the team stuck, with its output', async () => {
  const { world, begin, end, standing } = await teamWithNoLead(
    { ann: {} },
    { config: { gates: { task_completed: 'gate' } } },
  );
  world.scriptShell('gate', () => ({ passed: false, output: 'It is red.' }));
  await world.ask('task_create', { title: 'one' });
  const run = await begin('ann');
  for (let tries = 0; tries < 3; tries++)
    await expect(run.call('task_update', { action: 'complete', summary: 'S' })).rejects.toThrow('It is red.');
  await end('ann', 'Can you help?');
  expect(await standing()).toMatchObject({ state: 'stuck', text: holding('It is red.') });
});

test('a login that stays lost needs the person, who is notified once however often the workers try', async () => {
  const { world, say, begin, end, standing } = await teamWithNoLead({ ann: {}, ben: {} }, { config: { notify: ':' } });
  const refuse = async (name: string) => {
    await begin(name);
    await end(name, { outcome: 'failed', cause: 'login', detail: 'Log in.' });
  };
  await say('@all go');
  await refuse('ann');
  for (let tries = 0; tries < 3; tries++) {
    await refuse('ben');
    expect(await standing()).toMatchObject({ state: 'needs_person', text: holding('Log in.') });
    await world.clock.advance(601_000);
  }
  expect(await world.events('person.notified')).toMatchObject([{ data: { event: 'needs_person' } }]);
});

test('a gate that came too late to be accepted is named, and an ended team is found by its name', async () => {
  const { world, finish, standing } = await teamWithNoLead({ ann: {} });
  await world.ask('task_create', { title: 'one' });
  world.configure({ gates: { task_completed: 'false' } }, world.project);
  await finish('ann');
  expect(await standing()).toMatchObject({ state: 'done', text: holding('gates that were not run') });
  await world.ask('team_delete', { name: 't' });
  expect(await world.ask('standing', { team: 't' })).toMatchObject({ state: 'done', text: holding('has been ended') });
});
