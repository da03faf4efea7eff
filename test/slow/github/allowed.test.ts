// A push that the person has allowed beforehand, as with `up --pull-request`.
import { expect, test } from 'vitest';
import { MINUTES, PULL, playedOnGitHub } from '../../support/github/by-hand.ts';

const commit = (name) => `echo ${name} > ${name}.txt; git add ${name}.txt; git commit -qm ${name}`;

test('it is pushed once all is done, with only those commits of the person that they were shown and still have', async () => {
  const before = `${commit('shown')}; ${commit('dropped')}`;
  const { world, create, work, allow, end, pushed, person, github } = await playedOnGitHub({ before });
  const plan = await world.ask('pull_request_plan');
  expect(plan).toMatchObject({ base: 'main', own_commits: [{ subject: 'shown' }, { subject: 'dropped' }] });
  await create({ title: 'Add a' }, { title: 'Add b' });
  await allow();
  await work('echo a > a.txt');
  person(`git reset -q --hard HEAD~; ${commit('later')}`);
  await world.clock.advance(MINUTES);
  expect(github.pulls).toEqual([]);
  await work('echo b > b.txt');
  expect(await end()).toMatchObject({ state: 'done', text: expect.stringContaining(`${PULL} have passed`) });
  expect(pushed()).toEqual(['shown', 'Add a', 'Add b']);
});

test("work that needs the person's later commits waits for them", async () => {
  const { allow, add, end, person, push, pushed, remoteBranches } = await playedOnGitHub();
  await allow();
  person(commit('a'));
  await add('Change a', 'echo more >> a.txt');
  expect(await end()).toMatchObject({ state: 'needs_person', text: expect.stringContaining('could not be pushed') });
  expect(remoteBranches()).toEqual(['main']);
  await push();
  expect([(await end()).state, pushed()]).toEqual(['done', ['a', 'Change a']]);
});

test('a team that is stuck pushes what it has, says what is missing, and is still stuck', async () => {
  const { create, work, allow, end, github } = await playedOnGitHub();
  await create({ title: 'Add a' }, { title: 'Too hard' });
  await allow();
  await work('echo a > a.txt');
  await work('true', 'requeue');
  expect(await end()).toMatchObject({ state: 'stuck', text: expect.stringContaining(PULL) });
  expect(github.pulls[0].body).toContain('## Not done yet\n\n- t2: Too hard');
});

test('nothing is pushed while the person has stopped the team, and no change is no success', async () => {
  const { world, add, allow, end, github } = await playedOnGitHub();
  await allow();
  await add('Look around', 'true');
  expect(await end()).toMatchObject({ state: 'stuck', text: expect.stringContaining('No pull request was opened') });
  await add('Add a', 'echo a > a.txt');
  await world.ask('team_stop', {});
  await world.clock.advance(2 * MINUTES);
  expect(github.pulls).toEqual([]);
});

test.each([
  ['the push', ({ args }) => args.includes('push')],
  ['the pull request was made', ({ args }) => args.includes('POST')],
])('a daemon that is killed after %s leaves one pull request, with each commit once', async (_, isTheMoment) => {
  const { world, add, allow, end, github, pushed } = await playedOnGitHub();
  await allow();
  world.host.afterProgram = (command) => {
    if (!isTheMoment(command)) return;
    world.host.afterProgram = () => {};
    void world.crash();
  };
  await add('Add a', 'echo a > a.txt');
  expect(await end()).toMatchObject({ state: 'done', text: expect.stringContaining('have passed') });
  expect([world.daemonsStarted, pushed(), github.pulls.map(({ title }) => title)]).toEqual([2, ['Add a'], ['Add a']]);
});
