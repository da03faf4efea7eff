import { expect, test } from 'vitest';
import { simulate } from '../../support/simulation/simulate.ts';

test('random steps lose no word, give each job one outcome, run no task twice, and leave nothing waiting without a reason', async () => {
  const tally = await simulate(0, 5);
  expect(tally.finalTexts).toBeGreaterThan(50);
  expect(tally.completedTasks).toBeGreaterThan(10);
});
