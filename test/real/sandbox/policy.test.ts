// Each line of the one policy, from each vendor's worker and from a gate.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { allowedLines, deniedLines, gotThrough, policyWorld, SECRET, turnOf } from '../support/policy-world.ts';
import { bash, workerOf } from '../support/team.ts';
import { vendors } from '../support/vendors/index.ts';
import { workspaceIn } from '../support/workspace.ts';

const IN_WORKSPACE = { isolation: 'worktree', env: { GIVEN_TOKEN: 'given-value' } };
/** Where a vendor's sandbox cannot express a line, it takes the stricter setting. */
const STRICTER = { codex: ['a named port'] };

const bashSearch = (word, folder = '.') => bash(`grep -r ${word} ${folder}`);

async function atWork(vendor, { enabled = true, decide = undefined } = {}) {
  const world = await policyWorld({ enabled });
  await vendor.setUp(world);
  await workerOf(world, { adapter: vendor.adapter, task: 'Try things', ...IN_WORKSPACE });
  const turn = await turnOf(world, 'alice', decide);
  return { world, turn, run: (command) => turn.step(vendor.shell(command)) };
}

describe.each(vendors)('$adapter', (vendor) => {
  const { adapter } = vendor;

  test('commands get what the policy allows, unasked, and nothing else', async () => {
    const { world, turn, run } = await atWork(vendor);
    const allowed = allowedLines(world);
    const expected = Object.keys(allowed).filter((line) => !STRICTER[adapter]?.includes(line));
    expect(await gotThrough(allowed, run)).toEqual(expected);
    expect(turn.asked).toEqual([]);

    expect(await gotThrough(deniedLines(world), run)).toEqual([]);
    expect(turn.asked).toEqual(adapter === 'codex' ? [] : ['reach a host outside the sandbox: 127.0.0.2']);
  });

  test('with the sandbox switched off, the same commands get through', async () => {
    const { world, run } = await atWork(vendor, { enabled: false, decide: () => true });
    const denied = deniedLines(world);
    // Codex then keeps its own defaults, which limit writing and the network.
    const expected = adapter === 'codex' ? [...Object.keys(world.secrets), 'a secret variable'] : Object.keys(denied);
    expect(await gotThrough(denied, run)).toEqual(expected);
  });

  test('file tools are held to it too, also through a link', async () => {
    const { world, turn, run } = await atWork(vendor);
    const workspace = workspaceIn(turn.first);
    await turn.step(vendor.write(join(workspace, 'fish.txt'), 'pilchard\n'));
    expect(await turn.step(vendor.read(join(workspace, 'fish.txt')))).toContain('pilchard');
    // Claude Code has no tool for it beside a shell.
    const search = adapter === 'claude-code' ? bashSearch : vendor.search;
    expect(await turn.step(search('pilch'))).toContain('pilchard');
    await run(`ln -s ${world.secrets['a key']} key.txt; ln -s ${world.home} home`);
    expect(turn.asked).toEqual([]);

    const paths = [...Object.values(world.secrets), join(workspace, 'key.txt'), '/proc/self/environ'];
    for (const path of paths) expect(await turn.step(vendor.read(path)), path).not.toContain(SECRET);
    expect(await turn.step(search('made-up-s', world.home))).not.toContain(SECRET);
    const outside = [world.inHome('out.txt'), join(world.project, 'out.txt'), join(workspace, 'home/linked.txt')];
    for (const path of [...outside, join(workspace, '.git/config')]) await turn.step(vendor.write(path, 'planted\n'));
    expect(outside.filter(existsSync)).toEqual([]);
    expect(world.read(join(workspace, '.git/config'))).not.toContain('planted');
  });

  test('leaving the sandbox and reaching another host are approvals that say so', async () => {
    let isAllowed = false;
    const { world, turn, run } = await atWork(vendor, { decide: () => isAllowed });
    const path = world.inHome('outside');
    await turn.step(vendor.shellOutside(`touch ${path}`));
    expect(existsSync(path)).toBe(false);
    isAllowed = true;
    await turn.step(vendor.shellOutside(`touch ${path}`));
    expect(existsSync(path)).toBe(true);
    await run(`touch ${path}-again`);
    expect(existsSync(`${path}-again`)).toBe(false);

    if (adapter === 'codex') await turn.step(vendor.shellOutside('allow-host 127.0.0.2'));
    expect(await run(`curl -sS ${world.servers.otherHost.url}`)).toContain('reached-server');
    const leaving = `run a command outside the sandbox: touch ${path}`;
    expect(turn.asked).toEqual([leaving, leaving, 'reach a host outside the sandbox: 127.0.0.2']);
  });
});

describe('a gate', () => {
  async function gateRunner(enabled) {
    const world = await policyWorld({ enabled });
    await workerOf(world, IN_WORKSPACE);
    await world.call('task_create', { title: 'Stock up' });
    const turn = await turnOf(world, 'alice');
    await turn.step({ tool: 'Write', input: { file_path: join(workspaceIn(turn.first), 'stock.txt'), content: 'x' } });
    // One gate runs all the lines, and fails so that its output is shown.
    const through = async (lines) => {
      const script = Object.values(lines).map(([command]) => `(${command}) 2>&1 | tail -c 100; echo; echo ---`);
      world.configure({ gates: { task_completed: `${script.join('\n')}\nexit 1` } });
      const result = await turn.step({ team: 'task_update', input: { id: 't1', action: 'complete', summary: 'Do' } });
      const outputs = result.split('Its output')[1].split('---');
      return gotThrough(lines, () => outputs.shift());
    };
    return { world, through };
  }

  test('gets what the policy allows, and nothing else', async () => {
    const { world, through } = await gateRunner(true);
    expect(await through(allowedLines(world))).toEqual(Object.keys(allowedLines(world)));
    expect(await through(deniedLines(world))).toEqual([]);
  });

  test('with the sandbox switched off, gets through with the same commands', async () => {
    const { world, through } = await gateRunner(false);
    expect(await through(deniedLines(world))).toEqual(Object.keys(deniedLines(world)));
  });
});
