import { expect, test } from 'vitest';
import { moves } from '../../support/simulation/moves.ts';
import { STEPS_PER_ROUND, simulate } from '../../support/simulation/simulate.ts';

const STEPS = 100_000;
const PARTS = 10;
const ROUNDS = STEPS / PARTS / STEPS_PER_ROUND;

test.each(Array.from({ length: PARTS }, (_, part) => part * ROUNDS))(
  '10,000 random steps of every kind, from round %i, lose and double nothing',
  { timeout: 600_000 },
  async (first) => {
    const tally = await simulate(first, ROUNDS);
    expect(tally.steps).toBe(STEPS / PARTS);
    expect(Object.keys(tally.moves).sort()).toEqual(Object.keys(moves).sort());
    expect(tally.finalTexts).toBeGreaterThan(500);
    expect(tally.completedTasks).toBeGreaterThan(100);
  },
);
