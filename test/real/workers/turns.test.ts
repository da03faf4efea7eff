import { expect, test } from 'vitest';
import { until } from '../../support/until.ts';
import { realWorld } from '../support/real-world.ts';
import { bash, dispatch, mailIn, readReadme, untilDelivery, workerOf } from '../support/team.ts';

async function worldWithBash() {
  const world = await realWorld();
  world.write('.claude/settings.json', { permissions: { allow: ['Bash'] } });
  return world;
}

test('mail reaches a busy worker at its next step, and one report answers both jobs', async () => {
  const world = await realWorld();
  const alice = await workerOf(world);
  const first = await dispatch(world, 'Read the README');
  await world.call('send_message', { text: '@alice Count its lines too' });

  first.answer(readReadme(world));
  const second = await alice.answer({ text: 'One line' });
  expect(second.fresh).toContain('A project.');
  expect(mailIn(second.fresh)).toMatchObject([{ from: 'user', body: expect.stringContaining('Count its lines') }]);
  expect(await world.nextMail()).toMatchObject({ from: 'alice', text: 'One line' });
  expect((await world.call('inbox_read')).messages).toEqual([]);
  expect((await world.call('worker_list')).workers[0].usage).toEqual({ tokens: 220, usd: expect.any(Number) });
});

test('mail that comes during the closing words starts the next turn', async () => {
  const world = await realWorld();
  const alice = await workerOf(world);
  const first = await dispatch(world, 'First job');
  await world.call('send_message', { text: '@alice Second job' });

  first.answer({ text: 'First report' });
  expect((await alice.answer({ text: 'Second report' })).fresh).toContain('Second job');
  expect([(await world.nextMail()).text, (await world.nextMail()).text]).toEqual(['First report', 'Second report']);
});

test('preempt ends the running command, and the same process takes the new job', async () => {
  const world = await worldWithBash();
  await workerOf(world);
  (await dispatch(world, 'Follow the README')).answer(bash('tail -f README.md'));
  await until('the command to run', () => world.processes(/^tail -f/).length > 0);
  const { pid } = await world.worker('alice');

  const request = await dispatch(world, 'Drop that', { preempt: true });
  expect(request.fresh).toContain('Drop that');
  await until('the command to end', () => world.processes(/^tail -f/).length === 0);
  request.answer({ text: 'Dropped' });
  await world.worker('alice', (alice) => alice.activity === 'idle' && alice.pid === pid);
  expect((await world.call('inbox_read')).messages.at(-1)).toMatchObject({ from: 'alice', text: 'Dropped' });
});

test('older mail that waits in the CLI starts no turn ahead of the message that preempts', async () => {
  const world = await realWorld();
  await workerOf(world);
  // A turn that only waits for the model ends soonest, so the CLI has the least time to read on.
  await dispatch(world, 'Think');
  for (let round = 0; round < 20; round++) {
    const { message } = await world.call('send_message', { text: `@alice Older ${round}` });
    await untilDelivery(world, message.id, 'handed');
    const request = await dispatch(world, `Urgent ${round}`, { preempt: true });
    expect(request.fresh).toMatch(new RegExp(`Older ${round}.*Urgent ${round}`, 's'));
  }
});

test('a refused login is reported without waiting for ten retries, and the next job works', async () => {
  const world = await realWorld();
  const alice = await workerOf(world);
  alice.follow(() => ({ status: 401, type: 'authentication_error', message: 'invalid x-api-key' }));
  await world.call('send_message', { text: '@alice Go' });

  expect(await world.nextMail()).toMatchObject({ from: 'system', text: expect.stringMatching(/^\[SYSTEM].*\/login/s) });
  expect(alice.requests.length).toBeLessThanOrEqual(3);

  alice.follow(() => ({ text: 'Logged in again' }));
  await world.call('send_message', { text: '@alice Try again' });
  expect((await world.nextMail()).text).toBe('Logged in again');
});

test('a worker that was never logged in says so', async () => {
  const world = await realWorld();
  world.env.ANTHROPIC_API_KEY = undefined;
  await workerOf(world, { task: 'Go' });
  expect((await world.nextMail()).text).toMatch(/^\[SYSTEM].*Not logged in/s);
});

test.each([
  ['an empty account', { status: 400, message: 'Your credit balance is too low' }, /Credit balance is too low/],
  ['an unknown model', { status: 404, type: 'not_found_error', message: 'model: none' }, /selected model/],
])('%s gives a notice with the cause', async (_, failure, cause) => {
  const world = await realWorld();
  const alice = await workerOf(world, { env: { CLAUDE_CODE_MAX_RETRIES: '1' } });
  alice.follow(() => failure);
  await world.call('send_message', { text: '@alice Go' });
  expect(await world.nextMail()).toMatchObject({ from: 'system', text: expect.stringMatching(cause) });
});

test('a background command keeps its worker awake, and the turn that it starts is reported', async () => {
  const world = await worldWithBash();
  world.write(`${world.home}/.teamd/config.yaml`, 'idle_sleep_s: 1\n');
  const alice = await workerOf(world);
  const build = bash('until [ -e built ]; do sleep 0.1; done', { run_in_background: true });
  (await dispatch(world, 'Build')).answer(build);
  await alice.answer({ text: 'The build runs' });
  expect((await world.nextMail()).text).toBe('The build runs');

  // Bob has been idle for less long than alice when he falls asleep.
  await world.call('worker_add', { name: 'bob' });
  await world.worker('bob', ({ activity }) => activity === 'asleep');
  world.write('built', '');
  await alice.answer({ text: 'The build is done' });
  expect(await world.nextMail()).toMatchObject({ from: 'alice', text: 'The build is done' });

  await world.worker('alice', ({ activity, pid }) => activity === 'asleep' && pid === null);
  expect((await dispatch(world, 'What did you do?')).history).toContain('The build is done');
});

test.each([
  ['`teamd stop`', (world) => world.teamd('stop')],
  ['worker_remove', (world) => world.call('worker_remove', { name: 'alice' })],
])('%s leaves no worker and none of its commands', async (_, end) => {
  const world = await worldWithBash();
  const alice = await workerOf(world);
  (await dispatch(world, 'Serve')).answer(bash('tail -f README.md', { run_in_background: true }));
  await alice.answer(bash('setsid nohup tail -f README.md >/dev/null 2>&1 &'));
  await alice.answer(bash('tail -f README.md'));
  await until('three commands to run', () => world.processes(/^tail -f/).length === 3);

  await end(world);
  expect(world.processes(/tail -f|stream-json|relay\.cjs/)).toEqual([]);
});
