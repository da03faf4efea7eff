import { expect, test } from 'vitest';
import { playerIn } from '../../support/core/by-hand.ts';
import { standingIn, teamWithNoLead } from '../../support/core/standing.ts';
import { coreWorld } from '../../support/core/test-world.ts';

const holding = (words: string) => expect.stringContaining(words);

async function fromTemplate(template: string) {
  const world = coreWorld({ byHand: true });
  await world.ask('team_create', { name: 't', template, goal: 'Do it' });
  return { world, ...playerIn(world), ...standingIn(world) };
}

test("a manager's interim note is not the end, and its last word is", async () => {
  const { world, begin, end, turn, state } = await fromTemplate('dev');
  await (await begin('manager')).call('task_create', { title: 'one', assignee: 'worker' });
  await end('manager', 'I have made a task, and will report.');
  expect(await state()).toBe('working');
  await (await begin('worker')).call('task_update', { action: 'complete', summary: 'S' });
  await end('worker', 'Done.');
  expect(await state()).toBe('working');
  await turn('manager', 'It is built.');
  expect(await state()).toBe('done');

  world.configure({ gates: { task_completed: 'npm test' } }, world.project);
  expect(await world.ask('standing')).toMatchObject({ state: 'needs_person', text: holding('`teamd trust`') });
});

test('a question within a report is part of it, and one at its end needs the person', async () => {
  const { world, turn, state, standing } = await fromTemplate('review');
  await turn('correctness', `Is that check needed? ${'It is not. '.repeat(60)}`);
  await turn('security', 'Nothing found in `a ? b : c`.');
  expect(await state()).toBe('working');
  await turn('tests', 'Which folder holds the tests?');
  expect(await standing()).toMatchObject({ state: 'needs_person', text: holding('Which folder holds the tests?') });
  await world.ask('send_message', { text: '@tests spec/' });
  await turn('tests', 'They are fine.');
  expect(await standing()).toMatchObject({ state: 'done', text: 'Every job has been answered.', unread: 4 });
});

test('a failed job leaves the team stuck, though a job that was queued behind it is answered', async () => {
  const { say, begin, end, turn, state, standing } = await teamWithNoLead({ ann: {} });
  await say('@ann one');
  await begin('ann');
  await say('@ann two');
  await end('ann', { outcome: 'failed', cause: 'api', detail: 'It broke.' });
  await turn('ann', 'Two is done.');
  expect(await standing()).toMatchObject({ state: 'stuck', text: holding('It broke.') });
  await say('@ann one again');
  await turn('ann', 'One is done.');
  expect(await state()).toBe('done');
});

test('a worker that crashes is at work until it is dead, and the team is stuck until it is removed', async () => {
  const { world, say, turn, state, standing } = await teamWithNoLead({ ann: {}, ben: {} });
  await say('@all go');
  await turn('ben', 'Mine is done.');
  for (let crashes = 0; crashes < 4; crashes++) {
    await world.clock.advance(1_000);
    world.worker('ann').exit();
    await world.settle();
    if (crashes < 3) expect(await state()).toBe('working');
  }
  expect(await standing()).toMatchObject({ state: 'stuck', text: holding('ann is dead, with work unanswered') });
  await world.ask('worker_remove', { name: 'ann' });
  expect(await state()).toBe('done');
});

test('a usage limit with a known end and an overloaded API are waited out', async () => {
  const { world, say, begin, end, state, standing } = await teamWithNoLead({ ann: {} });
  await say('@ann go');
  await begin('ann');
  await end('ann', { outcome: 'failed', cause: 'usage_limit', detail: '', resetsAt: world.clock.now() + 60_000 });
  expect(await standing()).toMatchObject({ state: 'working', text: holding('usage limit to reset') });
  await world.clock.advance(62_000);
  await begin('ann');
  await end('ann', { outcome: 'failed', cause: 'overloaded', detail: '' });
  expect(await state()).toBe('working');
});

test('a budget or a pause needs the person only if it holds work up', async () => {
  const { world, say, begin, end, state, standing } = await teamWithNoLead({ ann: { budget: { tokens: 10 } } });
  await say('@ann go');
  (await begin('ann')).emit({ type: 'usage', tokens: 20 });
  await end('ann', 'It is done.');
  expect(await state()).toBe('done');
  await say('@ann more');
  expect(await standing()).toMatchObject({ state: 'needs_person', text: holding('`teamd budget`') });
  await world.ask('team_stop');
  await world.ask('budget_set', { worker: 'ann', budget: {}, clear: true });
  expect(await standing()).toMatchObject({ state: 'needs_person', text: holding('`teamd resume') });
});

test('a request needs the person at once, and a plan once the others rest', async () => {
  const { world, say, begin, end, turn, state, standing } = await teamWithNoLead({
    ann: {},
    ben: { plan_approval: true },
  });
  await say('@all go');
  await turn('ben', 'My plan.');
  expect(await state()).toBe('working');
  (await begin('ann')).askApproval('make');
  expect(await standing()).toMatchObject({ state: 'needs_person', text: holding('ann asks to run a command: "make"') });
  const { data } = await world.untilEvent('approval.asked');
  await world.ask('decide', { id: String(data.id), allow: false });
  await end('ann', 'I went without.');
  expect(await standing()).toMatchObject({ state: 'needs_person', text: holding('ben has a plan') });
});

test('a background command is work, then a matter for the person, and a failure if it is cut off', async () => {
  const { world, say, begin, end, state, standing } = await teamWithNoLead({ ann: {} });
  await say('@ann test it');
  (await begin('ann')).emit({ type: 'background', commands: 1 });
  await end('ann', 'The tests are running, and I will report.');
  expect(await state()).toBe('working');
  await world.clock.advance(901_000);
  expect(await state()).toBe('needs_person');
  await world.crash();
  expect(await standing()).toMatchObject({ state: 'stuck', text: holding('cut off before it could report') });
});

test('after a crash the team is working, and needs the person if its environment does not come back', async () => {
  const { world, say, begin, state, standing } = await teamWithNoLead({ ann: {} });
  await say('@ann go');
  await begin('ann');
  const { team_id: team } = await standing();
  const fromElsewhere = () => world.ask('standing', { team }, { cwd: world.scratch });
  await world.crash();
  expect((await fromElsewhere()).state).toBe('working');
  await world.clock.advance(31_000);
  expect(await fromElsewhere()).toMatchObject({ state: 'needs_person', text: holding('their environment') });
  expect(await state()).toBe('working');
});
