// A long queue of jobs is withdrawn in steps before its worker is removed.
import { expect, test } from 'vitest';
import { teamByHand } from '../../support/core/by-hand.ts';

/** alice is at work on one job, and is paused with 40 more from the lead and one from the person. */
async function teamWithBacklog() {
  const team = await teamByHand({ alice: {} });
  const begun = await team.job('@alice first');
  await team.begin('alice');
  await team.world.ask('worker_pause', { name: 'alice' });
  const queued = [];
  while (queued.length < 40) queued.push(await team.job('@alice more'));
  const persons = (await team.world.ask('send_message', { text: '@alice mine' })).message.id;
  return { ...team, begun, queued, persons };
}

test('each job of a removed worker gets one outcome, which goes to whoever gave it', async () => {
  const { world, call, stateOf, toPerson, begun, queued, persons } = await teamWithBacklog();
  await call('worker_remove', { name: 'alice' });
  expect(await Promise.all([begun, ...queued].map(stateOf))).toEqual(['interrupted', ...queued.map(() => 'withdrawn')]);
  expect(await toPerson()).toEqual([`[SYSTEM] alice is being removed. Left unanswered: ${persons}.`]);
  const { messages } = await call('inbox_read', { limit: 100 });
  expect(messages.map(({ text }) => text).filter((text) => text.includes('Left unanswered'))).toEqual([
    `[SYSTEM] alice is being removed. Left unanswered: ${queued.join(', ')}.`,
    `[SYSTEM] alice was removed. Left unanswered: ${begun}.`,
  ]);
  expect((await world.ask('worker_list')).workers).toEqual([]);
});

test.each([
  ['team_delete', { name: 't' }],
  ['team_create', { name: 't', overwrite: true }],
])('%s ends a long queue too, and then archives the team', async (operation, input) => {
  const { world, call, stateOf, queued } = await teamWithBacklog();
  await call(operation, input);
  expect(await stateOf(queued[0])).toBe('withdrawn');
  const { messages } = await world.ask('search', { query: '"is being removed"' });
  expect(messages.map(({ archived }) => archived)).toEqual([true, true]);
});
