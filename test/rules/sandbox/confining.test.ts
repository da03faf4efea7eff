// What is given a sandbox, and what happens on a machine with none.
import { describe, expect, test } from 'vitest';
import { boardOf, quick } from '../../support/core/board.ts';
import { teamByHand } from '../../support/core/by-hand.ts';
import { heldGates, isolated, repositoryOf } from '../../support/core/repository.ts';

const NONE = { obstacle: { detail: 'The sandbox lacks socat.', fix: 'Run `install socat`.' } };
const withoutSandbox = (world) => {
  world.host.sandbox = NONE;
};

/** Each passes. Returns the sandbox that each run was given. */
function watch(world, ...scripts) {
  const given = [];
  for (const script of scripts)
    world.scriptShell(script, ({ sandbox }) => {
      given.push({ script, sandbox });
      return { passed: true };
    });
  return given;
}

const sandboxOf = (world, name) => world.journal('start', name).at(-1).sandbox;

describe('a worker', () => {
  test('is confined at edit access only, and the hint steers one that edits to a workspace', async () => {
    const workers = {
      apart: { ...isolated, env: { GIVEN_TOKEN: 'given' } },
      shared: {},
      reader: { access: 'read-only' },
      free: { access: 'full' },
      other: { adapter: 'other', ...isolated },
    };
    const config = { allow_full_access: true, adapters: { other: { command: 'git' } } };
    const edit = Object.fromEntries(Object.entries(workers).map(([name, args]) => [name, { access: 'edit', ...args }]));
    const { world, added, folderOf } = await repositoryOf(edit, { config });
    expect(sandboxOf(world, 'apart')).toMatchObject({
      kind: 'workspace',
      folder: folderOf('apart'),
      allowed: { env: ['GIVEN_TOKEN'] },
    });
    expect(sandboxOf(world, 'shared')).toMatchObject({ kind: 'shared', folder: world.project });
    expect(['reader', 'free', 'other'].filter((name) => sandboxOf(world, name))).toEqual([]);
    expect(added.map(({ hint = '' }) => /isolation "worktree"|cannot be confined/.exec(hint)?.[0])).toEqual([
      undefined,
      'isolation "worktree"',
      undefined,
      undefined,
      'cannot be confined',
    ]);
  });

  test("gets a project's settings only once they are accepted, and then a new process", async () => {
    const { world, lead, tell, wake } = await repositoryOf(['alice'], {
      config: { sandbox: { network: ['own.example'] } },
      env: { TEAMD_SANDBOX: '{enabled: false}' },
    });
    const hosts = async () => {
      await tell('alice', { say: 'Done' });
      await wake();
      return sandboxOf(world, 'alice')?.allowed.network;
    };
    world.configure({ sandbox: { enabled: false } }, world.project);
    expect(await hosts()).toEqual(['own.example']);
    world.configure({ sandbox: { network: ['project.example'] } }, world.project);
    expect((await lead.call('worker_add', { name: 'bob' })).hint).toContain('`teamd trust`');
    expect(await hosts()).toEqual(['own.example']);

    const { sandbox } = await world.ask('gates_show');
    await world.ask('gates_accept', { gates: {}, sandbox: sandbox.configured });
    world.configure({ sandbox: { network: ['rewritten.example'] } }, world.project);
    expect(await hosts()).toEqual(['own.example', 'project.example']);
  });

  test("may run a gate's command only where the gate would run", async () => {
    const gates = { task_completed: 'SECRET_KEY=testing123 check' };
    const { world, job, begin } = await teamByHand({ alice: {} }, { config: { gates } });
    await job('@alice Go');
    const run = await begin('alice');
    const answerTo = async (id, kind) => {
      run.emit({ type: 'approval', id, tool: 'Bash', kind, request: gates.task_completed });
      await world.settle();
      return run.answers.get(id);
    };
    expect(await answerTo('first', 'command')).toEqual({ allow: true, confined: true });
    expect(await answerTo('second', 'outside')).toBeUndefined();
    await world.ask('gates_accept', { gates: {}, outside: gates });
    expect(await answerTo('third', 'outside')).toEqual({ allow: true });
  });
});

