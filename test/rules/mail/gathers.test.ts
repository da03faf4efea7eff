import { expect, test } from 'vitest';
import { boardOf } from '../../support/core/board.ts';
import { readMail, script } from '../../support/core/test-world.ts';

test('gathered answers come together, a failure among them, and an approval is not held', async () => {
  const { world, lead } = await boardOf({ a: {}, b: {}, c: {}, d: {} });
  const ask = (name, ...steps) => lead.call('send_message', { text: `@${name} ${script(...steps)}`, gather: true });
  await ask('a', { gate: 'go' }, { approval: 'make' }, { say: 'from a' });
  await ask('b', { send: '@lead from b' });
  await ask('c', { fail: 'api' });
  await ask('d', { say: 'from d' });
  await world.untilEvent('turn.ended', {}, 3);
  expect((await lead.call('inbox_read')).messages).toEqual([]);
  await world.openGate('go');
  const [approval, ...others] = await readMail(lead);
  expect([approval.kind, others]).toEqual(['approval', []]);
  await lead.call('approval_answer', { id: approval.id, decision: 'allow' });
  expect((await readMail(lead)).map(({ from }) => from).sort()).toEqual(['a', 'b', 'd', 'system']);
});

test('a late worker does not hold the others for ever', async () => {
  const { world, lead, wake } = await boardOf({ quick: {}, slow: {} }, { config: { stall_notice_s: 2 } });
  await lead.call('send_message', { text: `@slow ${script({ approval: 'make' }, { say: 'late' })}`, gather: true });
  const [approval] = await readMail(lead);
  await lead.call('send_message', { text: `@quick ${script({ say: 'early' })}`, gather: true });
  await world.untilEvent('message.stored', { from: 'quick' });
  await lead.call('inbox_read', { auto_ack: true });
  expect(await wake()).toMatch(/early[\s\S]*answering later: slow/);
  await lead.call('approval_answer', { id: approval.id, decision: 'allow' });
  expect(await wake()).toBe('late');
});
