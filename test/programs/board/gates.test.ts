import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { boardOf } from '../../support/board.ts';
import { untilEnded } from '../../support/test-world.ts';

const withGates = (gates, more) => ({ config: { gates, ...more } });

test('a gate past its time limit is ended with what it started, and blocks', async () => {
  const gates = { task_created: 'sleep 600 & echo $! > "$HOME/pid"; wait' };
  const { world, create, statuses } = await boardOf({}, withGates(gates, { gate_timeout_s: 1 }));
  await expect(create({ title: 'a' })).rejects.toThrow(/No task was created.*ran past gate_timeout_s/);
  await untilEnded(Number(readFileSync(join(world.home, 'pid'), 'utf8')));
  expect(await statuses()).toEqual([]);
});
