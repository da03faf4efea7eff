import { expect, test } from 'vitest';
import { parsePlan } from '../../../packages/cli/src/plan/read.ts';
import { attemptingTeam } from '../../support/core/attempts.ts';
import { heldGates, isolated } from '../../support/core/repository.ts';

/** t1 has landed, and changes one file and adds another. */
async function landed(workers = ['alice'], options = {}) {
  const team = await attemptingTeam(workers, options);
  await team.create({ assignee: 'alice' });
  await team.work('alice', 'echo one > shared.txt; touch a');
  await team.wakes();
  return team;
}

const COMMIT = 'touch persons; git add persons; git commit -qm Later';

test.each([
  ['been replayed', ({ person }) => person(COMMIT)],
  ['been merged', ({ call, person }) => call('work_merge').then(() => person(COMMIT))],
  [
    'been squashed by work_merge',
    ({ call, person }) => call('work_merge', { squash: true }).then(() => person(COMMIT)),
  ],
  ['been squashed by hand', ({ person, teamBranch }) => person(`git merge --squash ${teamBranch}; ${COMMIT}`)],
])('a task that has %s is reverted, and the rest stays', async (_, move) => {
  const team = await landed();
  const { create, work, update, call, files, show, wakes } = team;
  await create({ title: 'Other' });
  await work('alice', 'touch b', { id: 't2' });
  await wakes();
  await move(team);
  expect((await update('revert')).task.status).toBe('completed');
  expect(await wakes()).toEqual([]);
  expect((await call('work_merge')).merged).toBe(true);
  expect([files('main'), show('shared.txt', 'main')]).toEqual([['b', 'persons', 'shared.txt'], 'base']);
});

test('a task and its revert both outlast a replay, and a revert of the revert brings it back', async () => {
  const { update, person, files, shown, subjects } = await landed();
  await update('revert');
  person(COMMIT);
  await update('revert', { id: 't2' });
  expect(subjects()).toEqual(['Add it', 'Revert "Add it"', 'Revert "Revert "Add it""']);
  expect([files(), (await shown()).reverted_by]).toEqual([['a', 'persons', 'shared.txt'], undefined]);
  await update('revert');
  expect([files(), (await shown()).reverted_by]).toEqual([['persons', 'shared.txt'], 't4']);
});

test('a conflict goes to a worker with a workspace, and the task counts as reverted only once that has landed', async () => {
  const { create, work, update, read, sh, handIn, end, shown, show, files, wakes, inputOf } = await landed({
    sam: {},
    alice: isolated,
  });
  await create({ title: 'Other', assignee: 'alice', depends_on: ['t1'] });
  await work('alice', 'echo two > shared.txt', { id: 't2' });
  await wakes();
  const { task, hint, affected } = await update('revert', { summary: 'Too slow' });
  expect([task.status === 'completed', affected]).toEqual([false, ['t2']]);
  expect(hint).toContain('t1 is not reverted yet');
  await expect(update('revert')).rejects.toThrow('t3 is reverting t1 already');
  expect(await read('alice')).toMatch(/Undo t1.*Too slow.*resolve these conflicts.*shared\.txt/s);
  expect([sh('alice', 'ls'), inputOf('sam'), (await shown()).reverted_by]).toEqual(['shared.txt', '', undefined]);
  await expect(handIn('alice', '', { id: 't3' })).rejects.toThrow('still open');
  await handIn('alice', 'echo only two > shared.txt', { id: 't3' });
  await end('alice');
  expect([files(), show('shared.txt'), (await shown()).reverted_by]).toEqual([['shared.txt'], 'only two', 't3']);
  expect(await wakes()).toEqual([expect.stringContaining('The board is done')]);
});

test('one that fails the gate does not land, waits for a worker, and can be cancelled and tried again', async () => {
  const { world, call, update, files, shown } = await landed(['alice'], { gates: { task_completed: 'test -e a' } });
  await call('worker_remove', { name: 'alice' });
  expect((await update('revert')).hint).toMatch(/not reverted yet.*task_completed/s);
  expect((await shown('t2')).waits_for).toContain('has a workspace');
  await expect(update('complete', { id: 't2', summary: 'Done' })).rejects.toThrow('only by a worker in a workspace');
  await update('cancel', { id: 't2' });
  expect([files(), (await shown()).reverted_by]).toEqual([['a', 'shared.txt'], undefined]);
  world.configure({ gates: {} });
  expect((await update('revert')).task).toMatchObject({ id: 't3', status: 'completed' });
});

test('a task with no commit, or whose change is gone, is refused with the reason', async () => {
  const { create, work, update, call, person } = await landed({ alice: isolated, sam: {} });
  await create({ assignee: 'alice' });
  await work('alice', '', { id: 't2' });
  await create({ assignee: 'sam' });
  await work('sam', '', { id: 't3' });
  await create({ assignee: 'lead' });
  await update('cancel', { id: 't4' });
  await call('work_merge');
  person('git revert --no-edit HEAD');
  for (const [id, error] of [
    ['t1', 'no longer has the changes of t1'],
    ['t2', 'changed no file'],
    ['t3', 'was not done in a workspace'],
    ['t4', 'never landed'],
    [undefined, 'Say which task to revert'],
  ])
    await expect(update('revert', { id })).rejects.toThrow(error);
  expect((await call('task_list')).tasks).toHaveLength(4);
});

test("the person's revert goes on after a crash, and the lead and a later task are told of it", async () => {
  const { world, files, wakes, create, read } = await landed();
  world.configure({ gates: { task_completed: 'gate' } });
  const gates = heldGates(world);
  const asked = world.ask('task_update', { id: 't1', action: 'revert' }).catch(String);
  await world.until('the gate', () => gates.of('t2'));
  await world.crash();
  await (await world.until('the gate again', () => gates.of('t2'))).finish();
  await asked;
  expect(files()).toEqual(['shared.txt']);
  expect(await wakes()).toEqual([expect.stringMatching(/Completed: t2 .* by user: "This reverts t1\."/)]);
  await create({ depends_on: ['t1'] });
  expect(await read('alice')).toContain('since reverted by t2');
});

test('a plan that is run again says that an item was reverted, which would else pass for done', async () => {
  const { world, call, work, inputOf } = await attemptingTeam([]);
  await call('team_delete', { name: 't' });
  const backlog = { plan: (await parsePlan('- [ ] One')).parts };
  const up = () => world.during(world.ask('template_start', { template: 'build', name: 'build', backlog }));
  await up();
  await work(await world.until('a coder', () => ['coder-1', 'coder-2'].find(inputOf)), 'touch a');
  for (const action of ['approve', 'revert']) await world.ask('task_update', { id: 't1', action });
  expect((await up()).hint).toContain('t1 "One" was reverted by t2, and is not added again');
});
