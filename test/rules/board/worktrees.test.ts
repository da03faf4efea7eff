import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { boardOf, task } from '../../support/core/board.ts';

const isolated = { isolation: 'worktree' };
const writing = (title, file, text, fields) =>
  task(title, [{ write: file, text }, { complete: `${title} is done` }], fields);

async function repositoryOf(workers, gates = {}) {
  const prepare = (world) => {
    world.write(join(world.project, 'shared.txt'), 'base\n');
    world.git(world.project, 'add', '.');
    world.git(world.project, 'commit', '-m', 'First');
    world.write(join(world.project, 'my draft.txt'), 'mine');
  };
  const board = await boardOf(workers, { prepare, name: 'wö rld', config: { gates } });
  const git = (...args) => board.world.git(board.world.project, ...args).trim();
  const read = (file) => readFileSync(join(board.world.project, file), 'utf8');
  const teamBranch = board.added[0].branch.replace(/[^/]+$/, 'all');
  const worktrees = () => git('worktree', 'list').split('\n').length - 1;
  return { ...board, git, read, teamBranch, worktrees };
}

test("tasks land on the team's branch, and only work_merge touches the person's", async () => {
  const gates = { worktree_setup: 'echo >> "$HOME/setups"', task_completed: 'echo *.txt >> "$HOME/seen"' };
  const { world, lead, added, create, wake, git, read, teamBranch, worktrees } = await repositoryOf(
    { alice: isolated, 'b..lock': isolated },
    gates,
  );
  world.write(join(world.project, '.git/hooks/post-commit'), '#!/bin/sh\necho > "$HOME/hook"', 0o755);
  expect(added[0].hint).toContain('"my draft.txt"');
  const { cwd, instructions } = world.journal('start', 'alice')[0];
  expect(cwd.startsWith(world.project)).toBe(false);
  expect(instructions).toContain(`A path into ${world.project} means the same file`);
  const before = [git('rev-parse', 'HEAD'), git('status', '--porcelain')];

  await create(
    writing('a', 'a.txt', 'a', { assignee: 'alice' }),
    writing('b', 'b.txt', 'b', { assignee: 'b..lock' }),
    task('c', [{ gate: 'go' }, { complete: 'nothing to change' }], { assignee: 'alice', depends_on: ['a', 'b'] }),
  );
  await world.untilAtGate('alice');
  expect(existsSync(join(cwd, 'b.txt'))).toBe(true);
  await world.openGate('go');
  expect(await wake()).toMatch(/board is done.*work_merge/);
  expect(readFileSync(join(world.home, 'seen'), 'utf8').split('\n')[1]).toBe('a.txt b.txt shared.txt');
  expect(git('ls-tree', '--name-only', teamBranch)).toBe('a.txt\nb.txt\nshared.txt');
  expect([git('rev-parse', 'HEAD'), git('status', '--porcelain')]).toEqual(before);
  expect([existsSync(join(world.home, 'setups')), existsSync(join(world.home, 'hook'))]).toEqual([true, false]);

  expect(await lead.call('work_merge')).toEqual({ merged: true, commit: git('rev-parse', teamBranch) });
  expect([read('a.txt'), read('b.txt'), read('my draft.txt')]).toEqual(['a', 'b', 'mine']);
  expect((await lead.call('work_merge')).merged).toBe(false);
  expect((await lead.call('team_delete', { name: 't' })).kept).toBeUndefined();
  expect([worktrees(), git('branch', '--list', 'teamd/*')]).toEqual([0, '']);
});

test('a conflict goes back to the worker, and its markers never land', async () => {
  const { world, create, wake, until, errors, git, teamBranch } = await repositoryOf({
    alice: isolated,
    bob: isolated,
  });
  const write = (text) => ({ write: 'shared.txt', text });
  await create(
    task('a', [{ gate: 'first' }, write('alice\n'), { complete: 'a' }], { assignee: 'alice' }),
    task(
      'b',
      [write('bob\n'), { gate: 'second' }, { complete: 'b' }, { complete: 'b' }, write('both\n'), { complete: 'b' }],
      { assignee: 'bob' },
    ),
  );
  await world.untilAtGate('bob');
  await world.openGate('first');
  await until('t1', 'completed');
  await world.openGate('second');
  expect(await wake()).toContain('board is done');
  expect(errors('bob')).toEqual(
    Array(2).fill(expect.stringContaining('conflicts with the team\'s branch in: "shared.txt"')),
  );
  expect(git('show', `${teamBranch}:shared.txt`)).toBe('both');
});

test('work_merge leaves the checkout as it was when anything is in the way', async () => {
  const gates = { task_completed: '[ ! -e poison.txt ] || { echo poisoned; exit 1; }' };
  const { world, lead, create, wake, git, read, worktrees } = await repositoryOf({ alice: isolated }, gates);
  await create(writing('a', 'shared.txt', 'alice\n'));
  await wake();
  const state = () => [git('rev-parse', 'HEAD'), git('status', '--porcelain'), read('shared.txt'), worktrees()];
  const unchangedBy = async (attempt) => {
    const before = state();
    await attempt();
    expect(state()).toEqual(before);
  };
  world.write(join(world.project, 'shared.txt'), 'person\n');
  await unchangedBy(() => expect(lead.call('work_merge')).rejects.toThrow(/uncommitted changes in: "shared.txt"/));
  git('commit', '-m', 'Mine', 'shared.txt');
  await unchangedBy(() =>
    expect(lead.call('work_merge')).resolves.toMatchObject({ merged: false, conflicts: ['shared.txt'] }),
  );
  git('revert', '--no-edit', 'HEAD');
  world.write(join(world.project, 'poison.txt'), '');
  git('add', 'poison.txt');
  git('commit', '-m', 'Poison');
  await unchangedBy(() => expect(lead.call('work_merge')).rejects.toThrow(/Nothing was merged[\s\S]*poisoned/));
  git('revert', '--no-edit', 'HEAD');
  expect((await lead.call('work_merge')).merged).toBe(true);
  expect(read('shared.txt')).toBe('alice\n');
});

