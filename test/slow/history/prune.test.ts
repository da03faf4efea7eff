import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { repositoryOf } from '../../support/core/repository.ts';
import { shellOf } from '../../support/members.ts';
import { script, testWorld } from '../../support/test-world.ts';

/** A team that has landed two tasks, and has ended with a third half done. */
async function endedTeam(ending = {}) {
  const team = await repositoryOf(['ann']);
  const { world, lead, land, begin, person } = team;
  await land('ann', 'echo a > a.txt');
  await land('ann', 'echo b > b.txt');
  await begin('ann', 'echo half > half.txt; echo x > .env');
  const list = async (scope = {}, from = {}) => (await world.ask('prune_list', scope, from)).leftovers;
  expect(await list()).toEqual([]);
  await lead.call('team_delete', { name: 't', ...ending });
  const own = async () => (await list()).find(({ name }) => name === team.teamBranch);
  const branches = () => person(`git for-each-ref --format='%(refname:short)' refs/heads/teamd`).match(/.+/g) ?? [];
  return { ...team, list, own, branches };
}

test('what an ended team left is unmerged until the person has it, however they took it', async () => {
  const { world, person, teamBranch, list, own, branches } = await endedTeam();
  const unmerged = (await list()).filter(({ state }) => state === 'unmerged');
  expect(unmerged.map(({ kind }) => kind)).toEqual(['branch', 'branch', 'folder']);
  expect(await own()).toMatchObject({ team: 't', why: '2 commits that no branch of yours has' });
  const after = async (script) => {
    person(`git reset -q --hard $(git rev-list --max-parents=0 main); ${script}`);
    return (await own()).state;
  };
  const diverge = 'touch mine; git add mine; git commit -qm Mine';
  expect(await after(`git update-ref refs/remotes/origin/${teamBranch} ${teamBranch}`)).toBe('unmerged');
  expect(await after(`${diverge}; git cherry-pick ${teamBranch}~`)).toBe('unmerged');
  const redo = (file, like) =>
    `echo other > ${file}; git add ${file}; git commit -q -C ${like} --date 2020-01-01T00:00Z`;
  expect(await after(`${redo('a.txt', `${teamBranch}~`)}; ${redo('b.txt', teamBranch)}`)).toBe('unmerged');
  expect(await after(`git merge -q ${teamBranch}`)).toBe('spare');
  expect(await after(`${diverge}; git cherry-pick main..${teamBranch}`)).toBe('spare');
  const squash = `git merge -q --squash ${teamBranch}; git commit -qm 'All of it'`;
  expect(await after(`${diverge}; ${squash}; echo more >> a.txt; git commit -qam Later`)).toBe('spare');

  const { removed, failed } = await world.ask('prune', { leftovers: await list() });
  expect([removed.length >= 3, failed, branches(), await list()]).toEqual([true, [], [], []]);
  expect(readdirSync(world.paths.kept)).toEqual([]);
  person(
    `git reflog expire --expire=now --all; git update-ref -d refs/remotes/origin/${teamBranch}; git gc -q --prune=now`,
  );
  expect((await world.ask('report')).teams[0].unmerged).toEqual({ tasks: [], kept: [] });
});

test("a branch that is checked out, has the person's commits or has changed since it was listed stays", async () => {
  const { world, person, teamBranch, list, own, branches } = await endedTeam();
  const listed = await own();
  const refusal = async (asked = listed) => (await world.ask('prune', { leftovers: [asked] })).failed[0]?.why;
  person(`git branch teamd/mine; git checkout -q ${teamBranch}`);
  expect(await refusal()).toContain('it is checked out');
  person('touch mine; git add mine; git commit -qm Mine; git checkout -q main');
  expect(await refusal({ ...(await own()), state: 'spare' })).toContain('not as teamd made them');
  const amend = 'echo mine >> b.txt; git commit -qa --amend --no-edit';
  person(`git checkout -q -B ${teamBranch} ${listed.commit}; ${amend}; git checkout -q main`);
  expect((await own()).state).toBe('yours');
  person(`git branch -f ${teamBranch} ${listed.commit}~`);
  expect(await refusal()).toContain('changed since it was listed');
  expect(await refusal({ ...(await own()), state: 'spare' })).toContain('changed since it was listed');
  expect(await refusal({ ...listed, name: 'main' })).toContain('no longer among');
  expect(await refusal({ kind: 'folder', name: world.project, state: 'spare', why: '' })).toContain('no longer among');
  expect(branches()).toEqual(expect.arrayContaining([teamBranch, 'teamd/mine']));
  expect((await list()).map(({ name }) => name)).not.toContain('teamd/mine');
});

