import { expect, test } from 'vitest';
import { playerIn, teamByHand } from '../../support/core/by-hand.ts';
import { standingIn } from '../../support/core/standing.ts';
import { coreWorld, createTeam } from '../../support/core/test-world.ts';

test('a lead that is about to be woken or is in a turn keeps the team working, also after a crash', async () => {
  const { world, lead, job, turn } = await teamByHand({ ann: {} }, { config: { batch_window_ms: 60_000 } });
  const { state, standing } = standingIn(world);
  await job('@ann go');
  await turn('ann', 'It is done.');
  await world.clock.advance(50_000);
  expect(await standing()).toMatchObject({ state: 'working', text: 'The lead is about to be woken.' });
  await world.clock.advance(11_000);
  expect(await standing()).toMatchObject({ state: 'working', text: 'The lead is in a turn.' });
  await world.crash();
  await world.clock.advance(60_000);
  expect(await state()).toBe('working');
  await lead.endTurn();
  expect(await state()).toBe('done');

  await lead.prompt();
  await lead.failTurn();
  expect(await standing()).toMatchObject({ state: 'stuck', text: expect.stringContaining("lead's last turn failed") });
});

test("a worker's question is the lead's matter until the lead has left it unanswered and all is at rest", async () => {
  const { world, lead, job, turn, heard } = await teamByHand({ ann: {}, ben: {} });
  const { state, standing } = standingIn(world);
  await job('@all go');
  await turn('ann', 'Which port?');
  await heard();
  expect((await standing()).reasons).toEqual([{ state: 'working', text: 'At work: ben.' }]);
  await turn('ben', 'Mine is done.');
  expect(await state()).toBe('working');
  await heard();
  expect(await state()).toBe('needs_person');
  await lead.close();
  expect(await state()).toBe('needs_person');
});

test('a lead with no hooks gets half a minute to act on what has happened', async () => {
  const world = coreWorld({ byHand: true });
  const { state, standing } = standingIn(world);
  const lead = await createTeam(await world.mcpLead(), ['ann']);
  expect(await state()).toBe('working');
  await lead.call('send_message', { text: '@ann go' });
  await playerIn(world).turn('ann', 'It is done.');
  expect(await state()).toBe('working');
  await world.clock.advance(31_000);
  expect(await standing()).toMatchObject({
    state: 'done',
    text: expect.stringContaining('has not read its last mail'),
  });
});