test('no work is thrown away by a removal, a cancellation or a deletion', async () => {
  const { world, lead, create, update, tell, wake, git, read, teamBranch, worktrees } = await repositoryOf({
    alice: isolated,
    bob: isolated,
    idle: isolated,
  });
  await tell('bob', { write: 'loose.txt', text: 'loose' }, { say: 'ok' });
  await wake();
  const { kept } = await lead.call('worker_remove', { name: 'bob' });
  expect(git('show', `${kept[0].branch}:loose.txt`)).toBe('loose');
  expect((await lead.call('worker_remove', { name: 'idle' })).kept).toBeUndefined();
  expect(worktrees()).toBe(1);
  await lead.call('worker_add', { name: 'bob', on_existing: 'reuse' });
  expect(existsSync(join(world.journal('start', 'bob')[1].cwd, 'loose.txt'))).toBe(true);
  expect((await lead.call('work_merge', { name: 'bob' })).merged).toBe(true);
  expect(read('loose.txt')).toBe('loose');

  await create(
    task('half', [{ write: 'half.txt', text: 'half' }, { gate: 'go' }], { assignee: 'alice' }),
    writing('next', 'next.txt', 'next', { assignee: 'alice' }),
  );
  await world.untilAtGate('alice');
  const aside = /branch (\S+)\./.exec((await update('t1', 'cancel')).hint)[1];
  await world.openGate('go');
  expect(await wake()).toContain('next is done');
  expect(git('ls-tree', '--name-only', teamBranch)).not.toContain('half.txt');

  const deleted = await lead.call('team_delete', { name: 't', permanent: true });
  expect(deleted.kept).toEqual([{ branch: teamBranch }, { branch: aside }]);
  expect([git('show', `${aside}:half.txt`), worktrees()]).toEqual(['half', 0]);
});

test('a repository that a worker made inside its worktree is left in place', async () => {
  const { world, lead } = await repositoryOf({ alice: isolated });
  const inner = join(world.journal('start', 'alice')[0].cwd, 'inner');
  world.write(join(inner, 'file.txt'), 'work');
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Inner']]) world.git(inner, ...args);
  const { kept } = await lead.call('worker_remove', { name: 'alice' });
  const reuse = lead.call('worker_add', { name: 'alice', on_existing: 'reuse' });
  await expect(reuse).rejects.toThrow(kept[0].path);
  await lead.call('team_delete', { name: 't' });
  expect(readFileSync(join(kept[0].path, 'inner/file.txt'), 'utf8')).toBe('work');
});

test('a worktree that a crash left half made stops neither a worker nor a merge', async () => {
  const { world, lead, create, wake, read } = await repositoryOf({ alice: isolated });
  const crashAfterWorktreeAdd = () => {
    world.host.afterProgram = ({ args }) => {
      if (!args.join(' ').includes('worktree add')) return;
      world.host.afterProgram = () => {};
      void world.crash();
    };
  };

  await lead.call('worker_remove', { name: 'alice' });
  crashAfterWorktreeAdd();
  await lead.call('worker_add', { name: 'alice', on_existing: 'reuse', ...isolated });
  await create(writing('a', 'a.txt', 'a'));
  expect(await wake()).toContain('board is done');
  crashAfterWorktreeAdd();
  expect((await lead.call('work_merge')).merged).toBe(true);
  expect(read('a.txt')).toBe('a');
  expect(world.daemonsStarted).toBe(3);
});

test('work is landed only after its review, and a landing that a crash cut off goes on', async () => {
  const gates = { task_completed: 'slow' };
  const { world, create, update, wake, git, teamBranch } = await repositoryOf({ alice: isolated }, gates);
  let runs = 0;
  world.scriptShell('slow', () => (++runs === 1 ? new Promise(() => {}) : { passed: true }));
  await create(writing('a', 'a.txt', 'a', { reviewer: 'lead' }));
  await world.until('the gate to start', () => runs === 1);
  await world.crash();
  expect(await wake()).toContain('Review t1');
  expect(git('ls-tree', '--name-only', teamBranch)).toBe('shared.txt');
  expect((await update('t1', 'approve')).task.status).toBe('completed');
  expect(git('show', `${teamBranch}:a.txt`)).toBe('a');
});

test('outside git, or with no commit, the error says so and nothing is stored', async () => {
  const { world, lead } = await boardOf({});
  await expect(lead.call('worker_add', { name: 'a', ...isolated })).rejects.toThrow(/no commit yet/);
  mkdirSync(join(world.root, 'plain'));
  await lead.call('team_create', { name: 'plain', cwd: join(world.root, 'plain') });
  await expect(lead.call('worker_add', { team: 'plain', name: 'a', ...isolated })).rejects.toThrow(
    /not in a git repository/,
  );
  expect(await world.events('worker.added')).toEqual([]);
});
