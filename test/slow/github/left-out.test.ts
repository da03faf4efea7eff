// Landed work is in the pull request, or the person is told that it is not.
import { expect, test } from 'vitest';
import { MINUTES, playedOnGitHub } from '../../support/github/by-hand.ts';

const saying = (state, words) => ({ state, text: expect.stringContaining(words) });

async function passed() {
  const team = await playedOnGitHub();
  await team.allow();
  await team.add('Add a', 'echo a > a.txt');
  await team.end();
  return team;
}

test("work that was merged into the person's branch is pushed too, without their later commits", async () => {
  const { create, work, allow, end, merge, person, pushed } = await playedOnGitHub();
  await allow();
  person('git commit -q --allow-empty -m "Private notes"');
  await create({ title: 'Add a' }, { title: 'Add b' });
  await work('echo a > a.txt');
  await merge();
  await work('echo b > b.txt');
  expect([(await end()).state, pushed()]).toEqual(['done', ['Add a', 'Add b']]);
});

test("work that was merged into the person's branch also goes to a pull request that is open", async () => {
  const { create, work, end, merge, pushed, github } = await passed();
  await create({ title: 'Add b' }, { title: 'Look around' });
  await work('echo b > b.txt');
  await merge();
  await work('true');
  expect([(await end()).state, pushed()]).toEqual(['done', ['Add a', 'Add b']]);
  expect(github.pulls[0].body).toMatch(/Add a.*Add b/s);
});

test('work that a pause or the end of the team keeps from being pushed is no success', async () => {
  const { world, create, work, end, pushed, lead } = await passed();
  const { id, name } = (await world.ask('team_list')).teams[0];
  await create({ title: 'Add b' }, { title: 'Dropped', assignee: 'lead' });
  await work('echo b > b.txt');
  await world.ask('worker_pause', { name: 'a' });
  await lead.call('task_update', { id: 't3', action: 'cancel' });
  expect(await end()).toMatchObject(saying('needs_person', 'paused'));
  await world.during(world.ask('team_delete', { name }));
  expect(await world.ask('standing', { team: id })).toMatchObject(saying('stuck', 'ended before'));
  expect(pushed()).toEqual(['Add a']);
});

test('work that misses a pull request, since that is merged as its gate runs, is not pushed to it and is no success', async () => {
  const { world, add, end, github, teamBranch } = await passed();
  const tip = github.tipOf(teamBranch);
  world.host.afterProgram = ({ args }) => {
    if (!args.includes('ls-remote') || !args.at(-1).endsWith(teamBranch)) return;
    world.host.afterProgram = () => {};
    github.squashAndMerge();
  };
  await add('Add b', 'echo b > b.txt');
  expect(await end()).toMatchObject(saying('needs_person', 'was merged without'));
  expect(github.tipOf(teamBranch)).toBe(tip);
});

test('a pull request that was closed, reopened and merged is not brought again', async () => {
  const { world, add, push, end, github, person, pushed } = await passed();
  github.pulls[0].state = 'closed';
  await world.clock.advance(2 * MINUTES);
  github.squashAndMerge();
  await add('Add b', 'echo b > b.txt');
  await expect(push()).rejects.toThrow('must pull it first');
  person('git pull -q');
  expect(pushed((await push()).branch)).toEqual(['Add b']);
  expect(await end()).toMatchObject(saying('done', 'pull/101'));
});

test("a commit of the person's on the team's branch is not pushed unasked, and a lead's request lists it as theirs", async () => {
  const { world, add, end, person, teamBranch, pushed, merge, news } = await passed();
  person(`git switch -q '${teamBranch}'; touch mine; git add mine; git commit -qm "Private notes"; git switch -q main`);
  await add('Add b', 'echo b > b.txt');
  expect(await end()).toMatchObject(saying('needs_person', 'Private notes'));
  expect(pushed()).toEqual(['Add a']);
  await news();
  await world.during(merge({ pull_request: true }));
  expect(await news()).toMatch(/1 commit of yours.*\n {2}\w{8} Private notes.*The team's 1 commit/s);
});
