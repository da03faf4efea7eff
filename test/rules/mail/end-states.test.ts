// A job's state says what became of it.
import { expect, test, vi } from 'vitest';
import { teamByHand } from '../../support/core/by-hand.ts';

type Team = Awaited<ReturnType<typeof teamByHand>>;
type Ending = (team: Team) => Promise<unknown>;

const remove: Ending = ({ call }) => call('worker_remove', { name: 'alice' });
const stop: Ending = ({ end }) => end('alice', { outcome: 'interrupted' });

test.each<[string, string, Ending]>([
  ['reports', 'answered', ({ end }) => end('alice', 'Done.')],
  ['is silent', 'unanswered', ({ end }) => end('alice', '')],
  ['gets an API error', 'failed', ({ end }) => end('alice', { outcome: 'failed', cause: 'api', detail: '500' })],
  ['is removed', 'interrupted', remove],
  ['is replaced', 'interrupted', ({ call }) => call('worker_add', { name: 'alice', on_existing: 'overwrite' })],
  [
    'is interrupted',
    'interrupted',
    (team) => team.world.ask('worker_interrupt', { name: 'alice' }).then(() => stop(team)),
  ],
  ['is preempted', 'interrupted', (team) => team.job('@alice stop', { preempt: true }).then(() => stop(team))],
  [
    'crashes for good',
    'failed',
    async ({ world, begin }) => {
      world.worker('alice').exit();
      for (let crashes = 1; crashes < 4; crashes++) (await begin('alice')).exit();
    },
  ],
])('the job of a worker that %s is %s', async (_, state, ending) => {
  const team = await teamByHand({ alice: {} });
  const id = await team.job('@alice go');
  await team.begin('alice');
  await ending(team);
  await team.world.settle();
  const [recipient] = (await team.world.ask('why', { id })).recipients;
  expect([recipient?.state, recipient?.waiting]).toEqual([state, undefined]);
  expect(recipient?.steps.at(-1)?.what.startsWith('answered')).toBe(state === 'answered');
  expect((await team.world.ask('chat', { ids: [id] })).messages).toMatchObject([{ to: [{ state }] }]);
  expect(await team.world.events('mail.answered', { id })).toHaveLength(1);
});

test('a job that a removed worker never saw is withdrawn', async () => {
  const team = await teamByHand({ alice: {} });
  await team.world.ask('worker_pause', { name: 'alice' });
  const id = await team.job('@alice go');
  await remove(team);
  expect(await team.stateOf(id)).toBe('withdrawn');
});

test('the unread mail about a cancelled task is withdrawn', async () => {
  const { world, call, begin, stateOf } = await teamByHand({ alice: {} });
  await call('task_create', { title: 'Job' });
  const [mail] = await world.events('message.stored', { kind: 'task' });
  await call('task_update', { id: 't1', action: 'cancel' });
  expect(await stateOf(String(mail?.data.id))).toBe('withdrawn');
  await call('send_message', { text: '@alice hello' });
  await begin('alice');
  expect(await stateOf(String(mail?.data.id))).toBe('withdrawn');
});

test('a host gets an interrupt and the message that preempts as one order, which no delay can part', async () => {
  const team = await teamByHand({ alice: {} });
  await team.job('@alice go');
  const run = await team.begin('alice');
  const obey = vi.spyOn(run, 'obey');
  await team.job('@alice stop', { preempt: true });
  await team.world.settle();
  expect(obey.mock.calls[0]).toMatchObject([{ type: 'preempt', input: { text: expect.stringContaining('stop') } }]);
});
