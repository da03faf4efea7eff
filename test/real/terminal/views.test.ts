import { join } from 'node:path';
import { homePaths } from '@teamd/shared/paths';
import { pairSteps } from '@teamd/shared/steps';
import { expect, test } from 'vitest';
import { askAsPerson } from '../../support/person.ts';
import { until } from '../../support/until.ts';
import { realWorld } from '../support/real-world.ts';
import { addWorker, createTeam, dispatch, installedWorld, workerOf } from '../support/team.ts';
import { vendors } from '../support/vendors/index.ts';

const EDITS = {
  'claude-code': (file_path) => ({ tool: 'Edit', input: { file_path, old_string: 'second', new_string: 'other' } }),
  codex: (path) => ({
    tool: 'apply_patch',
    input: `*** Begin Patch\n*** Update File: ${path}\n@@\n first\n-second\n+other\n*** End Patch\n`,
  }),
  'gemini-cli': (file_path) => ({
    tool: 'replace',
    input: { file_path, instruction: 'Change the word', old_string: 'second', new_string: 'other' },
  }),
  opencode: (filePath) => ({ tool: 'edit', input: { filePath, oldString: 'second', newString: 'other' } }),
};

const ask = (world, name, args) =>
  askAsPerson(homePaths(join(world.home, '.teamd')), world.project, world.env, name, args);

async function memberOf(world, name) {
  const { teams } = await ask(world, 'overview');
  return teams[0].members.find((member) => member.name === name);
}

const stepsOf = async (world, { id }, range) => (await ask(world, 'transcript', { member_id: id, ...range })).steps;

test.each(vendors)(
  "$adapter: a worker's transcript has its mail, its edits as diffs, and its words",
  async (vendor) => {
    const world = await realWorld();
    await vendor.setUp(world);
    const model = await workerOf(world, { adapter: vendor.adapter });
    (await dispatch(world, 'Write the file')).answer(vendor.write(join(world.project, 'new.txt'), 'first\nsecond\n'));
    await model.answer(EDITS[vendor.adapter](join(world.project, 'new.txt')));
    await model.answer({ text: 'It is written' });
    await world.nextMail();

    const alice = await memberOf(world, 'alice');
    const steps = await stepsOf(world, alice);
    expect(pairSteps(steps)).toMatchObject([
      { kind: 'turn' },
      { kind: 'input', from: 'user', text: '@alice Write the file' },
      ...Array(2).fill({ kind: 'call', text: expect.stringContaining('new.txt'), result: { error: false } }),
      { kind: 'text', text: 'It is written' },
      { kind: 'turn_end', text: 'completed' },
    ]);
    expect(pairSteps(steps).flatMap(({ diff, result }) => result?.diff ?? diff ?? [])).toEqual([
      expect.stringMatching(/^\+first\n\+second$/m),
      expect.stringMatching(/^-second\n(\\.*\n)?\+other$/m),
    ]);
    expect(alice).toMatchObject({ activity: 'idle', tool_calls: 2 });
  },
);

test("a Claude Code lead's own transcript has its prompts, calls, edits and wakes, page by page", async () => {
  const world = await installedWorld();
  const lead = await world.startLead();
  const write = { tool: 'Write', input: { file_path: join(world.project, 'plan.txt'), content: 'the plan\n' } };
  let request = await lead.step(await lead.prompt('Start a team'), createTeam());
  request = await lead.approve(request, write);
  request = await lead.step(request, addWorker('alice', { task: 'A job' }));
  const member = await memberOf(world, 'lead');
  expect(member).toMatchObject({ activity: 'working', turn_started_at: expect.any(String) });
  await lead.endTurn(request);
  await world.model.agent('alice').answer({ text: 'Her report' });
  await lead.woken();

  const steps = await until('the last words to be saved', async () => {
    const steps = await stepsOf(world, member);
    return steps.filter(({ kind }) => kind === 'text').length === 2 && steps;
  });
  expect(pairSteps(steps)).toMatchObject([
    { kind: 'turn' },
    { kind: 'input', from: 'user', text: 'Start a team' },
    { tool: 'mcp__teamd__team_create', result: { text: expect.stringContaining('"web":{"url":"http://127.0.0.1:') } },
    { tool: 'Write', diff: '@@\n+the plan', result: { error: false, diff: '@@ -0,0 +1,1 @@\n+the plan\n' } },
    { tool: 'mcp__teamd__worker_add', result: { error: false } },
    { kind: 'text' },
    { kind: 'turn' },
    { kind: 'input', from: 'alice', text: 'Her report' },
    { kind: 'text' },
  ]);
  const latest = await stepsOf(world, member, { limit: 2 });
  const older = await stepsOf(world, member, { before: latest[0].position });
  expect([...older, ...latest]).toEqual(steps);
  expect(await stepsOf(world, member, { after: older.at(-1).position })).toEqual(latest);
});

test.each(vendors)('$adapter: the person interrupts a turn, and pauses one that then goes on', async (vendor) => {
  const world = await realWorld();
  await vendor.setUp(world);
  const model = await workerOf(world, { adapter: vendor.adapter });
  const untilInTurn = () => until('the turn to start', async () => (await memberOf(world, 'alice')).turn_started_at);
  await dispatch(world, 'Think for ever');
  await untilInTurn();
  await ask(world, 'worker_interrupt', { name: 'alice' });
  await world.worker('alice', ({ activity }) => activity === 'idle');
  const outcome = (await ask(world, 'chat')).messages.at(-1);
  expect(outcome).toMatchObject({ from: 'system', text: expect.stringContaining('interrupted') });
  await ask(world, 'chat_seen', { through: outcome.id });

  const request = await dispatch(world, 'Write the file');
  await untilInTurn();
  await world.teamd('pause', 'alice');
  request.answer(vendor.write(join(world.project, 'new.txt'), 'first\n'));
  await world.worker('alice', ({ activity, pid }) => activity === 'paused' && pid === null);
  expect(world.read('new.txt')).toBe('first\n');
  await world.teamd('resume', 'alice');
  // The process that was ended may have made one more request.
  let next = await model.next();
  while (!next.history.includes('Your turn was cut off')) next = await model.next();
  next.answer({ text: 'It is written' });
  expect(await world.nextMail()).toMatchObject({ from: 'alice', text: 'It is written' });
});
