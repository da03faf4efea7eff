// What the person at a lead's terminal is shown of a wake.
import { expect, test } from 'vitest';
import { until } from '../../support/until.ts';
import { codexLead, geminiLead, openCodeLead, startTeam, worldFor } from '../support/terminal-lead.ts';

const claudeLead = { client: 'claude', setUp() {}, start: (world) => world.startLead() };
const HEADLINE = 'alice: The "total" is <b>fixed</b> and \\u001b[2J tested';

test.each([claudeLead, codexLead, openCodeLead, geminiLead])(
  '$client shows who wrote and what about, and gives its model only the fenced mail',
  async (vendor) => {
    const world = await worldFor(vendor);
    const lead = await vendor.start(world);
    const alice = await startTeam(world, lead);
    await alice.finish('The "total" is <b>fixed</b>\nand \u001b[2J tested');
    await until('her report', async () => (await world.teamd('logs')).includes('mail.answered'));

    // Gemini CLI cannot be woken.
    await (vendor === geminiLead ? lead.turn('Any news') : lead.woken());
    expect(lead.terminal.screen()).toContain(HEADLINE);
    const said = JSON.stringify((await lead.turn('Thanks')).body);
    expect(said).toContain('fixed');
    expect(said).not.toContain('alice: The');
    expect(lead.terminal.screen().split(HEADLINE).length).toBeLessThanOrEqual(2);
  },
);
