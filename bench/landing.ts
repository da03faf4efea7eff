// How fast tasks land, with several gates at once and with one. The gate only waits, so that the cores do not decide.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom } from '../test/support/random.ts';
import { until } from '../test/support/until.ts';
import { DrivenTeam, drivenWorld, times } from './support/driven-team.ts';
import { atLeast, atMost, single } from './support/results.ts';
import { nowMs } from './support/stage.ts';

const GATE_S = 4;
const GATES_AT_ONCE = 8;
const GATE = `sleep ${GATE_S}; [ ! -e bad ]`;
const QUEUE = { workers: 32, tasks: 100, failing: 10, seed: 1 };
const PATIENCE_MS = 900_000;

async function openTeam(stage, workers, gate_concurrency) {
  const world = drivenWorld(stage, {
    max_workers: workers,
    gate_concurrency,
    sandbox: {},
    gates: { task_completed: GATE },
  });
  world.allowPrograms('sleep', 'bwrap', 'socat', 'rg', 'sh', 'bash', 'env', 'grep', 'which');
  for (const index of times(100, Number)) world.write(join(world.project, `src/file${index}.txt`), `${index}\n`);
  world.git(world.project, 'add', '.');
  world.git(world.project, 'commit', '-m', 'First');
  const team = await DrivenTeam.open(stage, world);
  await team.addWorkers(workers, { isolation: 'worktree' });
  return team;
}

/** Resolves with the seconds from the first `complete` until the last task has landed or failed. */
async function play(stage, { workers, tasks, bad = new Set() }, concurrency) {
  const team = await openTeam(stage, workers, concurrency);
  const { lead, world } = team;
  const { promise: allHaveOne, resolve: letGo } = gateOf();
  let handedOut = 0;
  const errors = [];
  const giveUp = (id) => lead.call('task_update', { id, action: 'cancel' });

  const work = async (worker, id) => {
    writeFileSync(join(worker.folder, bad.has(id) ? 'bad' : `${id}.txt`), id);
    if (++handedOut === workers) letGo(nowMs());
    await allHaveOne;
    const isRefused = await worker.relay.call('task_update', { id, action: 'complete', summary: 'Done' }).then(
      () => false,
      (error) => bad.has(id) || Promise.reject(error),
    );
    if (isRefused) await worker.relay.call('task_update', { id, action: 'requeue', assignee: 'lead' });
    worker.endTurn('Done.');
    if (isRefused) await giveUp(id);
  };
  // A verdict that takes longer than a call waits comes as mail.
  const fail = async (worker, id) => {
    if (!bad.has(id)) throw new Error(`${id} was blamed for another's fault.`);
    await worker.relay.call('task_update', { id, action: 'requeue', assignee: 'lead' });
    worker.endTurn('Done.');
    await giveUp(id);
  };
  team.on('input', (worker, input) => {
    const [, given] = /Task (t\d+): Step/.exec(input) ?? [];
    const [, failed] = /(t\d+) is not complete/.exec(input) ?? [];
    const acting = given
      ? work(worker, given)
      : failed
        ? fail(worker, failed)
        : Promise.resolve(worker.endTurn('Done.'));
    acting.catch((error) => errors.push(error));
  });

  await team.addTasks(tasks);
  const start = await allHaveOne;
  const startedAt = Date.now() - (nowMs() - start);
  const isOver = async () => {
    await stage.pause(1_000);
    if (errors.length > 0) throw errors[0];
    return (await lead.call('task_list')).tasks.every(({ status }) => status === 'completed' || status === 'cancelled');
  };
  await until('the board to be done', isOver, PATIENCE_MS);
  const ends = (await world.events('task.changed')).filter(({ data }) => ['completed', 'blocked'].includes(data.what));
  const landed = Number(world.git(world.project, 'rev-list', '--count', '--glob=refs/heads/teamd/*/all', '^HEAD'));
  if (landed !== tasks - bad.size) throw new Error(`${landed} tasks landed, and ${tasks - bad.size} should have.`);
  await stage.close();
  return (Date.parse(ends.at(-1).at) - startedAt) / 1000;
}

function gateOf() {
  const gate = {};
  gate.promise = new Promise((resolve) => Object.assign(gate, { resolve }));
  return gate;
}

export async function burst(stage) {
  const board = { workers: GATES_AT_ONCE, tasks: GATES_AT_ONCE };
  const [many, one] = [await play(stage, board, GATES_AT_ONCE), await play(stage, board, 1)];
  return [
    {
      title: `${board.tasks} tasks that are completed at once, with a gate of ${GATE_S} s: until all have landed`,
      figures: [single(`gate_concurrency ${GATES_AT_ONCE}`, many, 's'), single('gate_concurrency 1', one, 's')],
      targets: [atMost("in gates' time", many / GATE_S, 2)],
    },
  ];
}

export async function queue(stage) {
  const { workers, tasks, failing, seed } = QUEUE;
  const random = seededRandom(seed, 'failures');
  const bad = new Set();
  while (bad.size < failing) bad.add(`t${1 + random.below(tasks)}`);
  const rate = async (concurrency) =>
    ((tasks - failing) * 60) / (await play(stage, { workers, tasks, bad }, concurrency));
  const [many, one] = [await rate(GATES_AT_ONCE), await rate(1)];
  return [
    {
      title: `${workers} workers and ${tasks} tasks, of which ${failing} fail, with a gate of ${GATE_S} s: tasks landed`,
      figures: [
        single(`gate_concurrency ${GATES_AT_ONCE}`, many, 'a minute'),
        single('gate_concurrency 1', one, 'a minute'),
      ],
      targets: [atLeast('ratio', many / one, 4.5)],
    },
  ];
}
