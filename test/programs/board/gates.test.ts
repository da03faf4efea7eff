import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { boardOf, quick, untilFile } from '../../support/board.ts';
import { untilEnded } from '../../support/test-world.ts';
import { until } from '../../support/until.ts';

const withGates = (gates, more) => ({ config: { gates, ...more } });

test('a gate past its time limit is ended with what it started, and blocks', async () => {
  const gates = { task_created: 'sleep 600 & echo $! > "$HOME/pid"; wait' };
  const { world, create, statuses } = await boardOf({}, withGates(gates, { gate_timeout_s: 1 }));
  await expect(create({ title: 'a' })).rejects.toThrow(/No task was created.*ran past gate_timeout_s/);
  await untilEnded(Number(readFileSync(join(world.home, 'pid'), 'utf8')));
  expect(await statuses()).toEqual([]);
});

test("after kill -9 the old daemon's gate is ended before its lock is cleared and the gate runs again", async () => {
  const gate = `lock="$(git rev-parse --git-dir)/index.lock"
    if [ -e "$HOME/started" ]; then echo "runs again" >> "$HOME/seen"; exit 0; fi
    trap '[ -e "$lock" ] && echo "ended with its lock" >> "$HOME/seen"; exit 1' TERM
    exec >/dev/null 2>&1
    : > "$lock"; : > "$HOME/started"; ${untilFile('never')}`;
  const prepare = (world) => world.git(world.project, 'commit', '--allow-empty', '-m', 'First');
  const options = { ...withGates({ task_completed: gate }), prepare };
  const { world, create, wake } = await boardOf({ alice: { isolation: 'worktree' } }, options);
  await create(quick('a'));
  await until('the gate to start', () => existsSync(join(world.home, 'started')));
  const pid = world.daemonPid();
  process.kill(pid, 'SIGKILL');
  await untilEnded(pid);

  await world.untilEvent('task.changed', { what: 'completed' });
  expect(readFileSync(join(world.home, 'seen'), 'utf8')).toBe('ended with its lock\nruns again\n');
  expect(await wake()).toContain('a is done');
});
