// A team of stand-in workers in workspaces, spread over hosts that are all on this machine.
import { join } from 'node:path';
import { commandHost } from '../../test/support/hosts/command-host.ts';
import { times } from './driven-team.ts';
import { installPipedCli } from './piped-workers.ts';

export const WORKERS = Number(process.env.BENCH_WORKERS ?? 256);
const ADDED_AT_ONCE = 8;

export const fileOf = (number) => `src/${number % 20}/file${number}.txt`;

/** `work` gets a worker and its mail. What it throws is put in `errors`. */
export async function hostedTeam(stage, { workers, hosts: hostCount, files }, work) {
  const world = stage.fakeWorld();
  const errors = [];
  const hosts = times(hostCount, () => commandHost(world));
  for (const machine of [world, ...hosts])
    await installPipedCli(stage, machine, (worker, input) => work(worker, input).catch((error) => errors.push(error)));
  world.configure({
    max_workers: workers,
    idle_sleep_s: 3_600,
    hosts: Object.fromEntries(hosts.map(({ settings }, index) => [`h${index}`, settings])),
  });
  for (const number of times(files, Number)) world.write(join(world.project, fileOf(number)), `${number}\n`);
  world.git(world.project, 'add', '.');
  world.git(world.project, 'commit', '-m', 'First');
  const lead = await world.mcpLead();
  await lead.call('team_create', { name: 'crew' });
  const add = (index) =>
    lead.call('worker_add', {
      name: `w${index}`,
      isolation: 'worktree',
      host: hostCount > 0 ? `h${index % hostCount}` : undefined,
    });
  for (let from = 0; from < workers; from += ADDED_AT_ONCE) {
    stage.signal.throwIfAborted();
    await Promise.all(times(Math.min(ADDED_AT_ONCE, workers - from), (index) => add(from + index)));
  }
  return { world, lead, errors, hosts };
}
