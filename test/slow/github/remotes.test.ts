// Remotes as people have them.
import { expect, test } from 'vitest';
import { SERVER } from '../../support/github/server.ts';
import { teamOnGitHub } from '../../support/github/team.ts';

test('nothing goes to an `origin` that is no fork of the repository', async () => {
  const { world, land, push, person, github, pushed } = await teamOnGitHub();
  person('git remote rename origin upstream');
  github.addRemote('origin', 'public/template');
  await land('a', 'echo a > a.txt', { title: 'Add a' });
  await push().catch(() => {});
  expect(world.git(github.bareOf('public/template'), 'for-each-ref')).toBe('');
  expect(pushed()).toEqual(['Add a']);
});

test('a remote that is written in short and pushes to a fork is read where it pushes', async () => {
  const { world, land, push, person, github, teamBranch } = await teamOnGitHub();
  github.addRemote('fork', 'pat/shop');
  person(`git remote remove fork; git remote set-url origin work:shop.git
    git config url.git@${SERVER}:acme/.insteadOf work:; git config url.git@${SERVER}:pat/.pushInsteadOf work:`);
  await land('a', 'echo a > a.txt', { title: 'Add a' });
  await push();
  await land('a', 'echo b > b.txt', { title: 'Add b' });
  expect(await push()).toMatchObject({ commits: [{ subject: 'Add b' }] });
  expect(github.pulls).toMatchObject([{ label: `pat:${teamBranch}` }]);
  expect(world.git(github.bareOf('pat/shop'), 'log', '--format=%s', teamBranch)).toBe('Add b\nAdd a\nFirst\n');
});

test('a shallow clone of one branch, on no branch, gets its pull request although the base has moved on', async () => {
  const before = `git commit -q --allow-empty -m Second; git push -q; git fetch -q --depth=1
    git remote set-branches origin main; git switch -q --detach`;
  const { land, push, pushed, pushFromElsewhere } = await teamOnGitHub(undefined, { before });
  pushFromElsewhere('touch k; git add k; git commit -qm "By Kim"', 'main');
  for (const name of ['a', 'b']) {
    await land('a', `touch ${name}`, { title: `Add ${name}` });
    expect((await push()).hint).not.toContain("of the user's");
  }
  expect(pushed()).toEqual(['Add a', 'Add b']);
});
