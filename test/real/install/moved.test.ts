import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { copyInstallation } from '../../support/installation.ts';
import { realWorld } from '../support/real-world.ts';

const FIX = /teamd cannot run.*Run `teamd install`/s;

/** Each installs, and returns the path to remove. */
const INSTALLS = {
  async Node(world) {
    const node = join(world.root, 'old-node');
    symlinkSync(process.execPath, node);
    // Node resolves the link, and a copy may not find its libraries.
    const pretence = world.write(join(world.root, 'pretence.cjs'), `process.execPath = ${JSON.stringify(node)};`);
    await world.run(node, ['--require', pretence, join(world.dist, 'teamd.cjs'), 'install', 'claude']);
    return node;
  },
  async teamd(world) {
    const dist = copyInstallation(world);
    await world.run(process.execPath, [join(dist, 'teamd.cjs'), 'install', 'claude']);
    return dist;
  },
};

test.each(Object.keys(INSTALLS))('when the installed %s is gone, Claude Code shows a fix that works', async (name) => {
  const world = await realWorld();
  rmSync(await INSTALLS[name](world), { recursive: true });
  const stranded = await world.startLead({ name: 'stranded', hasRelay: false });
  await stranded.terminal.shows(FIX);

  await world.teamd('install', 'claude');
  const lead = await world.startLead();
  expect((await lead.turn('Hello')).tools).toContain('mcp__teamd__team_create');
  expect(lead.terminal.screen()).not.toMatch(/teamd cannot run|hook (failed|error)/);
});
