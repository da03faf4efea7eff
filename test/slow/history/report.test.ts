import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { reportLines } from '../../../packages/cli/src/report/lines.ts';
import { isolated, repositoryOf } from '../../support/core/repository.ts';
import { shellOf } from '../../support/members.ts';
import { script, testWorld } from '../../support/test-world.ts';

const reportOf = async (world, args = {}) => (await world.ask('report', args)).teams[0];

test('a report has what landed, failed, waits and is unmerged, before the team ends and after', async () => {
  const gates = { task_completed: 'if ls bad; then echo it is bad; exit 1; fi' };
  const { world, lead, land, begin, handIn, complete, person, teamBranch } = await repositoryOf(
    { ann: isolated, bob: isolated, cy: isolated },
    { gates },
  );
  await land('ann', 'echo a > a.txt; echo b > "b c.txt"; echo x > .env', { title: 'Add a' });
  await land('ann', '', { title: 'Look' });
  await begin('ann', 'echo half > half.txt', { title: 'Dropped' });
  await lead.call('task_update', { id: 't3', action: 'cancel', summary: 'Not needed' });
  await begin('bob', 'touch bad', { title: 'Broken' });
  await expect(handIn('bob')).rejects.toThrow('it is bad');
  await begin('cy', 'touch r.txt', { title: 'To review', reviewer: 'user' });
  await complete('cy');

  const commit = person(`git rev-parse ${teamBranch}`);
  const active = await reportOf(world);
  expect(active).toMatchObject({
    status: 'active',
    landed: [{ id: 't1', worker: 'ann', commit, merged: false, files: ['a.txt', 'b c.txt'], held_back: ['.env'] }],
    completed: [{ id: 't2', title: 'Look' }],
    failed: [
      { id: 't3', why: 'It was cancelled: Not needed' },
      { id: 't4', why: expect.stringMatching(/failed its checks 1 time[\s\S]*it is bad/) },
    ],
    open: [{ id: 't5', status: 'in_review', waits_for: 'user' }],
    waiting: [expect.stringContaining('t5 "To review" waits for a review')],
    unmerged: { tasks: ['t1'], branch: teamBranch },
    notes: [],
  });
  const { usage } = (await world.ask('usage')).teams[0];
  expect(usage.tokens).toBeGreaterThan(0);
  expect(active.cost).toMatchObject(usage);
  const text = reportLines(active).join('\n');
  expect(text).toContain(
    `  ${commit.slice(0, 10)} t1 Add a (ann)\n    a.txt, "b c.txt"\n    Held back: .env\n    | Done`,
  );
  expect(text).toContain(`t1: on ${teamBranch}. \`teamd merge --team t\` merges it.`);

  await lead.call('team_delete', { name: 't' });
  const ended = await reportOf(world);
  expect(ended).toMatchObject({
    status: 'archived',
    standing: 'stuck',
    landed: [{ commit, merged: false }],
    failed: [{ id: 't3' }, { id: 't4' }, { id: 't5', why: 'The team ended before it was done.' }],
    open: [],
    unmerged: { tasks: ['t1'], branch: teamBranch },
  });
  const kept = ended.unmerged.kept.filter(({ kind }) => kind === 'branch');
  const keptFiles = kept.flatMap(({ name }) => person(`git ls-tree --name-only '${name}'`).split('\n'));
  expect(keptFiles).toEqual(expect.arrayContaining(['half.txt', 'bad', 'r.txt']));
  expect(ended.unmerged.kept).toContainEqual(expect.objectContaining({ why: expect.stringContaining('".env"') }));

  person(`git branch -m ${teamBranch} teamd/aside`);
  expect(reportLines(await reportOf(world)).join('\n')).toContain('t1: on no branch');
  person(`git merge -q --squash teamd/aside; git commit -qm 'Night work'`);
  expect(await reportOf(world)).toMatchObject({ landed: [{ merged: true }], unmerged: { tasks: [] } });
});

test('--since leaves out earlier work and its cost, and still names all that is unmerged', async () => {
  const { world, land, person } = await repositoryOf(['ann']);
  await land('ann', 'touch a.txt');
  await world.clock.advance(60_000);
  const since = world.clock.now();
  await land('ann', 'touch b.txt');
  const [all, recent] = [await reportOf(world), await reportOf(world, { since })];
  expect(recent).toMatchObject({ landed: [{ id: 't2' }], unmerged: { tasks: ['t1', 't2'] } });
  expect([recent.cost.tokens > 0, recent.cost.tokens < all.cost.tokens]).toEqual([true, true]);

  person(`git commit -q --allow-empty -m Mine; git cherry-pick ${all.landed[0].commit}`);
  expect((await reportOf(world)).unmerged.tasks).toEqual(['t2']);
});

test('a task that was reverted is said to be', async () => {
  const { world, lead, land } = await repositoryOf(['ann']);
  await land('ann', 'touch a.txt');
  await lead.call('task_update', { id: 't1', action: 'revert' });
  await world.untilEvent('task.changed', { id: 't2', what: 'completed' });
  const report = await reportOf(world);
  expect(report.landed).toMatchObject([
    { id: 't1', reverted_by: 't2' },
    { id: 't2', files: ['a.txt'] },
  ]);
  expect(reportLines(report)).toContain('    It was reverted by t2.');
});

test('after teamd stop, a report sets no worker going and leaves teamd stopped', async () => {
  const { world, run } = shellOf(testWorld());
  expect(await run('report')).toBe('This project has had no team.\n');
  await world.ask('team_create', { name: 't' });
  await world.ask('worker_add', { name: 'ann' });
  await world.ask('task_create', { title: 'Wait\u001b[2J', body: script({ gate: 'never' }) });
  await world.untilJournal('gate', 'ann');
  await run('stop');
  const starts = world.journal('start').length;
  const text = await run('report', '--since', '1h');
  expect(text).toMatch(/Team t \(needs you\): 0 landed, 0 failed, 1 open\n[\s\S]*teamd start[\s\S]*t1 Wait\\u001b/);
  expect(JSON.parse(await run('report', '--json')).teams[0].open).toMatchObject([{ id: 't1' }]);
  expect([world.journal('start').length, existsSync(world.paths.stopped)]).toEqual([starts, true]);
  expect((await world.teamd('status')).status).toBe(3);
  expect((await world.teamd('report', '--team', 'nope')).stderr).toContain('no team "nope"');
});
