import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { testWorld, until } from './test-world.ts';

/** Starts the demo as a shell would, in a process group of its own, on a machine with no agent CLI. */
export function startDemo(env = {}, flags = []) {
  const world = testWorld();
  const temporary = join(world.scratch, 'tmp');
  mkdirSync(temporary);
  rmSync(join(world.bin, 'claude'));
  const demo = world.spawn(['demo', ...flags], { env: { TMPDIR: temporary, ...env }, detached: true });
  const daemonPidOnceItSays = async (words) => {
    await until(
      () => `"${words}" in ${JSON.stringify(demo.output)}`,
      () => demo.output.stdout.includes(words),
    );
    return JSON.parse(readFileSync(join(temporary, readdirSync(temporary)[0], 'daemon.json'), 'utf8')).pid;
  };
  return { ...demo, world, daemonPidOnceItSays, leftovers: () => readdirSync(temporary) };
}
