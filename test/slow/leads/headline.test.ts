import { handoversIn } from '@teamd/shared/wire/protocol';
import { expect, test } from 'vitest';
import { coreWorld, createTeam } from '../../support/core/test-world.ts';

const headlineOf = async (lead, prompt) =>
  (await lead.relay.request('headline', { moment: 'prompted', at: 0, receipts: handoversIn(prompt) })).headline;

test('a wake names its first three messages by their summary or beginning, and counts the rest', async () => {
  const world = coreWorld();
  const lead = await createTeam(await world.claudeLead());
  const write = (text, more = {}) => world.ask('send_message', { text, mentions: ['lead'], ...more });
  await write('A long story', { summary: 'In short' });
  for (const text of ['Two\nlines \u202eturned', 'x'.repeat(500), 'Fourth', 'Fifth']) await write(text);
  await lead.endTurn();
  await lead.untilMail();

  expect((await headlineOf(lead, lead.wakes[0].text)).split('\n')).toEqual([
    'user: In short',
    'user: Two lines \\u202eturned',
    `user: ${'x'.repeat(99)}…`,
    'and 2 more messages',
  ]);
  expect(await headlineOf(lead, 'What the person typed')).toBeUndefined();
  expect(await headlineOf(await createTeam(await world.claudeLead(), [], 'other'), lead.wakes[0].text)).toBeUndefined();
});
