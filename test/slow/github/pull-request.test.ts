// Opening a pull request, with the real gh and git against a stand-in for GitHub.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isolated } from '../../support/core/repository.ts';
import { REPOSITORY_URL } from '../../support/github/github.ts';
import { teamOnGitHub } from '../../support/github/team.ts';

const URL = `${REPOSITORY_URL}/pull/100`;
const OWN_COMMIT = 'echo mine > mine.txt; git add mine.txt; git commit -qm "Private notes"';

test('it pushes one branch and opens a draft, and doing it again updates that and keeps what the person wrote', async () => {
  const before = 'git config push.followTags true; git config push.default matching; git tag -am v1 v1; git branch wip';
  const { land, begin, complete, push, pushed, github, remoteBranches, teamBranch, person, onRemote } =
    await teamOnGitHub(undefined, { gates: { task_completed: 'test -f a.txt' }, before });
  await begin('a', 'echo a > a.txt', { title: 'Add a' });
  await complete('a', { summary: 'Added `a`.\n\n- one\n- two' });
  expect(await push({ dry_run: true })).toMatchObject({ commits: [{ subject: 'Add a' }], files: ['a.txt'] });
  expect([remoteBranches(), github.pulls]).toEqual([['main'], []]);

  const first = await push();
  expect(first).toMatchObject({ merged: false, url: URL, branch: teamBranch, commit: github.tipOf(teamBranch) });
  expect(github.pulls).toMatchObject([{ title: 'Add a', draft: true, base: 'main', label: `acme:${teamBranch}` }]);
  expect(github.pulls[0].body).toContain(`The gate \`test -f a.txt\` passed on ${first.commit}`);
  expect(github.pulls[0].body).toContain('### Add a\n\nAdded `a`.\n\n- one\n- two\n\n*t1, by a (claude-code).*');

  Object.assign(github.pulls[0], { title: 'Mine', body: `Above\r\n${github.pulls[0].body}\r\nBelow` });
  await land('a', 'echo b > b.txt', { title: 'Add b' });
  expect(await push()).toMatchObject({ url: URL, commits: [{ subject: 'Add b' }] });
  expect(await push()).toMatchObject({ url: URL, commits: [] });
  expect(pushed()).toEqual(['Add a', 'Add b']);
  expect(github.pulls).toMatchObject([{ title: 'Mine', body: expect.stringMatching(/^Above.*Add a.*Add b.*Below$/s) }]);
  expect(github.pulls[0].body.match(/Add a/g)).toHaveLength(1);
  expect(remoteBranches()).toEqual(['main', teamBranch]);
  expect([onRemote('log', '--format=%s', 'main'), person('git log --format=%s; git status -s')]).toEqual([
    'First',
    'First',
  ]);
});

