// The operations behind the Land view.
import { expect, test } from 'vitest';
import { heldGates, isolated, repositoryOf } from '../../support/core/repository.ts';
import { teamOnGitHub } from '../../support/github/team.ts';

function landView({ world }) {
  const preview = (args = {}) => world.during(world.ask('merge_preview', args));
  const delivery = async () => (await world.ask('land')).delivery;
  const start = async ({ seen, into, push }, args = {}) => {
    await world.ask('merge_start', { seen, into, pull_request: Boolean(push), ...args });
    await world.settle();
  };
  return { preview, delivery, start };
}

const EVERYTHING_IN_GIT = 'git for-each-ref; git count-objects -v; git status --porcelain; git hash-object .git/index';

test('a preview runs no gate and changes nothing of the person, even with a commit of theirs on the team branch', async () => {
  const team = await repositoryOf(['ann'], { gates: { task_completed: 'echo ran >> "$HOME/runs"' } });
  const { world, land, person, teamBranch, noted } = team;
  await land('ann', 'echo a > a.txt');
  person(`git switch -q '${teamBranch}'; touch own; git add own; git commit -qm Own; git switch -q main`);
  person('touch newer; git add newer; git commit -qm Newer');
  const before = [person(EVERYTHING_IN_GIT), noted('runs')];
  const { plan } = await landView(team).preview();
  await world.settle();
  expect(plan).toMatchObject({ into: 'main', place: 'checked_out', commits: [{ subject: 'Task of ann' }] });
  expect([person(EVERYTHING_IN_GIT), noted('runs')]).toEqual(before);
  expect(await world.ask('land')).toMatchObject({ queue: [], landed: [{ id: 't1', can_revert: true }] });
});

test('only what was previewed is merged, and a commit that is applied anew still counts as the same', async () => {
  const team = await repositoryOf(['ann']);
  const { world, land, person, files } = team;
  const { preview, start, delivery } = landView(team);
  await land('ann', 'echo a > a.txt');
  for (const change of [() => land('ann', 'echo b > b.txt'), () => person('touch c; git add c; git commit -qm C')]) {
    const { plan } = await preview();
    await change();
    await start(plan);
    expect(await delivery()).toMatchObject({ outcome: 'failed', text: expect.stringContaining('since the preview') });
    expect(files('main')).not.toContain('a.txt');
  }
  const { plan } = await preview();
  await team.begin('ann');
  await start(plan);
  expect(await delivery()).toMatchObject({ outcome: 'done', title: 'Merged into main' });
  expect(files('main')).toEqual(['a.txt', 'b.txt', 'c', 'shared.txt']);
  expect((await world.ask('land')).landed).toEqual([]);
});

test('the preview names what is in the way, and asks for a branch where there is no target', async () => {
  const team = await repositoryOf(['ann']);
  const { land, person, files } = team;
  const { preview, start } = landView(team);
  await land('ann', 'echo a > shared.txt; echo b > b.log');
  person('echo mine > shared.txt; echo mine > b.log; echo "*.log" > .git/info/exclude');
  expect((await preview()).plan.in_the_way).toEqual(['shared.txt', 'b.log']);
  person('git switch -qc other');
  expect(await preview()).toMatchObject({ plan: { place: 'elsewhere', in_the_way: [] }, current_branch: 'other' });
  person('git branch -qD main');
  expect(await preview()).toEqual({ current_branch: 'other' });
  expect((await preview({ into: 'a b' })).obstacle).toBe('"a b" cannot be the name of a branch. Pick another branch.');
  const { plan } = await preview({ into: 'fresh' });
  expect(plan.place).toBe('new_branch');
  await start(plan);
  expect(files('fresh')).toContain('b.log');
});

test('a merge that fails its gate or is cut off by a crash says so, and no second one starts beside it', async () => {
  const team = await repositoryOf(['ann']);
  const { world, land, files } = team;
  const { preview, start, delivery } = landView(team);
  await land('ann', 'echo a > a.txt');
  world.configure({ gates: { task_completed: 'gate' } });
  const gates = heldGates(world);
  const { plan } = await preview();
  await start(plan);
  expect(await delivery()).toMatchObject({ outcome: 'running', title: 'Merging into main' });
  expect((await world.ask('live_gates')).gates).toMatchObject([{ gate: 'task_completed', for_delivery: true }]);
  expect(await preview()).toEqual({ is_busy: true });
  await expect(start(plan)).rejects.toThrow('under way already');
  await gates.open()[0].finish(false);
  expect(await delivery()).toMatchObject({
    outcome: 'failed',
    text: expect.stringMatching(/^Nothing was.*it is bad/s),
  });
  expect((await world.ask('chat')).messages.at(-1).text).toContain('The merge failed');

  await start(plan);
  await world.crash();
  await world.settle();
  expect(await delivery()).toMatchObject({ outcome: 'failed', title: 'Merging into main was cut off' });
  expect(files('main')).toEqual(['shared.txt']);
});

test("a daemon that lacks the team's environment offers no merge, and says how to give it one", async () => {
  const team = await repositoryOf(['ann']);
  const { world, land, lead } = team;
  await land('ann', 'echo a > a.txt');
  const [{ id }] = (await world.ask('overview')).teams;
  const { seen } = (await landView(team).preview()).plan;
  await lead.close();
  await world.crash();
  const fromPage = (name, args = {}) => world.ask(name, { team: id, ...args }, { cwd: world.scratch });
  expect((await fromPage('merge_preview')).obstacle).toContain('teamd status');
  await expect(fromPage('merge_start', { seen })).rejects.toThrow('teamd status');
  await world.status();
  expect((await fromPage('merge_preview')).plan.seen).toBe(seen);
});

test('a push is bound to where it goes, and one with no pull request is a failure', async () => {
  const team = await teamOnGitHub({ a: isolated }, { before: 'git commit -q --allow-empty -m Private' });
  const { world, land, person, github, remoteBranches, teamBranch } = team;
  const { preview, start, delivery } = landView(team);
  await land('a', 'echo a > a.txt');
  const { plan } = await preview({ pull_request: true });
  expect(plan.push).toMatchObject({ remote: 'origin', head: teamBranch, own_commits: [{ subject: 'Private' }] });
  const [address] = plan.push.addresses;
  person(`for url in '${address}' '${address}/'; do git config --add remote.origin.pushurl "$url"; done`);
  await start(plan, {});
  await world.until('its end', async () => (await delivery()).outcome !== 'running');
  expect([(await delivery()).text, remoteBranches()]).toEqual([expect.stringContaining('since the preview'), ['main']]);

  person('git config --unset-all remote.origin.pushurl');
  github.routes.unshift(['POST', /\/pulls$/, () => ({ status: 422, json: { message: 'No drafts here' } })]);
  await start(plan);
  await world.until('its end', async () => (await delivery()).outcome !== 'running');
  expect(await delivery()).toMatchObject({ outcome: 'failed', text: expect.stringMatching(/is on origin.*No drafts/) });
  expect(await world.ask('land')).not.toHaveProperty('pull_request');
});