test('nothing of an active team is listed, and nothing of another project without all', async () => {
  const { world, lead, list } = await endedTeam();
  const before = await list();
  await lead.call('team_create', { name: 't' });
  await lead.call('worker_add', { name: 'ann', isolation: 'worktree' });
  expect(await list()).toEqual(before);
  expect(await list({ team: 't' })).toEqual(before);
  const elsewhere = { cwd: join(world.root, 'other') };
  mkdirSync(elsewhere.cwd);
  expect(await list({}, elsewhere)).toEqual([]);
  expect((await world.ask('prune', { leftovers: before }, elsewhere)).removed).toEqual([]);
  expect(await list({ all: true }, elsewhere)).toEqual(before);
  await lead.call('team_create', { name: 'u' });
  await expect(list({ team: 'u' })).rejects.toThrow('is active');
});

test("an erased team's branches are found, and its folders with all", async () => {
  const { world, list, own } = await endedTeam({ permanent: true });
  world.write(join(world.paths.repositories, 't0123456789/team.git/HEAD'), 'left by a store that was lost');
  expect(await own()).toMatchObject({ state: 'unmerged' });
  expect((await world.ask('prune_list')).notes).toEqual([expect.stringContaining('2 folders, which --all lists')]);
  const folders = (await list({ all: true })).filter(({ kind, state }) => kind === 'folder' && state === 'unmerged');
  expect((await world.ask('prune', { all: true, leftovers: folders })).removed).toHaveLength(2);
  expect(folders.filter(({ name }) => existsSync(name))).toEqual([]);
});

test('the command removes nothing with no terminal, no unmerged work with --yes, and asks about each piece', async () => {
  const { world, run } = shellOf(testWorld());
  world.git(world.project, 'commit', '--allow-empty', '-m', 'Begin');
  expect(await run('prune')).toBe('Ended teams have left nothing.\n');
  const branches = [];
  for (const name of ['a', 'b', 'c', 'd']) {
    await world.ask('team_create', { name });
    await world.ask('worker_add', { name: 'ann', isolation: 'worktree' });
    await world.ask('task_create', { title: name, body: script({ write: name, text: name }, { complete: 'done' }) });
    await world.untilEvent('task.changed', { team: name, what: 'completed' });
    branches.push((await world.ask('team_delete', { name })).kept[0].branch);
  }
  const [a, b, c, d] = branches;
  const left = () => branches.filter((name) => world.git(world.project, 'branch', '--list', name));
  world.git(world.project, 'merge', a);

  expect(await run('prune', '--dry-run')).toMatch(
    new RegExp(`Can go.*${a}: it is merged.*Unmerged work:\n  ${b}`, 's'),
  );
  expect(await world.teamd('prune')).toMatchObject({ status: 1, stderr: expect.stringContaining('no terminal') });
  expect((await world.teamd('prune', '--yes', '--discard', 'main')).stderr).toContain('Nothing was removed');
  expect(left()).toEqual(branches);
  expect(await run('prune', '--yes')).toContain('Kept 3 pieces of unmerged work.');
  expect(left()).toEqual([b, c, d]);
  expect(await run('prune', '--discard', b)).toMatch(/Removed teamd\/b-.*, which was at [0-9a-f]{12}\./);
  expect(left()).toEqual([c, d]);

  const asTerminal = world.write(join(world.root, 'terminal.cjs'), 'process.stdin.isTTY = true;');
  const words = ['--require', asTerminal, join(world.dist, 'teamd.cjs'), 'prune'];
  const child = spawn(process.execPath, words, { cwd: world.project, env: world.env });
  world.track(child.pid);
  const answers = { [c]: '\n', [d]: 'y\n' };
  child.stdout.on('data', (text) => {
    const [, name] = /(\S+) has unmerged work. Discard it\?/.exec(String(text)) ?? [];
    if (name) child.stdin.write(answers[name]);
  });
  expect([(await once(child, 'close'))[0], left()]).toEqual([0, [c]]);
});
