import { expect, test } from 'vitest';
import { verdictOn } from '../../../packages/daemon/src/landing/pull-request/verdict.ts';

const MINUTE = 60;

test.each([
  ['passed', 10, 'pending', 'pending'],
  ['passed', MINUTE, 'pending', 'settling'],
  ['passed skipped', MINUTE, 'settling', 'passed'],
  ['passed pending', MINUTE, 'settling', 'pending'],
  ['passed pending', MINUTE, 'passed', 'pending'],
  ['', MINUTE, 'pending', 'pending'],
  ['', 2 * MINUTE, 'pending', 'none'],
  ['skipped', 2 * MINUTE, 'pending', 'none'],
  ['failed halted', 1, 'pending', 'failed'],
  ['failed pending', MINUTE, 'pending', 'pending'],
  ['failed pending', 30 * MINUTE, 'pending', 'failed'],
  ['passed halted', MINUTE, 'pending', 'pending'],
  ['passed halted', 2 * MINUTE, 'pending', 'pending, for the person'],
  ['pending', 360 * MINUTE, 'pending', 'pending, for the person'],
])('checks "%s", %d s after the push, which were %s, are %s', (states, seconds, before, expected) => {
  const all = (states.match(/\w+/g) ?? []).map((state) => ({ name: state, state }));
  const { checks, trouble } = verdictOn(all, { checks: before, mending: [] }, seconds * 1000, true);
  expect(trouble ? `${checks}, for the person` : checks).toBe(expected);
});
