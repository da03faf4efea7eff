import { expect, test } from 'vitest';
import { teamByHand } from '../../support/core/by-hand.ts';

test('a message that is too long to index is found all the same, with its excerpt', async () => {
  const { world, job } = await teamByHand({ alice: {} });
  const long = await job(`@alice ${'Ein  schönes\nﬁles. '.repeat(10_000)}The Needle is here.`);
  const short = await job('@alice Another needle, and a BIG one.');
  const found = async (query: string) => (await world.ask('search', { query })).messages;
  expect(await found('needle')).toMatchObject([
    { id: short },
    { id: long, excerpt: expect.stringMatching(/^….*The Needle is here\.$/) },
  ]);
  expect(await found('BIG')).toMatchObject([{ id: short }]);
  expect(await found('haystack')).toEqual([]);
});

test("the page marks all of the person's mail as read, however much it is", async () => {
  const { world, lead } = await teamByHand({});
  const sent = await Promise.all(Array.from({ length: 250 }, () => lead.call('send_message', { text: '@user Look' })));
  const ids = sent.map(({ message }) => Number(message.id.slice(1)));
  await world.ask('chat_seen', { through: `m${Math.max(...ids) - 1}` });
  expect((await world.ask('inbox_read')).unread_count).toBe(1);
});
