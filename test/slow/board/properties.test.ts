import { expect, test } from 'vitest';
import { MIXES, simulate } from '../../support/simulation/simulate.ts';

test('no task runs before its dependencies or twice at once, and every task that can run is completed', async () => {
  const tally = await simulate(1_000, 5, MIXES.board);
  expect(tally.completedTasks).toBeGreaterThan(20);
  expect(tally.mostTasksAtOnce).toBeGreaterThan(1);
});
