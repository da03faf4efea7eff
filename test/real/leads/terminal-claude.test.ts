// The terminal views, against the real Claude Code.
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { realWorld } from '../support/real-world.ts';
import { Terminal } from '../support/terminal.ts';
import { TEAMD } from '../support/tmux-world.ts';

test("the status line that an install offers follows the project's team while Claude Code is idle", async () => {
  const world = await realWorld();
  const install = world.openTerminal([...TEAMD, 'install', 'claude']);
  await install.shows(/status line can show .* Add that\? \[y\/N\]/s);
  await install.submit('y');
  await install.shows(/\+ statusLine.*Installed teamd for Claude Code/s);
  const { terminal } = await world.startLead();
  await terminal.shows(/teamd: not running/);
  expect(world.processes(/daemon\.cjs/)).toEqual([]);

  await world.call('team_create', { name: 'shop' });
  await world.call('worker_add', { name: 'alice' });
  await terminal.shows(/teamd shop: 1 idle/);
});

test("top shows a real lead's and a real worker's steps as they come, and answers the worker's request", async () => {
  const world = await realWorld();
  await world.teamd('install', 'claude', '--trust');
  const lead = await world.startLead();
  await lead.turn('Make a team', [
    { tool: 'mcp__teamd__team_create', input: { name: 'shop' } },
    { tool: 'mcp__teamd__worker_add', input: { name: 'alice', system_prompt: 'AGENT=alice' } },
  ]);
  const top = new Terminal(join(world.root, 'top'), [...TEAMD, 'top', 'lead'], { cwd: world.project, env: world.env });
  onTestFinished(() => top.close());
  await top.shows(/┃ Make a team.*● team_create shop/s);

  const request = await lead.prompt('How is it going');
  await top.shows(/lead .*● working.*┃ How is it going/s);
  request.answer({ text: 'All is well.' });
  await top.shows(/lead .*○ idle.*All is well\./s);

  const alice = world.model.agent('alice');
  top.press('Down');
  await top.submit('Check the version');
  (await alice.next()).answer({ tool: 'Bash', input: { command: 'node -p "6 * 7"' } });
  await top.shows(/alice asks to run a command.*│ node -p "6 \* 7"/s);
  // A letter answers only if nothing was typed just before it.
  await delay(1_000);
  top.press('y');
  await alice.next();
  await top.shows(/● Bash node -p "6 \* 7"\s+└ 42/);
  top.press('C-x');
  await top.shows(/Turn interrupted/);
});
