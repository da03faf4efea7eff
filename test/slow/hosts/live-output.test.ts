// A gate's output while it runs on another machine, through the built daemon and helper.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { boardOf, task } from '../../support/board.ts';
import { commandHost } from '../../support/hosts/command-host.ts';
import { until } from '../../support/until.ts';

test("a gate on a host shows live without either machine's secrets, for a task and for a replay", async () => {
  const prepare = (world) => {
    world.git(world.project, 'commit', '--allow-empty', '-m', 'First');
    const host = commandHost(world, { env: { VENDOR_API_KEY: 'key of the host' } });
    const wait = (name) => `while [ ! -e '${join(world.home, name)}' ]; do '${join(world.bin, 'sleep')}' 0.05; done`;
    const gate = `printf 'sesame-123 key of '; ${wait('more')}; echo 'the host'; ${wait('end')}; [ ! -e mine ] || ${wait('never')}`;
    world.configure({ hosts: { big: host.settings }, gate_host: 'big', gates: { task_completed: gate } });
  };
  const board = await boardOf({ ann: { isolation: 'worktree' } }, { prepare, env: { API_TOKEN: 'sesame-123' } });
  const { world, create } = board;
  const gateOnceItSays = (words) =>
    until(words, async () => (await world.ask('live_gates')).gates.find(({ output }) => output.includes(words)));
  await create(task('Add a', [{ write: 'a', text: 'a' }, { complete: 'Done' }]));
  expect(await gateOnceItSays('[hidden]')).toMatchObject({ task: 't1', host: 'big', output: '[hidden] ' });
  world.write(join(world.home, 'more'), '');
  await gateOnceItSays('[hidden] [hidden]\n');
  world.write(join(world.home, 'end'), '');
  await board.until('t1', 'completed');
  expect(await world.ask('live_gates')).toEqual({ gates: [] });

  world.write(join(world.project, 'mine'), '');
  world.git(world.project, 'add', 'mine');
  world.git(world.project, 'commit', '-m', 'Mine');
  await create(task('Next', []));
  expect((await gateOnceItSays('[hidden]')).what).toBe("the team's work on your newest commit");
});