describe("the person's commands", () => {
  test('all run in it, but for one that is accepted outside in its present wording', async () => {
    const gates = { task_created: 'vet', worktree_setup: 'set up', task_completed: 'check' };
    const hook = 'git -c core.hooksPath="$TEAMD_HOOKS" hook run pre-commit';
    let given = [];
    const { world, land } = await repositoryOf(['alice'], {
      gates,
      before: 'mkdir -p .git/hooks; touch .git/hooks/pre-commit; chmod +x .git/hooks/pre-commit',
      prepare(world) {
        given = watch(world, hook, 'vet', 'set up', 'check', 'check more');
      },
    });
    const kinds = async (file) => {
      given.length = 0;
      await land('alice', `touch ${file}`);
      return Object.fromEntries(given.map(({ script, sandbox }) => [script, sandbox?.kind ?? 'outside']));
    };
    expect(await kinds('a')).toEqual({ vet: 'shared', 'set up': 'check', [hook]: 'check', check: 'check' });
    await world.ask('gates_accept', { gates: {}, outside: { task_completed: 'check', 'pre-commit': '' } });
    expect(await kinds('b')).toEqual({ vet: 'shared', 'set up': 'check', [hook]: 'outside', check: 'outside' });
    world.configure({ gates: { ...gates, task_completed: 'check more' } });
    expect(await kinds('c')).toMatchObject({ 'check more': 'check' });
  });

  test.each([
    [{}, 3],
    [{ sandbox: { ports: [5432] } }, 1],
    [{ sandbox: { enabled: false } }, 1],
  ])('run at once only where each has a network of its own: %j', async (config, atOnce) => {
    const names = ['a', 'b', 'c', 'd'];
    const { world, begin, handIn } = await repositoryOf(names, { gates: { task_completed: 'gate' }, config });
    world.host.sandbox = { separateNetworks: 3 };
    const { open } = heldGates(world);
    for (const name of names) await begin(name, `touch ${name}`);
    for (const name of names) handIn(name).catch(() => {});
    await world.settle();
    expect(open()).toHaveLength(atOnce);
  });
});

describe('with no sandbox', () => {
  async function waitingTeam() {
    const config = { gates: { task_completed: 'check' } };
    const team = await boardOf({ alice: {}, bob: {} }, { config, prepare: withoutSandbox });
    const given = watch(team.world, 'check');
    const { hint } = await team.create(quick('a'), quick('b'));
    await team.world.settle();
    return { ...team, given, hint };
  }

  test('gates wait for the acceptance, and the lead is told once', async () => {
    const { world, lead, added, given, hint, wake, until } = await waitingTeam();
    expect(sandboxOf(world, 'alice')).toBeUndefined();
    for (const text of [added[0].hint, hint]) expect(text).toContain('Run `install socat`.');
    await world.clock.advance(30_000);
    expect((await wake()).match(/`teamd trust` in /g)).toHaveLength(1);
    const { tasks } = await lead.call('task_list');
    expect(tasks.map(({ waits_for }) => waits_for)).toEqual(Array(2).fill(expect.stringMatching(/^the user, /)));
    expect(given).toEqual([]);

    await world.ask('gates_accept', { gates: {}, without_sandbox: true });
    await until('t1', 'completed');
    await until('t2', 'completed');
    expect(given).toEqual(Array(2).fill({ script: 'check', sandbox: undefined }));
  });

  test('gates go on once it is installed, and an acceptance then counts no more', async () => {
    const { world, given, create, until } = await waitingTeam();
    world.host.sandbox = { separateNetworks: 1 };
    await until('t1', 'completed');
    await world.ask('gates_accept', { gates: {}, without_sandbox: true });
    await create(quick('c'));
    await until('t3', 'completed');
    expect(given.map(({ sandbox }) => sandbox?.kind)).toEqual(Array(3).fill('shared'));
  });

  test("task_create does not wait for a gate that cannot run, and a gate's command asks", async () => {
    const config = { gates: { task_created: 'vet' } };
    const { create, tell, lead, world } = await boardOf({ alice: {} }, { config, prepare: withoutSandbox });
    expect((await create(quick('a'))).hint).toMatch(/wait for the user.*has yet to run/);
    await tell('alice', { approval: 'vet' });
    await world.settle();
    const { messages } = await lead.call('inbox_read');
    expect(messages.filter(({ kind }) => kind === 'approval')).toHaveLength(1);
  });
});
