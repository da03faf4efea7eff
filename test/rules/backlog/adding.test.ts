import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parsePlan } from '../../../packages/cli/src/plan/read.ts';
import { coreWorld } from '../../support/core/test-world.ts';

/** Its worker takes one task, and never finishes it. */
function crewWorld(options = {}, template = {}) {
  const world = coreWorld({ byHand: true, ...options });
  const members = { ann: 'coder', ida: { role: 'inspector', access: 'read-only' } };
  world.write(join(world.project, '.teamd/teams/crew.yaml'), JSON.stringify({ members, ...template }));
  const up = async (text: string, more = {}) => {
    const backlog = { plan: (await parsePlan(text)).parts };
    return world.during(world.ask('template_start', { template: 'crew', name: 'crew', backlog, ...more }));
  };
  const board = async () =>
    (await world.ask('export_tasks', { after: 0 })).rows.map(({ id, title, depends_on }) =>
      [id, title, ...depends_on].join(' '),
    );
  const task = async (id: string) => (await world.ask('task_list', { id })).tasks[0];
  return { world, up, board, task };
}

test('an item waits for the open ones under it, and is told where it stands in the plan', async () => {
  const { up, board, task } = crewWorld();
  const long = `Long ${'word '.repeat(60)}end`;
  await up(
    `# Shop\nUse tabs.\n\n- [ ] Orders\n  For all shops.\n  - [x] Old\n    - [ ] Left\n  - [ ] API\n    As REST.\n- [ ] ${long}`,
  );
  expect(await board()).toEqual(['t1 Orders t2 t3', 't2 Left', 't3 API', `t4 ${long.slice(0, 199)}…`]);
  expect(await task('t3')).toMatchObject({
    reviewer: 'ida',
    body: 'As REST.\n\nFor context only, it stands under this in the plan:\n\nShop\nUse tabs.\n\nOrders\nFor all shops.',
  });
  expect((await task('t1')).body).toContain('complete it with no change');
  expect((await task('t4')).body).toContain(long);
});

test('a second run adds only what is new, however the plan was rearranged', async () => {
  const { world, up, board } = crewWorld();
  await up('# A\n- [ ] One\n- [ ] Two\n  - [ ] Test it\n- [ ] Three\n- [ ] Four');
  await world.ask('task_update', { id: 't5', action: 'cancel' });
  const plan =
    '# B\n- [ ] New\n  - [ ] Test it\n    Anew.\n  - [ ] Four\n\n# A\n* [x] Three\n* [ ] **two.**\n  - [ ] Test it\n  - [ ] More\n* [ ] One\n  Changed.';
  const { hint, tasks } = await up(plan);
  expect(tasks).toEqual(['t6', 't7', 't8']);
  const expected = [
    't1 One',
    't2 Two t3 t8',
    't3 Test it',
    't4 Three',
    't5 Four',
    't6 New t7',
    't7 Test it',
    't8 More',
  ];
  expect(await board()).toEqual(expected);
  for (const note of [
    't1 "One" had other text under it',
    't4 "Three" is checked off in the plan, and still open',
    't5 "Four" was cancelled',
    't2 "Two" now waits for t8.',
  ])
    expect(hint).toContain(note);
  await world.restart();
  expect((await up(plan, { goal: 'Ship' })).tasks).toBeUndefined();
  expect(await board()).toEqual(expected);
});

test('a task under way goes back to wait for a new item under it, also behind a task_created gate', async () => {
  const { world, up, board, task } = crewWorld({ config: { gates: { task_created: 'vet' } } });
  world.scriptShell('vet', async () => ({ passed: true, output: '' }));
  await up('- [ ] Parent');
  expect((await task('t1')).status).toBe('in_progress');
  expect((await up('- [ ] Parent\n  - [ ] Child')).hint).toContain('back on the board');
  expect(await task('t1')).toMatchObject({ status: 'pending', blocked_by: ['t2'] });
  await up('- [ ] Child\n  - [ ] Parent');
  expect(await board()).toEqual(['t1 Parent t2', 't2 Child']);
});

test('items with one title are one task only if all else is the same too', async () => {
  const { up, board } = crewWorld();
  const { hint } = await up('- [ ] Fix\n- [ ] Fix\n- [ ] Fix\n  The other.\n- [x] t1\n- [ ] t1');
  expect(await board()).toEqual(['t1 Fix', 't2 Fix', 't3 t1']);
  expect(hint).toContain('Line 2 repeats an earlier item');
});

test('two runs at once add each item once', async () => {
  const { up, board } = crewWorld();
  await up('- [ ] One');
  const outcomes = await Promise.allSettled([up('- [ ] One\n- [ ] Two'), up('- [ ] One\n- [ ] Two')]);
  expect(outcomes.map(({ status }) => status)).toContain('fulfilled');
  expect(await board()).toEqual(['t1 One', 't2 Two']);
});

test('a plan may have more items than one task_create, and none starts if a team cannot hold them', async () => {
  const { world, up } = crewWorld();
  const plan = (count: number) => Array.from({ length: count }, (_, at) => `- [ ] Item ${at}`).join('\n');
  await expect(up(plan(1_001))).rejects.toThrow('1001 open ones, and a team may have 1000');
  expect((await world.ask('team_list')).teams).toEqual([]);
  expect((await up(plan(250))).tasks).toHaveLength(250);
});

test('a template that names its reviewer makes one task of a goal', async () => {
  const { world, task } = crewWorld({}, { reviewer: 'ida' });
  const goal = 'Add a login form\n\nWith tests.';
  await world.during(world.ask('team_create', { name: 'crew', template: 'crew', goal }));
  expect(await task('t1')).toMatchObject({ title: 'Add a login form', body: goal, assignee: 'ann', reviewer: 'ida' });
});
