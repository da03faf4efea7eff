// When an editor closes Claude Code, the end of its relay is the only sign. That sign can mislead.
import { expect, test } from 'vitest';
import { Client } from '../../support/core/client.ts';
import { coreWorld, createTeam } from '../../support/core/test-world.ts';

async function editorLead() {
  const world = coreWorld();
  const lead = await createTeam(await world.claudeLead());
  await lead.endTurn();
  async function startRelay() {
    const relay = new Client(world, lead.relay.hello);
    await relay.request('attend', { isInEditor: true });
    return relay;
  }
  async function end(relay: Client, ms = 60_000) {
    await relay.close();
    await world.settle();
    await world.clock.advance(ms);
  }
  async function expectWake() {
    await world.ask('send_message', { text: 'Still there?', mentions: ['lead'] });
    await world.clock.advance(5_000);
    expect(lead.wakes).toMatchObject([{ mail: [{ text: 'Still there?' }] }]);
  }
  return { lead, relay: await startRelay(), startRelay, end, expectWake };
}

test('once the relay has ended, no waiter holds up the exit, not even that of the last turn', async () => {
  const { lead, relay, end } = await editorLead();
  await lead.prompt();
  await end(relay);
  await lead.endTurn();
  expect(lead.waiters.size).toBe(0);
});

test('a lead whose relay is back after a few seconds is woken', async () => {
  const { relay, startRelay, end, expectWake } = await editorLead();
  await end(relay, 4_000);
  await startRelay();
  await expectWake();
});

test('a lead whose new relay connected before the old one ended is woken', async () => {
  const { relay, startRelay, end, expectWake } = await editorLead();
  await startRelay();
  await end(relay);
  await expectWake();
});

test('a lead that goes on with no relay is woken again after its next prompt', async () => {
  const { lead, relay, end, expectWake } = await editorLead();
  await end(relay);
  await lead.prompt();
  await lead.endTurn();
  await expectWake();
});
