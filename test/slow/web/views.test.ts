// The person's operations behind the web page and the terminal view.
import { expect, test } from 'vitest';
import { busyTeam } from '../../support/busy-team.ts';

const teamIn = async (world) => (await world.ask('overview', { archived: true })).teams[0];

test('the overview, the board, a task and the timeline show a busy team, and still do once it is archived', async () => {
  const { world, lead } = await busyTeam();
  const { id: team, ...shown } = await teamIn(world);
  expect(shown).toMatchObject({
    open_tasks: 2,
    names: ['alice', 'bob'],
    members: [
      { name: 'lead' },
      { name: 'alice', activity: 'idle', tool_calls: 2, usage: { usd: 0.01 } },
      {
        name: 'bob',
        activity: 'waiting',
        task: 't2',
        tool: { input: 'rm broken.txt' },
        turn_started_at: expect.any(String),
      },
    ],
    asks: [{ kind: 'approval', worker: 'bob', subject: 'command', request: 'rm broken.txt' }],
  });
  expect((await world.ask('board')).tasks).toMatchObject([
    { id: 't1', status: 'completed', assignee: 'alice' },
    { id: 't2', status: 'in_progress', failures: 1 },
    { id: 't3', status: 'pending', depends_on: ['t1', 't2'], blocked_by: ['t2'] },
  ]);
  expect(await world.ask('task_detail', { id: 't2' })).toMatchObject({
    gates: [{ gate: 'task_completed', passed: false, output: 'broken.txt must not exist' }],
  });
  expect((await world.ask('changes', { task: 't2' })).files).toMatchObject([{ path: 'broken.txt' }]);
  const { lanes, usage } = await world.ask('timeline');
  expect(lanes.map(({ spans }) => spans.map(({ kind, to }) => [kind, to !== undefined]))).toEqual([
    [['working', true]],
    [
      ['working', true],
      ['waiting', false],
    ],
  ]);
  expect(usage.map(({ usd }) => usd)).toEqual([0, 0.01]);

  await lead.call('team_delete', { name: 't' });
  expect((await world.ask('overview')).teams).toEqual([]);
  expect(await teamIn(world)).toMatchObject({ status: 'archived', asks: [] });
  expect(await world.ask('task_detail', { team, id: 't1' })).toMatchObject({
    summary: 'Rewritten',
  });
  expect((await world.ask('changes', { team, task: 't1' })).files).toMatchObject([{ path: 'notes.txt' }]);
  await expect(world.ask('team_stop', { team })).rejects.toThrow('can only be read');
});
