import { renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { repositoryOf } from '../../support/core/repository.ts';

const commit = (script, subject = 'Mine') => `${script}; git add -A; git commit -qm '${subject}'`;

test("a task starts from the target's newest commit plus what has landed, and that replay is gated", async () => {
  const { land, begin, person, sh, subjects, noted } = await repositoryOf(['alice'], {
    gates: { task_completed: 'echo * >> "$HOME/seen"' },
  });
  await land('alice', 'touch a');
  person(commit('touch mine'));
  await begin('alice');
  expect([sh('alice', 'git log --format=%s'), subjects(), noted('seen')]).toEqual([
    'Task of alice\nMine\nFirst',
    ['Task of alice'],
    ['a shared.txt', 'a mine shared.txt'],
  ]);
});

test('a file that the person amends out of their commit stays out', async () => {
  const { land, person, merge, files, subjects } = await repositoryOf(['alice'], { before: commit('touch keep oops') });
  await land('alice', 'touch a');
  person('git rm -q oops; git commit -q --amend -m Amended');
  await merge();
  expect([files('main'), subjects('main')]).toEqual([
    ['a', 'keep', 'shared.txt'],
    ['First', 'Amended', 'Task of alice'],
  ]);
});

test.each([
  ['work_merge', undefined],
  ['a fast-forward', 'git merge -q BRANCH'],
  ['a squash', 'git merge -q --squash BRANCH; git commit -q --no-edit'],
  ['a squash in their own words', 'git merge -q --squash BRANCH; git commit -qm Squashed'],
  ['a cherry-pick', `${commit('touch other')}; git cherry-pick main..BRANCH`],
])('what the person got by %s, and then amended, is never applied again', async (_, script) => {
  const { land, person, merge, begin, sh, teamBranch, statuses } = await repositoryOf(['alice']);
  await land('alice', 'echo one > shared.txt');
  await land('alice', 'echo two > shared.txt; touch oops', { title: 'Second' });
  if (script) person(script.replace('BRANCH', teamBranch));
  else await merge();
  person('git rm -q oops; echo three > shared.txt; git commit -qa --amend --no-edit');
  await begin('alice');
  expect([sh('alice', 'cat shared.txt; git rev-parse HEAD'), (await statuses()).length]).toEqual([
    `three\n${person('git rev-parse main')}`,
    3,
  ]);
});

test.each([
  ['deletes another file', 'rm other', 'other'],
  ['undoes a part of it', 'echo base > shared.txt', 'shared.txt'],
  ['only changes a mode', 'chmod +x a', 'a'],
])("a task that %s is not taken for a part of the person's squash", async (_, script, file) => {
  const { land, begin, complete, person, merge, teamBranch } = await repositoryOf(['alice'], {
    before: commit('touch other'),
  });
  await land('alice', 'touch a; echo one > shared.txt');
  await begin('alice', script);
  person(`git merge -q --squash ${teamBranch}; git commit -qm Squashed`);
  await complete('alice');
  expect(await merge()).toMatchObject({ merged: true, files: [file] });
});

test('a merge by hand that the person undoes loses nothing', async () => {
  const { land, person, merge, files, teamBranch } = await repositoryOf(['alice']);
  await land('alice', 'touch a');
  person(`git merge -q ${teamBranch}; git reset -q --hard ORIG_HEAD; ${commit('touch mine')}`);
  await merge();
  expect(files('main')).toEqual(['a', 'mine', 'shared.txt']);
});

test("a conflict with the person's newer work becomes one task, while the team goes on from its old base", async () => {
  const { world, lead, land, begin, complete, person, merge, sh, files, show, subjects } = await repositoryOf({
    plain: {},
    alice: { isolation: 'worktree' },
    bob: { isolation: 'worktree' },
  });
  await land('alice', 'echo alice > shared.txt');
  await begin('bob', 'touch b');
  person(commit('echo person > shared.txt; touch mine'));
  const before = person('git rev-parse main');
  expect(await merge({ dry_run: true })).toMatchObject({ merged: false, conflicts: ['shared.txt'] });
  expect((await lead.call('task_list')).tasks).toHaveLength(2);
  for (const _ of [1, 2])
    expect(await merge()).toMatchObject({
      merged: false,
      conflicts: ['shared.txt'],
      hint: expect.stringContaining('t3'),
    });
  await complete('bob');
  expect([person('git rev-parse main'), files()]).toEqual([before, ['b', 'shared.txt']]);

  expect(world.mailOf('alice').find(({ text }) => text.includes('Task t3')).text).toMatch(
    /"shared.txt": both changed the same lines[\s\S]*conflicts\/user/,
  );
  const repair = () =>
    world.worker('alice').relay.call('task_update', { id: 't3', action: 'complete', summary: 'Both' });
  await expect(repair()).rejects.toThrow(/still open/);
  sh('alice', 'echo both > shared.txt; touch fix');
  await repair();
  expect((await merge()).merged).toBe(true);
  expect([files('main'), show('shared.txt', 'main')]).toEqual([['b', 'fix', 'mine', 'shared.txt'], 'both']);
  expect(subjects('main')).toEqual([
    'First',
    'Mine',
    'Task of alice',
    'Task of bob',
    "Bring the team's work up to date with main",
  ]);
  expect(person('git log -p main')).not.toContain('<<<<<<<');
});

test('a replay that fails its gate gets a repair task, which ends when the person mends their branch', async () => {
  const { lead, land, person, merge, files, statuses } = await repositoryOf(['alice'], {
    gates: { task_completed: '[ ! -e poison ] || { echo poisoned; exit 1; }' },
  });
  await land('alice', 'touch a');
  person(commit('touch poison'));
  await expect(merge()).rejects.toThrow(/Nothing was merged[\s\S]*poisoned[\s\S]*t2 has a worker/);
  expect([files(), (await lead.call('task_list', { id: 't2' })).tasks[0].body]).toEqual([
    ['a', 'shared.txt'],
    expect.stringContaining('poisoned'),
  ]);
  person('git revert --no-edit HEAD');
  expect((await merge()).merged).toBe(true);
  expect(await statuses()).toEqual(['completed', 'cancelled']);
});

test("the team's branch is not moved while the person is on it, and their commit on it is kept", async () => {
  const { land, person, files, teamBranch, merge, news, subjects } = await repositoryOf(['alice']);
  await land('alice', 'touch a');
  person(`git switch -q ${teamBranch}`);
  await land('alice', 'touch b');
  expect([files(), person('git status --short'), await news()]).toEqual([
    ['a', 'shared.txt'],
    '',
    expect.stringContaining('checked out'),
  ]);
  const own = person(`${commit('touch mine')}; git rev-parse HEAD; git switch -q main`);
  await land('alice', 'touch c');
  expect(person(`git branch --contains ${own}`)).toContain(`${teamBranch}+`);
  await merge();
  expect([files('main'), subjects('main')]).toEqual([
    ['a', 'b', 'c', 'mine', 'shared.txt'],
    expect.arrayContaining(['Mine']),
  ]);
});

test('a branch that has been pushed is not replayed, and new tasks go on its remote tip', async () => {
  const { land, person, teamBranch, subjects } = await repositoryOf(['alice'], {
    before: 'git init -q --bare ../remote; git remote add origin ../remote',
  });
  await land('alice', 'touch a');
  person(`git push -q origin ${teamBranch}; ${commit('touch mine')}`);
  await land('alice', 'touch b');
  person(`git clone -q -b ${teamBranch} ../remote ../other; cd ../other; git config user.name Sam; git config user.email sam@example.com
    ${commit('touch theirs', 'Theirs')}; git push -q; cd -; git fetch -q`);
  await land('alice', 'touch c');
  person(`git push -q origin ${teamBranch}`);
  expect(subjects(teamBranch)).toEqual(['First', 'Task of alice', 'Theirs', 'Task of alice', 'Task of alice']);
});

test("nothing that the person does to teamd's branches, or to their target, wedges the team", async () => {
  const { land, person, merge, files, teamBranch, news } = await repositoryOf(['alice']);
  await land('alice', 'touch a');
  person(
    `git branch -D $(git branch --list 'teamd/*'); git reflog expire --expire=now --all; git gc -q --prune=now; git branch teamd`,
  );
  await land('alice', 'touch b');
  expect(await news()).toContain(`The branch ${teamBranch} lacks the latest work`);
  person('git branch -D teamd; git branch -m main trunk');
  await land('alice', 'touch c');
  expect(files()).toEqual(['a', 'b', 'c', 'shared.txt']);
  await expect(merge()).rejects.toThrow(/main, which is gone. Pass `into`/);
  await merge({ into: 'trunk' });
  await land('alice', 'touch d');
  expect((await merge()).files).toEqual(['d']);
});

test('a team that began on no branch works, and asks for `into`', async () => {
  const { land, merge, files } = await repositoryOf(['alice'], { before: 'git switch -q --detach' });
  await land('alice', 'touch a');
  await expect(merge()).rejects.toThrow(/began on no branch. Pass `into`/);
  await merge({ into: 'result' });
  expect(files('result')).toEqual(['a', 'shared.txt']);
});

test('after the project has been renamed, the way back is named, and the team goes on', async () => {
  const { world, land, files } = await repositoryOf(['alice']);
  const moved = `${world.project}-2`;
  renameSync(world.project, moved);
  const { teams, hint } = await (await world.mcpLead({ cwd: moved })).call('team_list');
  expect([teams, hint]).toEqual([[], expect.stringContaining(`"t" in ${world.project}`)]);
  renameSync(moved, world.project);
  await land('alice', 'touch a');
  expect(files()).toContain('a');
});

const writing = (lines) => `printf '%s\\n' ${lines} > shared.txt`;

test.each([
  ['another run of the same plan is not taken for the work', 'Did it another way', '1 2 3 4 x', ['shared.txt']],
  ['nor is one with the very same summary', 'Did it this way', '1 2 3 x y', ['shared.txt']],
  ['a squash that quotes the whole message is, even after a review', 'Did it\nthis way', '1 2 3 4 x', undefined],
])('%s', async (_, summary, lines, conflicts) => {
  const { begin, complete, person, merge, teamBranch } = await repositoryOf(['alice']);
  await begin('alice', writing('1 2 3 4 5'));
  await complete('alice', { summary: 'Did it this way' });
  const message = person(`git log -1 --format=%B ${teamBranch}`).replace('Did it this way', summary);
  person(`${writing(lines)}; git commit -qa --date=2020-01-01T00:00 -m '${message}'`);
  expect((await merge({ dry_run: true })).conflicts).toEqual(conflicts);
});

test('a reviewed squash counts for a task whose lines a later task replaced', async () => {
  const { land, person, merge, teamBranch } = await repositoryOf(['alice']);
  await land('alice', writing('a b c d e'));
  await land('alice', writing('1 2 3 4 5'), { title: 'Second' });
  const message = person(`git log --reverse --format='* %B' main..${teamBranch}`);
  person(`${writing('1 2 3 4 x')}; git commit -qa --date=2020-01-01T00:00 -m 'Feature (#1)' -m '${message}'`);
  const { conflicts, commits = [] } = await merge({ dry_run: true });
  expect([conflicts, commits]).toEqual([undefined, []]);
});
