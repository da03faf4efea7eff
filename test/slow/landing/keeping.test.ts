import { statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { hasHosts, isolated, repositoryOf } from '../../support/core/repository.ts';

const IGNORING = 'printf "*.local\\ndeps/\\n" > .gitignore; git add -A; git commit -qm Ignore';

test('a removal keeps changes on a branch, and all else but what set-up made in a private folder', async () => {
  const { lead, sh, person, files } = await repositoryOf(['bob', 'idle'], {
    before: IGNORING,
    gates: { worktree_setup: 'mkdir -p deps; touch deps/made' },
  });
  sh('bob', 'echo idea > idea; git stash -uq; touch loose.txt .env notes.local deps/patch');
  const { kept } = await lead.call('worker_remove', { name: 'bob' });
  expect(files(kept[0].branch)).toEqual(['.gitignore', 'loose.txt', 'shared.txt']);
  const history = hasHosts ? 'history.bundle' : 'history.git';
  expect(person(`cd '${kept[1].path}'; echo $(ls -A . deps)`)).toBe(`.: .env deps ${history} notes.local deps: patch`);
  expect(person(`git fetch -q '${kept[1].path}/${history}' refs/stash; git show FETCH_HEAD^3:idea`)).toBe('idea');
  expect(statSync(kept[1].path).mode & 0o077).toBe(0);
  expect((await lead.call('worker_remove', { name: 'idle' })).kept).toBeUndefined();
});

test('a removed worker gets its loose work back, and that can be merged meanwhile', async () => {
  const { lead, sh, merge } = await repositoryOf(['bob']);
  sh('bob', 'touch loose.txt');
  await lead.call('worker_remove', { name: 'bob' });
  expect((await merge({ name: 'bob', dry_run: true })).files).toEqual(['loose.txt']);
  await lead.call('worker_add', { name: 'bob', on_existing: 'reuse' });
  expect(sh('bob', 'ls')).toBe('loose.txt\nshared.txt');
});

test("a cancelled task's work is only on its kept branch", async () => {
  const { lead, begin, land, update, files, teamBranch } = await repositoryOf(['alice']);
  await begin('alice', 'touch half; git add -A; git commit -qm Half');
  const aside = /branch (\S+)\./.exec((await update('t1', 'cancel')).hint)[1];
  await land('alice', 'touch next');
  expect((await lead.call('team_delete', { name: 't', permanent: true })).kept).toEqual([
    { branch: teamBranch },
    { branch: aside },
  ]);
  expect([files(), files(aside)]).toEqual([
    ['next', 'shared.txt'],
    ['half', 'shared.txt'],
  ]);
});

test('so is that of a worker that was removed in mid-task, and is used again', async () => {
  const { lead, begin, land, update, files, merge } = await repositoryOf(['alice']);
  await begin('alice', 'touch half');
  const { kept } = await lead.call('worker_remove', { name: 'alice' });
  expect((await lead.call('task_list', { id: 't1' })).tasks[0].notes).toContain(kept[0].branch);
  await update('t1', 'cancel');
  await expect(merge({ name: 'alice' })).rejects.toThrow(/was cancelled/);
  await lead.call('worker_add', { name: 'alice', on_existing: 'reuse' });
  await land('alice', 'touch next');
  expect([files(), files(kept[0].branch)]).toEqual([
    ['next', 'shared.txt'],
    ['half', 'shared.txt'],
  ]);
});

test('a task that is given back to the same worker goes on from its files, on the newest work', async () => {
  const { world, begin, land, update, sh } = await repositoryOf(['alice', 'bob']);
  await begin('alice', 'touch half');
  await land('bob', 'touch b');
  await update('t1', 'requeue', { assignee: 'alice' });
  await world.untilEvent('task.changed', { id: 't1', what: 'prepared' }, 2);
  expect(sh('alice', 'ls')).toBe('b\nhalf\nshared.txt');
});

test('files are not reset under a turn, unless that is waiting in its own claim', async () => {
  const { world, lead, tell, create, update, sh, news } = await repositoryOf(['alice']);
  await tell('alice', { write: 'loose', text: '' }, { gate: 'go' });
  await world.untilAtGate('alice');
  await create({ title: 'a' }, { title: 'b' });
  await update('t1', 'claim', { assignee: 'alice' });
  expect(sh('alice', 'ls')).toBe('loose\nshared.txt');
  await update('t1', 'cancel');
  await tell('alice', { gate: 'again' });
  await world.openGate('go');
  expect(await world.worker('alice').relay.call('task_update', { id: 't2', action: 'claim' })).toMatchObject({
    hint: expect.stringContaining('ready'),
  });
  expect([sh('alice', 'ls'), await news()]).toEqual(['shared.txt', expect.stringContaining('has not landed is kept')]);
  await lead.call('team_delete', { name: 't' });
});

test('when the work cannot be put on a branch, the whole folder is kept', async () => {
  const { lead, sh, person } = await repositoryOf(['alice']);
  sh('alice', "echo work > $(printf 'caf\\351')");
  const { kept } = await lead.call('worker_remove', { name: 'alice' });
  expect([kept[0].reason, person(`cat '${kept[0].path}'/caf*`)]).toEqual([
    expect.stringContaining('not UTF-8'),
    'work',
  ]);
});

test('a crash after any step of a reset loses no work, and lets none land', async () => {
  const { world, lead, begin, update, sh, person, land, files } = await repositoryOf({ alice: isolated });
  await land('alice', 'touch first');
  for (const step of ['update-index', 'fetch', 'branch', 'read-tree', 'pack-objects']) {
    const id = await begin('alice', `touch ${step}; echo ${step} > .env`);
    const machines = [world.host, ...world.joined.values()].flatMap((one) => ('lives' in one ? one.lives : one));
    const watch = (afterProgram) => machines.map((machine) => Object.assign(machine, { afterProgram }));
    watch(({ args }) => {
      if (!args.includes(step)) return;
      watch(() => {});
      void world.crash();
    });
    const aside = /branch (\S+)\./.exec((await update(id, 'cancel')).hint)[1];
    await world.settle();
    expect([files(aside), sh('alice', 'ls -A')]).toEqual([
      [step, 'first', 'shared.txt'].sort(),
      '.git\nfirst\nshared.txt',
    ]);
    expect(person(`cat '${world.paths.kept}'/*/*/.env`)).toContain(step);
  }
  await land('alice', 'touch next');
  expect([files(), world.daemonsStarted]).toEqual([['first', 'next', 'shared.txt'], 6]);
  await lead.call('team_delete', { name: 't' });
});
