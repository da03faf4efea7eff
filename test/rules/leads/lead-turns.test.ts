import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LeadTurns } from '../../../packages/daemon/src/leads/turns.ts';
import { systemClock } from '../../../packages/daemon/src/support/clock.ts';
import { forAll } from '../../support/seeded.ts';

const start = fc.integer({ min: 1, max: 9 });
const ending = fc.constantFrom('finished', 'failed', 'interrupted');

test('a turn is over in whichever order the hooks for its prompt and its end start and report', () => {
  forAll([start, start, ending, fc.boolean()], (promptAt, endAt, moment, isEndFirst) => {
    const signals = [
      { moment: 'prompted', at: promptAt, turn: 'first' },
      { moment, at: endAt, turn: 'first' },
    ];
    const turns = new LeadTurns(systemClock);
    for (const signal of isEndFirst ? signals.toReversed() : signals) turns.take(signal);
    expect(turns).toMatchObject({ isBusy: false, lastMoment: moment });

    turns.take({ moment: 'prompted', at: 10, turn: 'second' });
    turns.take(signals[1]);
    expect(turns.isBusy).toBe(true);
  });
});
