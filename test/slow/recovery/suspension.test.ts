import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { boardOf } from '../../support/board.ts';

test('a suspended machine causes no stall notice', async () => {
  const { world, lead, tell, wake } = await boardOf({ ann: {} }, { config: { stall_notice_s: 6 } });
  await tell('ann', { gate: 'go' }, { say: 'awake again' });
  const { pid } = await world.untilAtGate('ann');
  const daemon = world.daemonPid();
  for (const one of [daemon, pid]) process.kill(one, 'SIGSTOP');
  await delay(8_000);
  for (const one of [daemon, pid]) process.kill(one, 'SIGCONT');

  expect((await lead.call('inbox_read')).messages).toEqual([]);
  world.openGate('go');
  expect(await wake()).toBe('awake again');
});
