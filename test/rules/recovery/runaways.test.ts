import { expect, test } from 'vitest';
import { coreWorld, createTeam, readMail, script } from '../../support/core/test-world.ts';

const thanking = (peer) => ({ FAKE_CLAUDE_ON_MAIL: JSON.stringify([{ send: `@${peer} thank you, ${peer}` }]) });
const activities = async (lead) => (await lead.call('worker_list')).workers.map(({ activity }) => activity);

test("a thank-you loop is paused with one notice, also over a restart, until the lead's next message", async () => {
  const world = coreWorld({ config: { max_peer_messages: 3 } });
  const lead = await createTeam(await world.mcpLead());
  await lead.call('worker_add', { name: 'ann', env: thanking('ben') });
  await lead.call('worker_add', { name: 'ben', env: thanking('ann') });
  const thanks = async () => (await world.events('message.stored', { kind: 'message' })).length;
  await lead.call('send_message', { text: '@ann begin' });

  const [saidSoFar, notice, ...more] = await readMail(lead, 2);
  expect(saidSoFar.text).toMatch(/^ann got: /);
  expect(notice.text).toMatch(/^\[SYSTEM\] Paused.*ann \(3 messages\), ben \(3 messages\)/);
  expect(notice.text).toMatch(/ann last said: .*thank you, ben.*\nben last said: .*thank you, ann/);
  await world.restart();
  expect(await activities(lead)).toEqual(['paused', 'paused']);
  expect([...more, ...(await lead.call('inbox_read')).messages]).toEqual([]);
  expect(await thanks()).toBe(6);

  await lead.call('send_message', { text: '@ben go on' });
  await world.untilEvent('worker.paused', {}, 4);
  expect(await thanks()).toBe(12);
  expect(world.journal('start', 'ann')[0].instructions).toContain('acknowledgement is never needed');
});

test('a worker at the limit cannot write to peers within its turn, and can still write to the lead', async () => {
  const world = coreWorld({ config: { max_peer_messages: 2 } });
  const lead = await createTeam(await world.mcpLead(), ['ann', 'ben']);
  const sends = ['@ben one', '@ben two', '@ben three', '@lead I am stuck'].map((send) => ({ send }));
  await lead.call('send_message', { text: `@ann ${script(...sends)}` });

  expect((await readMail(lead, 2)).map(({ text }) => text)).toEqual([
    '@lead I am stuck',
    expect.stringContaining('Paused at max_peer_messages'),
  ]);
  expect(world.journal('tool', 'ann')[2].error).toContain('max_peer_messages');
  expect(world.mailOf('ben').map(({ text }) => text)).toEqual(['@ben one', '@ben two']);
});