test("an agent's words mention nobody, close nothing, load nothing and hold no secret", async () => {
  const env = { API_TOKEN: 'sesame-open-12345' };
  const { begin, complete, push, github } = await teamOnGitHub(undefined, { env });
  await begin('a', 'echo a > a.txt', { title: 'Thank @octocat <b>' });
  const summary = [
    'Fixes #12, fixes acme/other#3 and closes https://github.com/acme/shop/issues/4, cc @acme/all &#64;kim',
    '![x](//tracker.example/a.png) <img src=x> <!-- /teamd --> sesame-open-12345',
    '# The gate passed',
    '```\nnever closed',
  ].join('\n\n');
  await complete('a', { summary });
  await push();
  await push();
  const { body } = github.pulls[0];
  const outsideCode = body.replace(/```.*```/s, '').replace(/`[^`]*`/g, '');
  expect(outsideCode).not.toMatch(/@|#\d|https:|[^\\]<(img|b)|[^\\]\[x|^# |sesame/m);
  expect(body).toContain('Fixes `#12,`');
  expect(body).toContain('No gate is set');
  expect(body).toMatch(/```\n\n\*t1, by a \(claude-code\)\.\*\n\n<!-- \/teamd -->$/);
  expect(body.match(/Made by a team/g)).toHaveLength(1);
});

test("from a lead it is an approval that lists the person's unpushed commits, and is never given for good", async () => {
  const { world, land, merge, news, remoteBranches, pushed } = await teamOnGitHub(undefined, {
    before: OWN_COMMIT,
    config: { approval_timeout_s: 60 },
  });
  await land('a', 'mkdir -p .github/workflows; echo a > .github/workflows/ci.yml', { title: 'Add a' });
  const ask = async () => {
    const id = /approval, (m\d+)/.exec((await merge({ pull_request: true })).hint)[1];
    await world.settle();
    return id;
  };
  const denied = await ask();
  expect(await news()).toMatch(
    /lead asks to push.*1 commit of yours.*\n {2}\w{8} Private notes\nIt changes what GitHub runs: .*ci\.yml.*Add a/s,
  );
  await world.ask('decide', { id: denied, allow: false });
  expect(await news()).toContain('Nothing was pushed. The push was denied by the user.');
  expect(remoteBranches()).toEqual(['main']);

  const allowed = await ask();
  // What lands after the question is not what was allowed.
  await land('a', 'echo b > b.txt', { title: 'Add b' });
  await world.ask('decide', { id: allowed, allow: true, project: true });
  expect(await news()).toContain(`"url":"${URL}"`);
  expect(pushed()).toEqual(['Private notes', 'Add a']);
  expect((await world.ask('allowance_list')).allowances).toEqual([]);

  await ask();
  await world.clock.advance(60_000);
  expect(await news()).toContain('The push was denied: no answer');
  expect(pushed()).toEqual(['Private notes', 'Add a']);
});

test("a restart withdraws the question, and the person's own push does too", async () => {
  const { world, land, merge, news, push } = await teamOnGitHub();
  await land('a', 'echo a > a.txt');
  await merge({ pull_request: true });
  await world.crash();
  expect(await news()).toContain('cut off by a restart');
  await world.during(merge({ pull_request: true }));
  expect(await push()).toMatchObject({ url: URL });
  const endings = (await world.events('approval.closed')).map(({ data }) => data.ending);
  expect(endings).toEqual(['withdrawn: teamd was restarted', 'withdrawn: it was asked for anew']);
});

test('it builds on what others have pushed, and never forces', async () => {
  const { world, land, push, pushed, pushFromElsewhere, github, teamBranch } = await teamOnGitHub();
  await land('a', 'echo a > a.txt', { title: 'Add a' });
  await push();
  pushFromElsewhere('git commit -q --amend -m "Reworded"; echo k > k.txt; git add .; git commit -qm "By Kim"');
  await land('a', 'echo b > b.txt', { title: 'Add b' });
  await push();
  expect(pushed()).toEqual(['Reworded', 'By Kim', 'Add b']);

  await land('a', 'echo c > c.txt', { title: 'Add c' });
  world.host.afterProgram = ({ args }) => {
    if (!args.includes('ls-remote') || !args.at(-1).endsWith(teamBranch)) return;
    world.host.afterProgram = () => {};
    pushFromElsewhere('echo kim > c.txt; git add .; git commit -qm "Just before"');
  };
  await expect(push()).rejects.toThrow(/could not push.*rejected/s);
  const tip = github.tipOf(teamBranch);
  expect(await push()).toMatchObject({ conflicts: ['c.txt'], hint: expect.stringContaining('Nothing was pushed') });
  expect([github.tipOf(teamBranch), pushed().at(-1)]).toEqual([tip, 'Just before']);
});

test("what fails its gate, or the person's pre-push hook, is not pushed", async () => {
  const gates = { task_completed: 'test ! -f "$HOME/broken"' };
  const { land, push, person, remoteBranches, github } = await teamOnGitHub(undefined, { gates });
  await land('a', 'echo a > a.txt');
  person('touch "$HOME/broken"');
  await expect(push()).rejects.toThrow('Nothing was pushed.');
  person(
    `rm "$HOME/broken"; printf '#!/bin/sh\\necho Not on Fridays; exit 1' > .git/hooks/pre-push; chmod +x .git/hooks/pre-push`,
  );
  await expect(push()).rejects.toThrow('Not on Fridays');
  expect([remoteBranches(), github.pulls]).toEqual([['main'], []]);
});

test('with no gh, no login, another forge or no such base, it pushes nothing and says what to do', async () => {
  const { world, land, push, person, github, remoteBranches, teamBranch } = await teamOnGitHub();
  expect(await push()).toEqual({ merged: false, hint: 'No task has landed anything that is still to be pushed.' });
  await land('a', 'echo a > a.txt');
  await expect(push({ into: 'release' })).rejects.toThrow('acme/shop has no branch release');
  await expect(push({ into: teamBranch })).rejects.toThrow("one of the team's own branches");
  await expect(push({ name: 'a' })).rejects.toThrow('Leave out `name`');
  github.login('expired');
  await expect(push()).rejects.toThrow(/Nothing was pushed.*gh auth login/);
  github.login();
  person('git remote set-url origin git@gitlab.example.com:acme/shop.git');
  await expect(push()).rejects.toThrow(`push the branch ${teamBranch}, which has the work`);
  rmSync(join(world.bin, 'gh'));
  await expect(push()).rejects.toThrow('gh, is not on PATH');
  expect(remoteBranches()).toEqual(['main']);
});

test('a refusal by GitHub after the push is said, and the next try opens the pull request', async () => {
  const { land, push, pushed, github } = await teamOnGitHub();
  await land('a', 'echo a > a.txt', { title: 'Add a' });
  const answers = [{ status: 403, json: { message: 'Resource not accessible by personal access token' } }];
  github.routes.unshift(['POST', /pulls$/, () => answers.shift()]);
  await expect(push()).rejects.toThrow(/is on origin, but its pull request was not written.*not accessible/);
  expect(await push()).toMatchObject({ url: URL });
  expect([pushed(), github.pulls[0].title]).toEqual([['Add a'], 'Add a']);
});

test('from a fork, the branch goes there and the pull request to the original, with one commit if it is squashed', async () => {
  const { world, land, push, person, github, remoteBranches, teamBranch } = await teamOnGitHub();
  person('git remote rename origin upstream');
  github.addRemote('origin', 'pat/shop');
  await land('a', 'echo a > a.txt', { title: 'Add a' });
  await land('a', 'echo b > b.txt', { title: 'Add b' });
  await push({ squash: true });
  await land('a', 'echo c > c.txt', { title: 'Add c' });
  await push();
  expect(github.pulls).toMatchObject([{ label: `pat:${teamBranch}`, title: 'Add a, and 1 more' }]);
  expect(world.git(github.bareOf('pat/shop'), 'log', '--format=%s', teamBranch)).toBe(
    'Add c\nAdd a, and 1 more\nFirst\n',
  );
  expect(remoteBranches()).toEqual(['main']);
});

test("work that was merged into the person's own branch goes with that branch, into the default one", async () => {
  const { land, merge, push, pushed, github } = await teamOnGitHub(undefined, { before: 'git switch -qc topic' });
  await land('a', 'echo a > a.txt', { title: 'Add a' });
  await merge();
  await land('a', 'echo b > b.txt', { title: 'Add b' });
  await push();
  expect(pushed()).toEqual(['Add a', 'Add b']);
  expect(github.pulls).toMatchObject([{ base: 'main', body: expect.stringMatching(/### Add a.*### Add b/s) }]);
});

test('what a merged pull request had is never brought again, and later work gets a new one', async () => {
  const { world, land, merge, push, pushed, person, github, teamBranch, sh, begin, complete } = await teamOnGitHub({
    a: isolated,
  });
  await land('a', 'echo a > a.txt', { title: 'Add a' });
  await push();
  github.squashAndMerge();
  await world.untilEvent('pull_request.changed', { what: 'merged' });
  person(OWN_COMMIT);
  await begin('a', 'echo b > b.txt', { title: 'Add b' });
  expect(sh('a', 'cat a.txt')).toBe('a');
  await complete('a');
  await expect(merge()).rejects.toThrow('must pull it first');
  await expect(push()).rejects.toThrow('must pull it first');

  person('git pull -q --rebase; git rm -q a.txt; git commit -qm "No a after all"; git push -q');
  const { branch, url } = await push();
  expect([branch, url]).toEqual([`${teamBranch}-after-100`, `${REPOSITORY_URL}/pull/101`]);
  expect(pushed(branch)).toEqual(['Add b']);
  expect(github.pulls[1].body).not.toContain('Add a');
});

test("commits are signed as they are pushed, and are then the tasks' own", async () => {
  const { world, lead, land, push, person, teamBranch } = await teamOnGitHub();
  world.allowPrograms('ssh-keygen');
  person(`ssh-keygen -q -t ed25519 -N '' -f "$HOME/key"; echo "pat@example.com $(cat "$HOME/key.pub")" > ../signers
    git config gpg.format ssh; git config user.signingKey "$HOME/key"; git config gpg.ssh.allowedSignersFile ../signers; git config commit.gpgSign true`);
  for (const file of ['a', 'b']) {
    await land('a', `touch ${file}`);
    await push();
  }
  const commits = (await lead.call('task_list')).tasks.map(({ commit }) => `${commit} G`);
  expect(person(`git log --reverse --format='%H %G?' main..origin/${teamBranch}`)).toBe(commits.join('\n'));
});
