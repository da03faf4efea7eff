// A team in a git repository. The test does its workers' work, while their turns are open.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { boardOf, task } from './board.ts';

export const isolated = { isolation: 'worktree' };

const TOOLS = 'sh env cat cp rm mv mkdir ln grep sed chmod touch head ls dirname basename uname tr wc'.split(' ');

export let hasHosts = false;

/** From here on, each team of this test file has its workspaces on one host, and its gates on another. */
export function placeOnHosts(): void {
  hasHosts = true;
}

function onHosts(world) {
  const entry = (name) => ({ ...world.joinHost(name, { env: world.env }).settings, copy_ignored: true });
  return { hosts: { big: entry('big'), checks: entry('checks') }, gate_host: 'checks' };
}

/** `workers` are names of isolated ones, or a map to worker_add's arguments. `before` is a script for the person to run first. */
export async function repositoryOf(
  workers,
  { gates = {}, config = {}, before = '', prepare = (_world) => {}, ...options } = {},
) {
  const shell = (world, cwd, script) =>
    execFileSync('sh', ['-ec', script], { cwd, env: world.env, encoding: 'utf8', stdio: 'pipe' }).trim();
  const profiles = Array.isArray(workers) ? Object.fromEntries(workers.map((name) => [name, isolated])) : workers;
  const placed = Object.entries(profiles).map(([name, args]) => [
    name,
    hasHosts && args.isolation ? { ...args, host: 'big' } : args,
  ]);
  const board = await boardOf(Object.fromEntries(placed), {
    name: 'wö rld',
    config: { gates, ...config },
    ...options,
    async prepare(world) {
      world.allowPrograms(...TOOLS);
      if (hasHosts) world.configure({ gates, ...config, ...onHosts(world) });
      await prepare(world);
      const identity = 'git config user.name Pat; git config user.email pat@example.com';
      const first = 'echo base > shared.txt; git add shared.txt; git commit -qm First';
      shell(world, world.project, `git symbolic-ref HEAD refs/heads/main; ${identity}; ${first}\n${before}`);
    },
  });
  const { world, lead, added, create } = board;
  const folderOf = (name) => world.journal('start', name).at(-1).cwd;
  const held = new Map();

  /** Runs a script in a worker's folder. */
  const sh = (name, script) => shell(world, folderOf(name), script);
  /** Resolves with the task's id once the worker has it, and has run `script`. */
  const begin = async (name, script = '', fields = {}) => {
    // A turn that was stopped takes its script up again.
    if (held.has(name)) await endTurn(name);
    const turn = `turn ${held.size} ${world.journal().length}`;
    const [{ id }] = (await create(task(`Task of ${name}`, [{ gate: turn }], { assignee: name, ...fields }))).tasks;
    await world.until(`${name} to begin`, () => world.journal('gate', name).some(({ gate }) => gate === turn));
    held.set(name, { id, turn });
    sh(name, script);
    return id;
  };
  const endTurn = (name) => world.openGate(held.get(name).turn);
  /** Its turn stays open. */
  const handIn = (name, args = {}) =>
    world
      .worker(name)
      .relay.call('task_update', { id: held.get(name).id, action: 'complete', summary: 'Done', ...args });
  const complete = async (name, args = {}) => {
    const result = await handIn(name, args);
    await endTurn(name);
    return result;
  };
  const person = (script) => shell(world, world.project, script);
  const teamBranch = added.find(({ branch }) => branch)?.branch.replace(/[^/]+$/, 'all');
  return {
    ...board,
    teamBranch,
    folderOf,
    sh,
    begin,
    handIn,
    endTurn,
    complete,
    person,
    land: (name, script, fields = {}) => begin(name, script, fields).then(() => complete(name)),
    merge: (args = {}) => lead.call('work_merge', args),
    /** The files of a branch in the person's repository. */
    files: (branch = teamBranch) => person(`git ls-tree -r -z --name-only '${branch}'`).split('\0').filter(Boolean),
    show: (file, branch = teamBranch) => person(`git show '${branch}:${file}'`),
    subjects: (range = `main..${teamBranch}`) =>
      person(`git log --reverse --format=%s '${range}'`).split('\n').filter(Boolean),
    /** What gates and hooks have written to a file in the scratch home. */
    noted: (file) =>
      existsSync(join(world.home, file)) ? readFileSync(join(world.home, file), 'utf8').trim().split('\n') : [],
    /** All that the lead has been sent. */
    news: async () =>
      (await lead.call('inbox_read', { limit: 100, auto_ack: true })).messages.map(({ text }) => text).join('\n'),
  };
}

/** Stands in for the gate `gate`. Each run waits until the test ends it. */
export function heldGates(world) {
  const runs = [];
  world.scriptShell('gate', ({ cwd, input, env }, ended) => {
    const files = execFileSync('ls', { cwd, encoding: 'utf8' })
      .split('\n')
      .filter((file) => file && file !== 'shared.txt');
    return new Promise((resolve) => {
      const finish = (passed = !files.includes('bad')) => {
        run.isOver = true;
        resolve({ passed, output: passed ? '' : 'it is bad' });
        return world.settle();
      };
      const run = { id: JSON.parse(input).id, files: files.join(' '), cwd, env, ended, finish, isOver: false };
      runs.push(run);
    });
  });
  const open = () => runs.filter(({ isOver, ended }) => !isOver && !ended.aborted);
  return { runs, open, of: (id) => open().find((run) => run.id === id) };
}
