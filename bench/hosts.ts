// What a task costs the daemon with hundreds of workers on other machines, and with a few on its own.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MAX_TASKS_PER_CALL } from '@teamd/shared/operations/tasks';
import { until } from '../test/support/until.ts';
import { times } from './support/driven-team.ts';
import { fileOf, hostedTeam, WORKERS } from './support/hosted-team.ts';
import { activityOf, endedChildrenCpuMs, peakResidentMb, residentMb } from './support/processes.ts';
import { atMost, single } from './support/results.ts';
import { nowMs } from './support/stage.ts';

const LOCAL = { workers: 8, hosts: 0, tasks: 64 };
/** More than one for each, so that a third of them start from what others have landed. */
const REMOTE = { workers: WORKERS, hosts: 8, tasks: Math.ceil(1.5 * WORKERS) };
const WARM_UP = 16;
const FILES = WARM_UP + Math.max(LOCAL.tasks, REMOTE.tasks) + 1;
const PATIENCE_MS = 1_200_000;
const RESTING_MS_A_SECOND = 10;

async function work(worker, input) {
  const [, id, number] = /Task (t(\d+)): Step/.exec(input) ?? [];
  if (!id) throw new Error(`A worker got something other than a task: ${input}`);
  writeFileSync(join(worker.folder, fileOf(number)), `Done in ${id}\n`);
  await worker.call('task_update', { id, action: 'complete', summary: 'It works, and has a test.' });
  worker.endTurn('Done.');
}

async function play(stage, side) {
  const { world, lead, errors, hosts } = await hostedTeam(stage, { ...side, files: FILES }, work);
  const pid = world.daemonPid();
  const landed = () =>
    Number(world.git(world.project, 'rev-list', '--count', '--glob=refs/heads/teamd/*/all', '^HEAD'));
  const look = (what, isSo) =>
    until(what, () => stage.pause(1_000).then(() => (errors[0] ? Promise.reject(errors[0]) : isSo())), PATIENCE_MS);
  /** Asks git and not the daemon, and then waits for the saves that follow the last turns. */
  const land = async (count) => {
    const [start, wanted] = [nowMs(), landed() + count];
    for (let left = count; left > 0; left -= MAX_TASKS_PER_CALL)
      await lead.call('task_create', { tasks: times(Math.min(left, MAX_TASKS_PER_CALL), () => ({ title: 'Step' })) });
    await look('every task to land', () => landed() === wanted);
    const seconds = (nowMs() - start) / 1000;
    let before = 0;
    await look('the daemon to rest', () => {
      const { cpuMs } = activityOf(pid);
      const used = cpuMs - before;
      before = cpuMs;
      return used < RESTING_MS_A_SECOND;
    });
    return seconds;
  };
  await land(WARM_UP);
  const [own, git] = [activityOf(pid).cpuMs, endedChildrenCpuMs(pid)];
  const seconds = await land(side.tasks);
  const helpers = hosts.flatMap((host) => host.processes(/^teamd-helper /));
  const result = {
    ownMs: (activityOf(pid).cpuMs - own) / side.tasks,
    gitMs: (endedChildrenCpuMs(pid) - git) / side.tasks,
    peakMb: peakResidentMb(pid),
    helperMb: Math.max(...helpers.map(residentMb)),
    rate: (side.tasks * 60) / seconds,
  };
  await stage.close();
  return result;
}

export async function hosts(stage) {
  const [local, remote] = [await play(stage, LOCAL), await play(stage, REMOTE)];
  const sides = (key, unit) => [
    single(`${REMOTE.workers} workers on ${REMOTE.hosts} hosts`, remote[key], unit),
    single(`${LOCAL.workers} local workers`, local[key], unit),
  ];
  return [
    {
      title: "The daemon's own CPU for a task, from hand-out to landing",
      figures: sides('ownMs', 'ms'),
      targets: [atMost('ratio', remote.ownMs / local.ownMs, 2)],
    },
    {
      title: 'The CPU of the git commands that it runs for that task',
      figures: sides('gitMs', 'ms'),
      targets: [atMost('ratio of both together', (remote.ownMs + remote.gitMs) / (local.ownMs + local.gitMs), 2)],
    },
    {
      title: "The daemon's memory at its peak",
      figures: [...sides('peakMb', 'MB'), single('the largest helper, at the end', remote.helperMb, 'MB')],
      targets: [atMost('with hosts, in MB', remote.peakMb, 300)],
    },
    { title: 'Tasks landed, with all hosts on this machine', figures: sides('rate', 'a minute'), targets: [] },
  ];
}
