// What one completion costs the daemon, on a short board and on a full one.
import { limits } from '@teamd/shared/limits';
import { afterPrevious, DrivenTeam, drivenWorld, times } from './support/driven-team.ts';
import { activityOf } from './support/processes.ts';
import { atMost, besideOther, median, spread } from './support/results.ts';

const WORKERS = 8;
const SHORT = 100;
const COMPLETIONS = 10;
const ROUNDS = { rounds: 9, warmUp: 2 };

const ownFiles = (number, count) => times(count, (index) => `src/part${number}/file${index}.ts`);
const oneInCommon = (number) => ({ files: [...ownFiles(number, 9), 'src/index.ts'] });

const SHAPES = {
  'A chain of tasks': afterPrevious,
  'A chain, with 10 files each and one in common': (number) => ({ ...afterPrevious(number), ...oneInCommon(number) }),
  'Tasks that are all ready, with 10 files each': (number) => ({ files: ownFiles(number, 10) }),
  'Tasks that are all ready, with one of 10 files in common': oneInCommon,
};

/** Resolves with the time that it has run, once that has stopped growing. */
async function cpuAtRest(stage, pid) {
  for (;;) {
    const before = activityOf(pid).cpuMs;
    await stage.pause(50);
    const { cpuMs } = activityOf(pid);
    if (cpuMs === before) return cpuMs;
  }
}

/** Each sample begins with `openTasks` on the board. Filling it up again is not counted. */
async function openBoard(stage, openTasks, shape) {
  const world = drivenWorld(stage);
  const team = await DrivenTeam.open(stage, world);
  await team.addWorkers(WORKERS);
  await team.addTasks(openTasks, shape);
  const pid = world.daemonPid();
  return async () => {
    const before = await cpuAtRest(stage, pid);
    for (let count = 0; count < COMPLETIONS; count++) await team.completeOne();
    await team.untilHandedOut();
    const after = await cpuAtRest(stage, pid);
    await team.addTasks(COMPLETIONS, shape);
    return (after - before) / COMPLETIONS;
  };
}

export async function board(stage) {
  const results = [];
  for (const [name, shape] of Object.entries(SHAPES)) {
    const sides = {
      short: await openBoard(stage, SHORT, shape),
      full: await openBoard(stage, limits.openTasksPerTeam, shape),
    };
    if (stage.other) sides.other = await openBoard(stage.other, SHORT, shape);
    const { short, full, other } = await stage.interleave(sides, ROUNDS);
    await stage.close();
    const result = {
      title: `${name}: the daemon's CPU for one completion, with ${WORKERS} workers`,
      figures: [spread('100 open tasks', short), spread('1,000 open tasks', full)],
      targets: [atMost('ratio of the medians', median(full) / median(short), 1.5)],
    };
    results.push(besideOther(result, short, other, 'the other build at 100'));
  }
  return results;
}
