import { expect, test } from 'vitest';
import { teamByHand } from '../../support/core/by-hand.ts';

const PLAN = 'First the schema, then the code.';

/** alice has given the lead her plan for its job. */
async function planned() {
  const team = await teamByHand({ alice: { plan_approval: true, task: 'Store the orders' } });
  await team.turn('alice', PLAN);
  expect(await team.heard()).toEqual([PLAN]);
  const openPlans = async () => (await team.world.ask('overview')).teams[0]?.asks ?? [];
  const [{ id = '' } = {}] = await openPlans();
  return { ...team, openPlans, id };
}

test.each([
  ['approves', true, 'The orders are stored.'],
  ['rejects', false, 'Then only the schema.'],
])('when the person %s the plan, what follows goes to the lead, who gave the job', async (_, allow, words) => {
  const { world, turn, heard, toPerson, openPlans, id } = await planned();
  await world.ask('decide', { id, allow });
  await turn('alice', words);
  expect([await heard(), await toPerson()]).toEqual([[words], []]);
  expect((await openPlans()).map(({ request }) => request)).toEqual(allow ? [] : [words]);
});

test('when the lead approves the plan, what follows goes to the person who gave the job', async () => {
  const { world, call, turn, heard, toPerson } = await teamByHand({ alice: { plan_approval: true } });
  await world.ask('send_message', { text: '@alice store the orders' });
  await turn('alice', PLAN);
  const [plan] = (await world.ask('inbox_read', { auto_ack: true })).messages;
  await call('plan_answer', { id: String(plan?.id), decision: 'approve' });
  await turn('alice', 'The orders are stored.');
  expect([await heard(), await toPerson()]).toEqual([[], ['The orders are stored.']]);
});

test('a failure after the person has approved the plan wakes the lead', async () => {
  const { world, begin, end, heard, id } = await planned();
  await world.ask('decide', { id, allow: true });
  await begin('alice');
  await end('alice', { outcome: 'failed', cause: 'api', detail: 'overloaded' });
  expect(await heard()).toEqual([expect.stringContaining('overloaded')]);
});

test.each([
  ['its final text', ['About an hour.']],
  ['a message', ['@user About an hour.', '']],
])('asked how long, a worker answers in %s, and its plan stays open', async (_, words) => {
  const { world, turn, heard, openPlans, inputOf, id } = await planned();
  await world.ask('send_message', { text: '@alice how long?' });
  await turn('alice', ...words);
  const [answer] = (await world.ask('inbox_read')).messages;
  expect(answer?.text).toBe(words[0]);
  expect(await openPlans()).toMatchObject([{ id, request: PLAN }]);
  await expect(world.ask('decide', { id: String(answer?.id), allow: true })).rejects.toThrow('is no approval or plan');

  await world.ask('decide', { id, allow: true });
  expect(inputOf('alice')).toContain(`${id} is approved`);
  await turn('alice', 'The orders are stored.');
  expect(await heard()).toEqual(['The orders are stored.']);
});

test("the lead's question does not replace the plan either", async () => {
  const { job, turn, heard, openPlans, id } = await planned();
  await job('@alice how long?');
  await turn('alice', 'About an hour.');
  expect(await heard()).toEqual(['About an hour.']);
  expect(await openPlans()).toMatchObject([{ id, request: PLAN }]);
});
