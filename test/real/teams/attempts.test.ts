import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openShop } from '../support/ordinary-job.ts';
import { realWorld } from '../support/real-world.ts';
import { addWorker, bash, createTeam, expectNoWake, mailIn } from '../support/team.ts';
import { vendors } from '../support/vendors/index.ts';
import { git, workspaceIn } from '../support/workspace.ts';

/** The prices that each hands in. The gate refuses 0. Each worker is named after its adapter. */
const PRICES = { 'claude-code': [4], codex: [0, 5], 'gemini-cli': [6] };
const rivals = vendors.filter(({ adapter }) => PRICES[adapter]);

async function attempt(world, { adapter, read, write, shell }) {
  const model = world.model.agent(adapter);
  let request = await model.next(120_000);
  const step = async (answer) => {
    request.answer(answer);
    request = await model.next(120_000);
    return request.fresh;
  };
  expect(request.fresh).toContain('Task t1: Reprice the herring');
  const file = join(workspaceIn(request), 'prices/herring.js');
  expect(await step(read(file))).toContain('export default 3');
  for (const price of PRICES[adapter]) {
    await step(write(file, `export default ${price};\n`));
    await step(shell(`git commit -am "Price it at ${price}"`));
    const input = { id: 't1', action: 'complete', summary: `Priced at ${price} by ${adapter}` };
    expect(await step({ team: 'task_update', input })).toMatch(price === 0 ? /t1 is not complete/ : /is handed in/);
  }
  await step({ team: 'task_list', input: {} });
  await step(shell('git log --all --oneline'));
  const others = rivals.filter((other) => other.adapter !== adapter).map((other) => PRICES[other.adapter].at(-1));
  expect(request.history).not.toMatch(new RegExp(`Priced? (it )?at [${others.join('')}]`));
  request.answer({ text: 'I changed the price, and the tests pass. Would you like me to update the docs too?' });
}

test('a Claude Code lead has three vendors attempt one task, is woken once, and lands its pick', async () => {
  const world = await realWorld();
  for (const vendor of rivals) await vendor.setUp(world);
  await openShop(world);
  const lead = await world.startLead();
  const names = rivals.map(({ adapter }) => adapter);
  await lead.turn('Find the best price for the herring', [
    createTeam(),
    ...names.map((name) => addWorker(name, { adapter: name, isolation: 'worktree' })),
    { team: 'task_create', input: { title: 'Reprice the herring', attempts: names } },
  ]);
  await Promise.all(rivals.map((vendor) => attempt(world, vendor)));

  const wake = await lead.model.next(120_000);
  const told = mailIn(wake.fresh).find(({ body }) => body.includes('Pick one of the 3 attempts')).body;
  const commands = names.map((name) => {
    const facts = `- ${name} .*\\s+Gate: passed. Size: 1 file .*\\+1 -1. Cost: [1-9][\\d,]* tokens.*`;
    const [, command] =
      new RegExp(`${facts}\\s+Summary: "Priced at \\d by ${name}"\\s+Diff: \`(.+?)\``).exec(told) ?? [];
    expect(command, told).toBeDefined();
    return command;
  });
  let request = wake;
  for (const [index, name] of names.entries()) {
    request = await lead.step(request, bash(commands[index]));
    expect(request.fresh).toContain(`+export default ${PRICES[name].at(-1)};`);
  }
  request = await lead.step(request, {
    team: 'task_update',
    input: { id: 't1', action: 'approve', assignee: 'codex' },
  });
  expect(request.fresh).toMatch(/status\W+completed/);
  await lead.endTurn(request);
  const last = await expectNoWake(lead);
  expect(last.history.match(/Pick one of the/g)).toHaveLength(1);
  expect(last.history).not.toContain('The board is done');

  await lead.turn('Merge it', [{ team: 'work_merge', input: {} }]);
  expect(world.read('prices/herring.js')).toBe('export default 5;\n');
  expect(await git(world, 'log', '-1', '--format=%B')).toContain('Teamd-Task: t1\nTeamd-Worker: codex (codex)');
  const [{ attempts }] = (await world.call('task_list')).tasks;
  const kept = attempts.flatMap(({ branch }) => branch ?? []);
  const prices = await Promise.all(kept.map((branch) => git(world, 'show', `${branch}:prices/herring.js`)));
  expect(prices).toEqual(['export default 4;', 'export default 6;']);
}, 360_000);
