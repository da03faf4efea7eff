// `up --pull-request` and `merge --pull-request`, through the built programs.
import { expect, test } from 'vitest';
import { standInForGitHub } from '../../support/github/github.ts';
import { addPullRequests } from '../../support/github/pulls.ts';
import { script, testWorld } from '../../support/test-world.ts';
import { until } from '../../support/until.ts';

async function shop() {
  const world = testWorld();
  const github = addPullRequests(world, await standInForGitHub(world));
  world.git(world.project, 'commit', '--allow-empty', '-m', 'Begin');
  world.git(world.project, 'branch', '-M', 'main');
  world.git(world.project, 'push', 'origin', 'main');
  world.write(`${world.project}/.teamd/teams/solo.yaml`, 'members: {ann: {isolation: worktree}}');
  return { world, github };
}

test('up starts nothing if the push could not be made, and else names the commits that will go with it', async () => {
  const { world, github } = await shop();
  const up = (template, ...more) => world.teamd('up', template, '--pull-request', '--goal', 'Do it', ...more);
  expect(await up('review')).toMatchObject({ status: 1, stderr: expect.stringContaining('has a workspace') });
  github.login('expired');
  expect(await up('solo')).toMatchObject({ status: 1, stderr: expect.stringContaining('gh auth login') });
  github.login();
  world.git(world.project, 'commit', '--allow-empty', '-m', 'Private notes');
  expect((await up('solo', '--dry-run')).stdout).toMatch(/into main of acme\/shop.*1 commit of yours.*Private notes/s);
  expect((await world.ask('team_list')).teams).toEqual([]);
});

test('the pull request closes the issue that a task was made of, until that task is reverted', async () => {
  const { world, github } = await shop();
  github.addIssue({ title: 'Add a' });
  await world.teamd('up', 'solo', '--issues', '1');
  expect(await world.teamd('merge', '--pull-request')).toMatchObject({ status: 1 });
  await until('the task', () => world.mailOf('ann').length > 0);
  const steps = script({ write: 'a.txt', text: 'a' }, { complete: 'Added', id: 't1' });
  await world.ask('send_message', { text: `@ann ${steps}` });
  await world.untilEvent('task.changed', { id: 't1', what: 'completed' });
  expect(await world.teamd('merge', '--pull-request')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Pushed 1 commit to teamd\/.*Add a\n.*\/pull\/100\n/s),
  });
  expect(github.pulls[0].body).toContain('- Closes acme/shop#1');

  await world.ask('task_update', { id: 't1', action: 'revert' });
  await world.untilEvent('task.changed', { id: 't2', what: 'completed' });
  await world.teamd('merge', '--pull-request');
  expect(github.pulls[0].body).toContain('### Revert');
  expect(github.pulls[0].body).not.toContain('Closes');
});
