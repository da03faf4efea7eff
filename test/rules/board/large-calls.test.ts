// A large task_create is entered in steps, and still creates all of its tasks or none.
import { setImmediate as nextLoopTurn } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { teamByHand } from '../../support/core/by-hand.ts';

const chain = (last = {}) =>
  Array.from({ length: 200 }, (_, index) => ({
    title: `step ${index}`,
    depends_on: index > 0 ? [`step ${index - 1}`] : [],
    ...(index === 199 && last),
  }));

/** Resolves once the call has written some of its tasks, and not all. */
async function halfWay({ world }, tasks) {
  const sqlite = new Sqlite(world.paths.store, { readonly: true });
  onTestFinished(() => void sqlite.close());
  const entered = () => sqlite.prepare('SELECT count(*) FROM tasks').pluck().get();
  const outcome = world.ask('task_create', { tasks }).catch((error) => error);
  while (entered() === 0) await nextLoopTurn();
  expect(entered()).toBeLessThan(tasks.length);
  return { outcome, entered };
}

test('nothing of it is seen or handed out before all of it is there', async () => {
  const team = await teamByHand({ alice: {} });
  const { outcome } = await halfWay(team, chain());
  expect(team.inputOf('alice')).toBe('');
  expect((await outcome).tasks).toHaveLength(200);
  await team.world.settle();
  expect(team.inputOf('alice')).toContain('Task t1: step 0');
});

test('a fault in its last entry leaves no task', async () => {
  const team = await teamByHand({ alice: {} });
  const { outcome, entered } = await halfWay(team, chain({ depends_on: ['nothing'] }));
  expect((await outcome).message).toContain('Unknown dependency "nothing"');
  expect([entered(), team.inputOf('alice')]).toEqual([0, '']);
});

test('after a crash half way, the repeated call makes each task once', async () => {
  const team = await teamByHand({ alice: {} });
  const { outcome, entered } = await halfWay(team, chain());
  await team.world.crash();
  expect((await outcome).tasks).toHaveLength(200);
  expect(entered()).toBe(200);
});
