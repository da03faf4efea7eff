import { expect, test } from 'vitest';
import { leadWithJob } from '../../support/lead-with-job.ts';
import { isAlive, untilEnded } from '../../support/test-world.ts';

test.each(['clear', 'compact'])('after /%s the lead is told of its team, and a reply wakes it', async (command) => {
  const { world, lead, job } = await leadWithJob();
  await lead.endTurn();
  const briefing = await lead[command]();
  expect(briefing).toContain('You lead the team "t"');
  expect(briefing).toContain(`ann: working; yet to answer ${job}`);
  expect(briefing.split('\n').length).toBeLessThan(6);

  world.openGate('go');
  await lead.untilMail('the reply');
  expect(lead.wakes).toHaveLength(1);
});

test('when the lead is gone its workers finish and sleep, and its resumed conversation gets the mail', async () => {
  const { world, lead } = await leadWithJob();
  const [{ pid }] = world.journal('start', 'ann');
  await lead.kill();
  await world.untilEvent('lead.gone');
  expect(isAlive(pid)).toBe(true);

  world.openGate('go');
  await untilEnded(pid);
  expect(world.journal('result', 'ann')).toMatchObject([{ text: 'the reply', interrupted: false }]);
  expect((await world.status()).teams).toMatchObject([
    {
      ownerStatus: 'orphan',
      waiting: expect.stringContaining('Resume its conversation'),
      workers: [{ activity: 'asleep' }],
    },
  ]);

  const resumed = await world.claudeLead({ resume: lead.conversation });
  expect(await resumed.untilMail('the reply')).not.toHaveProperty('possible_repeat');
  await resumed.call('send_message', { text: '@ann again' });
  await resumed.endTurn();
  await resumed.untilMail('ann got: @ann again');
});

test('mail that a lead died holding is not seen, and comes again as a possible repeat', async () => {
  const { world, lead } = await leadWithJob();
  // The relay hands it out, and the fake shows it to no model.
  world.openGate('go');
  await world.untilEvent('turn.ended');
  expect(JSON.stringify(await lead.callRelayHook('PostToolBatch'))).toContain('the reply');
  await lead.kill();
  await world.untilEvent('lead.gone');
  expect(await world.events('mail.seen', { member: 'lead' })).toEqual([]);

  const resumed = await world.claudeLead({ resume: lead.conversation });
  expect(await resumed.untilMail('the reply')).toMatchObject({ possible_repeat: 'true' });
});
