// OpenCode now and then loses a request on the way to its own server, and says only that a service failed.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { teamWith } from '../../support/acp.ts';

const drop = (world, ...methods) => writeFileSync(join(world.home, 'acp-drops'), methods.join(' '));

test.each(['session/new', 'session/prompt'])("a new worker's job survives a lost %s", async (method) => {
  const { world, add, run, next, sent } = await teamWith('goose');
  drop(world, method);
  await add();
  await run([{ say: 'It is done' }]);
  expect(await next()).toMatchObject({ from: 'alice', text: 'It is done' });
  expect(sent('start')).toHaveLength(2);
});

test.each(['session/load', 'session/prompt'])('a job and its conversation survive a lost %s', async (method) => {
  const { world, add, run, next, sent } = await teamWith('goose');
  await add();
  await run([{ say: 'First' }]);
  await next();
  await world.untilEvent('turn.ended');
  await world.teamd('restart');
  drop(world, method);
  await run([{ say: 'Second' }]);
  expect(await next()).toMatchObject({ from: 'alice', text: 'Second' });
  expect([sent('session/new').length, sent('session/load').length]).toEqual([1, 2]);
});

test('a prompt that fails again after the restart gets a notice', async () => {
  const { world, add, run, next } = await teamWith('goose');
  await add();
  drop(world, 'session/prompt', 'session/prompt');
  await run([{ say: 'It is done' }]);
  expect((await next()).text).toMatch(/turn failed.*service failure/);
});
