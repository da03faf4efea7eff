import { expect, test } from 'vitest';
import { playOrdinaryJob } from '../support/ordinary-job.ts';
import { realWorld } from '../support/real-world.ts';
import { git } from '../support/workspace.ts';

test('an ordinary job of all four vendors needs no approval, and wakes the lead once', async () => {
  const world = await realWorld();
  const { approvals, wakes } = await playOrdinaryJob(world);
  expect(approvals).toEqual({ 'claude-code': 0, codex: 0, 'gemini-cli': 0, opencode: 0 });
  expect(wakes).toHaveLength(1);
  const merged = await git(world, 'diff', '--name-only', 'HEAD~4');
  expect(merged.split('\n')).toEqual(Object.keys(approvals).map((name) => `prices/${name}.js`));
}, 360_000);
