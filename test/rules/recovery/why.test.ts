import { expect, test } from 'vitest';
import { coreWorld, createTeam } from '../../support/core/test-world.ts';

const waitingOf = async (world, { id }) => (await world.ask('why', { id })).recipients[0].waiting;

test('why says what to do about mail that waits', async () => {
  const world = coreWorld();
  const lead = await createTeam(await world.mcpLead(), ['ann']);
  const { message: note } = await lead.call('send_message', { text: '@ann for later', no_reply: true });
  expect(await waitingOf(world, note)).toContain("goes with ann's next mail");

  const { message: toLead } = await world.ask('send_message', { text: '@lead hello' });
  expect(await waitingOf(world, toLead)).toContain('must call inbox_read');
  await lead.close();
  expect(await waitingOf(world, toLead)).toMatch(/the lead has gone.*team_create "t"/);
});
