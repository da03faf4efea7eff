import { expect, test } from 'vitest';
import { heldGates, repositoryOf } from '../../support/core/repository.ts';

async function twoLanded(options = {}) {
  const team = await repositoryOf(['alice'], options);
  await team.land('alice', 'touch a', { title: 'Add a' });
  await team.land('alice', 'echo alice > shared.txt', { title: 'Change shared' });
  const state = () => team.person('git symbolic-ref HEAD; git rev-parse HEAD; git status --porcelain; cat shared.txt');
  return { ...team, state };
}

test('a dry run tells the branch, the commits and the files that the merge then brings, and nothing is left behind', async () => {
  const { world, lead, merge, state, person } = await twoLanded();
  const before = state();
  const planned = await merge({ dry_run: true });
  expect(planned).toMatchObject({
    merged: false,
    branch: 'main',
    commits: [{ subject: 'Add a' }, { subject: 'Change shared' }],
    files: ['a', 'shared.txt'],
  });
  expect(state()).toBe(before);
  expect(await merge()).toEqual({ ...planned, merged: true, commit: person('git rev-parse main') });
  expect(await merge()).toMatchObject({ merged: false, hint: expect.stringContaining('nothing new to bring to main') });
  expect((await lead.call('team_delete', { name: 't' })).kept).toBeUndefined();
  expect(
    person(`git branch --list; git fsck; ls '${world.paths.repositories}' '${world.paths.workspaces}' | grep -v :`),
  ).toBe('* main');
});

test('on another branch than the team began on, the merge is refused, and `into` brings only its own commits', async () => {
  const { merge, person, state, files, land } = await twoLanded({
    before: 'git switch -qc feature; touch unfinished; git add -A; git commit -qm Unfinished',
  });
  person('git switch -q main; echo draft > draft');
  const before = state();
  await expect(merge()).rejects.toThrow(/began on the branch feature, and the user is now on main.*`into`/);
  for (const into of ['-x', 'a..b', 'HEAD'])
    await expect(merge({ into })).rejects.toThrow(/cannot be the name of a branch/);
  expect(await merge({ into: 'review/one' })).toMatchObject({ merged: true, branch: 'review/one' });
  expect([state(), files('review/one')]).toEqual([before, ['a', 'shared.txt', 'unfinished']]);
  await land('alice', 'touch b');
  expect((await merge({ into: 'review/one' })).files).toEqual(['b']);
  await merge({ into: 'main' });
  expect(person('ls')).toBe('a\nb\ndraft\nshared.txt');
  expect((await merge({ into: 'feature' })).commits).toHaveLength(3);
  person('git branch old main~3');
  expect((await merge({ into: 'old' })).hint).toContain('merged into feature are not brought again');
});

test('squash makes one commit with all the summaries and trailers, and it is not merged again', async () => {
  const { merge, person, land } = await twoLanded();
  expect((await merge({ squash: true })).commits).toMatchObject([{ subject: 'Add a, and 1 more' }]);
  expect(person('git log -1 --format=%b')).toBe(
    '* Add a\n\nDone\n\n* Change shared\n\nDone\n\nTeamd-Task: t1\nTeamd-Worker: alice (claude-code)\nTeamd-Task: t2',
  );
  await land('alice', 'touch b');
  expect((await merge()).files).toEqual(['b']);
});

test('the checkout stays as it was when anything is in the way, and the error names the fix', async () => {
  const { world, merge, person, state } = await twoLanded();
  const refused = async (script, told, undo) => {
    person(script);
    const before = state();
    await expect(world.during(merge())).rejects.toThrow(told);
    expect(state()).toBe(before);
    person(undo);
  };
  await refused('echo mine > shared.txt', /uncommitted changes in: "shared.txt"/, 'git checkout -q .');
  await refused('echo a > .git/info/exclude; echo mine > a', /would be overwritten/, 'rm a');
  await refused('touch .git/index.lock', /locked by the file .*index.lock.*delete that file/, 'rm .git/index.lock');
  await refused('git bisect start', /A bisect is under way/, 'git bisect reset');
  await refused(
    'git config commit.gpgSign true',
    /set to sign commits.*and could not/,
    'git config commit.gpgSign false',
  );
  expect((await merge()).merged).toBe(true);
});

test('exactly what is delivered is gated, and a branch that moves meanwhile is not overwritten', async () => {
  const { world, merge, person, subjects } = await twoLanded();
  world.configure({ gates: { task_completed: 'gate' } });
  const gates = heldGates(world);
  const refused = expect(merge()).rejects.toThrow(/moved while the gate ran/);
  await world.settle();
  person('touch mine; git add -A; git commit -qm Mine');
  await gates.runs[0].finish();
  await refused;
  const merging = merge();
  await world.settle();
  const gated = world.git(gates.runs[1].cwd, 'rev-parse', 'HEAD').trim();
  await gates.runs[1].finish();
  expect([(await merging).commit, subjects('main')]).toEqual([gated, ['First', 'Mine', 'Add a', 'Change shared']]);
});

test("`name` also brings that worker's files, once", async () => {
  const { merge, sh, files, begin, news } = await twoLanded();
  sh('alice', 'touch loose .env');
  expect(await merge({ name: 'alice' })).toMatchObject({
    files: ['a', 'loose', 'shared.txt'],
    hint: expect.stringContaining('Held back: ".env".'),
  });
  // Now the held-back file is the only change.
  expect(await merge({ name: 'alice' })).toMatchObject({
    merged: false,
    hint: expect.stringContaining('Held back: ".env".'),
  });
  expect(files('main')).toEqual(['a', 'loose', 'shared.txt']);
  await begin('alice');
  expect(await news()).not.toContain('"branch"');
});

test('a merge that a crash cuts off after the branch has moved is not made twice', async () => {
  const { world, merge, subjects, news } = await twoLanded();
  world.host.afterProgram = ({ args }) => {
    if (!args.includes('--ff-only')) return;
    world.host.afterProgram = () => {};
    void world.crash();
  };
  expect((await merge({ squash: true })).hint).toContain('nothing new to bring to main');
  expect([subjects('main'), await news()]).toEqual([
    ['First', 'Add a, and 1 more'],
    expect.stringContaining('cut off by a restart'),
  ]);
});
