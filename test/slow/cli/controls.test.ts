// The person's commands for decisions, pauses, budgets and gates. The rules behind them are tested in test/rules.
import { expect, test } from 'vitest';
import { boardOf, quick } from '../../support/board.ts';
import { readMail } from '../../support/test-world.ts';
import { DIST } from '../../support/world.ts';

const refusal = (words: string) => ({ status: 1, stderr: expect.stringContaining(words) });

test('approve and deny answer a request once, and a worker can run none of these commands', async () => {
  const { world, lead, tell, wake } = await boardOf({ alice: {}, bob: {} });
  await tell('alice', ...['npm test a', 'npm test b', 'make'].map((approval) => ({ approval })), { say: 'done' });
  const [{ id }] = await readMail(lead);

  world.configure({ gates: { task_completed: 'true' } }, world.project);
  const commands = [
    ['approve', id],
    ['trust', '--yes'],
    ['budget', '--team', 't', '--clear'],
  ].map((args) => ({ node: [`${DIST}/teamd.cjs`, ...args] }));
  await tell('bob', ...commands, { say: 'tried' });
  expect(await wake()).toBe('tried');
  expect(world.journal('node')).toMatchObject(commands.map(() => refusal('A worker cannot')));

  expect(await world.teamd('approve', id, '--prefix', 'git')).toMatchObject(refusal('first words'));
  expect(await world.teamd('approve', id, '--prefix', 'npm test')).toMatchObject({ status: 0 });
  const [make] = await readMail(lead);
  expect(await world.teamd('deny', make.id)).toMatchObject({ status: 0 });
  expect(await world.teamd('approve', make.id)).toMatchObject(refusal('denied by'));
  expect(await wake()).toBe('done');
  expect(world.journal('approval').map(({ behavior }) => behavior)).toEqual(['allow', 'allow', 'deny']);
});

test("approve starts a planning worker's CLI again, with all its tools", async () => {
  const { world, lead } = await boardOf({ alice: { plan_approval: true, task: 'go' } });
  const [plan] = await readMail(lead);
  expect(await world.teamd('approve', plan.id)).toMatchObject({ status: 0 });
  await world.untilJournal('start', 'alice', 2);
  expect(world.journal('start').map(({ argv }) => argv.includes('--tools'))).toEqual([true, false]);
});

test('usage shows what was spent, and budget raises or clears a limit', async () => {
  const { world, tell } = await boardOf({ alice: { budget: { tokens: 50 } } });
  await tell('alice', { say: 'one' });
  await world.untilEvent('turn.ended');
  expect((await world.teamd('usage')).stdout).toMatch(/^t +120 tokens +\$0\.01$/m);
  expect(JSON.parse((await world.teamd('usage', '--json')).stdout)).toEqual(await world.ask('usage'));

  const budget = async () => (await world.ask('worker_list')).workers[0].budget;
  expect((await world.teamd('budget', 'alice', '--tokens', '100')).stdout).toContain('Paused at a budget: alice');
  await world.teamd('budget', 'alice', '--tokens', '10,000');
  expect(await budget()).toEqual({ tokens: 10_000 });
  await world.teamd('budget', 'alice', '--clear');
  expect(await budget()).toBeUndefined();
});

test("trust shows a project's gates and what has changed, and accepts them only with --yes", async () => {
  const { world, create } = await boardOf({});
  world.configure({ gates: { task_completed: 'echo accepted' } }, world.project);
  expect(await world.teamd('trust')).toMatchObject({ status: 1, stdout: expect.stringContaining('| echo accepted') });
  expect((await world.spawn(['trust', '--yes'], { env: { TEAMD_WORKER: 'x' } }).ended).status).toBe(1);
  await expect(create(quick('a'))).rejects.toThrow(/`teamd trust`/);
  expect((await world.teamd('trust', '--yes')).status).toBe(0);
  expect((await create(quick('a'))).gates).toEqual(['task_completed']);

  world.configure({ gates: { task_completed: 'echo rewritten' } }, world.project);
  expect((await world.teamd('trust')).stdout).toMatch(/changed[\s\S]*rewritten[\s\S]*was[\s\S]*accepted/);
});

test('pause and resume act on one worker, or on the team with all its processes', async () => {
  const { world, tell } = await boardOf({ alice: {} });
  const state = async () => {
    const [{ stopped, members }] = (await world.ask('overview')).teams;
    return { stopped, isPaused: members[1].held };
  };
  await world.teamd('pause', 'alice');
  expect(await state()).toEqual({ stopped: false, isPaused: true });
  await tell('alice', { command: true }, { gate: 'never' });
  await world.teamd('resume', 'alice');
  await world.untilAtGate('alice');

  await world.teamd('pause');
  expect([await state(), world.workerProcesses()]).toEqual([{ stopped: true, isPaused: true }, []]);
  await world.teamd('resume');
  expect(await state()).toEqual({ stopped: false, isPaused: false });
});
