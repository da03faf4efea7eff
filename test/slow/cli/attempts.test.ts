import { expect, test } from 'vitest';
import { testWorld } from '../../support/test-world.ts';

test('teamd call takes attempts as names or as a number', async () => {
  const world = testWorld();
  await world.teamd('call', 'team_create', '--name', 't');
  await world.teamd('call', 'worker_add', '--name', 'alice');
  const refusal = async (attempts) =>
    (await world.teamd('call', 'task_create', '--title', 'Add it', '--attempts', attempts)).stderr;
  expect(await refusal('alice,bob')).toContain('alice has no workspace');
  expect(await refusal('3')).toContain('3 attempts need as many workers');
});
