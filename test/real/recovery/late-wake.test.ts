// A waiter that was given mail just as a turn began: the transcript tells a wake that waits from one that was lost.
import { expect, test } from 'vitest';
import { until } from '../../support/until.ts';
import { signal } from '../support/processes.ts';
import { bash, ledTeam, mailIn } from '../support/team.ts';

/** Longer than the daemon waits for a receipt. */
const LONG_CALL = bash('sleep 7');

test.each([
  ['waits behind a long tool call arrives once', 'SIGCONT', undefined],
  ['was lost with its waiter comes after a tool call', 'SIGKILL', 'true'],
])('a wake that %s', async (_, fate, isRepeat) => {
  const { world, lead, jobs } = await ledTeam();
  const waiters = () => world.processes(/hook\.cjs/);
  const [waiter] = await until('one waiter', () => waiters().length === 1 && waiters());
  signal(waiter, 'SIGSTOP');
  jobs.alice.answer({ text: 'The report' });
  await until('the hand-over', async () => (await world.teamd('logs')).includes(`waiter (pid ${waiter})`));

  const request = await lead.prompt('A long job');
  signal(waiter, fate);
  const stepped = await lead.step(request, LONG_CALL);
  expect(mailIn(stepped.history).map(({ body, possible_repeat }) => [body, possible_repeat])).toEqual([
    ['The report', isRepeat],
  ]);
});
