import { expect, test } from 'vitest';
import { teamOnHosts } from '../../support/core/on-hosts.ts';
import { teamWithNoLead } from '../../support/core/standing.ts';
import type { CoreWorld } from '../../support/core/world.ts';

const MINUTE_MS = 60_000;

/** The first worker's spans, with their lengths in whole minutes. */
async function spansIn(world: CoreWorld) {
  const [lane] = (await world.ask('timeline')).lanes;
  return lane?.spans.map(
    ({ kind, from, to }) => `${kind} ${to === undefined ? 'on' : Math.round((to - from) / MINUTE_MS)}`,
  );
}

/** ann has worked for two minutes, and has just said something. */
async function inTurn(profile = {}) {
  const team = await teamWithNoLead({ ann: profile });
  await team.say('@ann Go');
  const run = await team.begin('ann');
  await team.world.clock.advance(2 * MINUTE_MS);
  run.emit({ type: 'text', text: 'Half done' });
  await team.world.settle();
  return { ...team, run };
}

test.each([
  ['a clean stop', (world: CoreWorld) => world.restart(10 * MINUTE_MS)],
  ['a crash', (world: CoreWorld) => world.crash().then(() => world.clock.advance(10 * MINUTE_MS))],
])('the time after %s is a gap in the turn', async (_, goDown) => {
  const { world, begin, end } = await inTurn();
  await goDown(world);
  await world.status();
  await begin('ann');
  await world.clock.advance(MINUTE_MS);
  await end('ann', 'Done');
  expect(await spansIn(world)).toEqual(['working 2', 'working 1']);
  const { downtimes } = await world.ask('timeline');
  expect(downtimes.map(({ from, to }) => Math.round((to - from) / MINUTE_MS))).toEqual([10]);
});

test('a request that a crash has ended is not awaited any more', async () => {
  const { world, run } = await inTurn();
  run.askApproval('make');
  await world.settle();
  await world.crash();
  await world.clock.advance(10 * MINUTE_MS);
  expect(await spansIn(world)).toEqual(['working 2', 'waiting 0']);
});

test('a new job ends the wait for a usage limit', async () => {
  const { world, begin, end, say } = await inTurn();
  await end('ann', {
    outcome: 'failed',
    cause: 'usage_limit',
    detail: '',
    resetsAt: world.clock.now() + 99 * MINUTE_MS,
  });
  await world.clock.advance(3 * MINUTE_MS);
  await say('@ann Try now');
  await begin('ann');
  expect(await spansIn(world)).toEqual(['working 2', 'paused 3', 'working on']);
});

test('a pause lasts through a change of settings, and ends with the worker', async () => {
  const { world, end } = await inTurn();
  await end('ann', 'Done');
  await world.ask('worker_pause', { name: 'ann' });
  await world.during(world.ask('worker_add', { name: 'ann', on_existing: 'reuse', effort: 'high' }));
  expect(await spansIn(world)).toEqual(['working 2', 'paused on']);
  await world.clock.advance(MINUTE_MS);
  await world.during(world.ask('worker_remove', { name: 'ann' }));
  expect(await spansIn(world)).toEqual(['working 2', 'paused 1']);
  expect((await world.ask('timeline')).lanes).toMatchObject([{ removed: true }]);
});

test('a dead worker is not paused by the stop of its team', async () => {
  const { world } = await inTurn();
  for (let crashes = 0; crashes < 4; crashes++) {
    world.worker('ann').exit();
    await world.clock.advance(1_000);
  }
  await world.ask('team_stop');
  expect(await spansIn(world)).toEqual(['working 2']);
});

test('a worker whose host is out of reach is not counted as working', async () => {
  const { world, begin, unplug } = await teamOnHosts({ big: {} }, { ann: { isolation: 'worktree', host: 'big' } });
  await begin('ann');
  await unplug('big');
  await world.untilEvent('worker.host_changed');
  await world.clock.advance(2 * MINUTE_MS);
  expect(await spansIn(world)).toEqual(['working 0']);
});
