import { existsSync } from 'node:fs';
import { WORKER_MARK_VARIABLE } from '@teamd/shared/names';
import { expect, test } from 'vitest';
import { testWorld } from '../../support/test-world.ts';

test.each([
  ['top', 'with no terminal', {}, 'needs a terminal.*teamd status'],
  ['panes', 'with no tmux', {}, 'tmux is not on PATH.*teamd top'],
  ['top', 'inside a worker', { [WORKER_MARK_VARIABLE]: 'w' }, 'does not run inside a worker'],
  ['panes', 'inside a worker', { [WORKER_MARK_VARIABLE]: 'w' }, 'does not run inside a worker'],
])('teamd %s %s says what to do, and starts nothing', async (command, _, env, advice) => {
  const world = testWorld();
  expect(await world.spawn([command], { env }).ended).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(advice),
  });
  expect(existsSync(world.paths.home)).toBe(false);
});
