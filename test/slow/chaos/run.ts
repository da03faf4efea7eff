import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import which from 'which';
import { copyInstallation } from '../../support/installation.ts';
import { seededRandom } from '../../support/random.ts';
import { until } from '../../support/until.ts';
import { World } from '../../support/world.ts';
import { audit, auditTasks } from './audit.ts';
import { BoardWork } from './board.ts';
import { Fleet, HOST_OF } from './hosts.ts';
import { Killer } from './killer.ts';
import { HookedLead, PlainLead } from './leads.ts';
import { Ledger } from './ledger.ts';
import { processesOf } from './processes.ts';
import { Traffic } from './traffic.ts';

const TEAMS = [
  { team: 'hooked', Lead: HookedLead, workers: ['ann', 'ben', 'cy'] },
  { team: 'plain', Lead: PlainLead, workers: ['dot', 'eve'] },
];
const BOARD = { team: 'board', workers: ['fay', 'gus', 'hal'] };
const teamOf = (worker) => [...TEAMS, BOARD].find(({ workers }) => workers.includes(worker)).team;

export const WITHOUT_REDELIVERY = [/(?<![.\w])requeue\(\w+,\s*\{[^}]*\},\s*\w+,\s*\w+\)\s*\{/, '$&return;'];
export const WITHOUT_CLEAR_UP = [
  /async function endRecordedRuns\([^)]*\)\s*\{/,
  '$&return;',
  ['helper', 'helper-guard'],
];
/** Nothing has been accepted or shown for this long: what is missing by then will not come. */
const STUCK_MS = 30_000;
/** The longest that teamd waits between two tries to reach a host. */
const BACK_OFF_MS = 30_000;
const LOOK_MS = 250;

async function outcomesIn(world) {
  const events = await world.events('mail.answered');
  return events.map(({ team, member, data }) => ({ id: data.id, team, to: member, by: data.by }));
}

async function openTeams({ world, dist, ledger, seed, hostOf }) {
  const traffic = [];
  for (const { team, Lead, workers } of TEAMS) {
    const lead = new Lead({ world, dist, team, ledger });
    await lead.start();
    await Promise.all(workers.map((name) => lead.call('worker_add', { team, name, host: hostOf[name] })));
    traffic.push(new Traffic({ lead, workers, hostOf, ledger, random: seededRandom(seed, team) }));
  }
  return traffic;
}

async function openBoard({ world, dist, ledger, seed, hostOf }) {
  const { team, workers } = BOARD;
  symlinkSync(which.sync('sleep'), join(world.bin, 'sleep'));
  world.git(world.project, 'commit', '--allow-empty', '--message', 'Begin');
  const lead = new PlainLead({ world, dist, team, ledger });
  await lead.start();
  const add = (name) => lead.call('worker_add', { team, name, isolation: 'worktree', host: hostOf[name] });
  await Promise.all(workers.map(add));
  return new BoardWork({ world, lead, ledger, random: seededRandom(seed, team) });
}

/** Resolves true when `isDone`, and false when the agents have stood still for too long. */
async function whileMoving({ ledger, fleet }, progress, isDone) {
  const patienceMs = STUCK_MS + (fleet.machines.length > 0 ? BACK_OFF_MS : 0);
  for (let count = 0, movedAt = Date.now(); Date.now() - movedAt < patienceMs; await delay(LOOK_MS)) {
    ledger.catchUp();
    if (await isDone()) return true;
    const now = progress();
    if (now > count || fleet.isFrozen) [count, movedAt] = [now, Date.now()];
  }
  return false;
}

/** Sends and kills, and then lets the teams come to rest. */
async function storm({ world, fleet, ledger, traffic, killer, messages, tasks, kills, onProgress, signal }) {
  let isOver = false;
  const sent = () => ledger.accepted.length;
  const share = () => Math.min(sent() / messages, tasks > 0 ? ledger.tasksHandedIn.size / tasks : 1);
  // Mail that goes on must not hide a board that stands still.
  const progress = () => Math.min(sent(), messages) + ledger.shown.filter(({ team }) => team === BOARD.team).length;
  const actors = Promise.all([
    killer.run({ kills, isOver: () => isOver, isDue: (kill) => share() >= (kill + 0.5) / (kills + 1) }),
    ...traffic.map((one) =>
      one.run(
        () => isOver,
        () => share() < 1 && sent() / messages > share() + 0.1,
      ),
    ),
  ]);
  try {
    const isComplete = await whileMoving({ ledger, fleet }, progress, () => {
      signal?.throwIfAborted();
      onProgress?.({ messages: sent(), kills: killer.total });
      return share() >= 1 && killer.total === kills;
    });
    for (const one of traffic) one.finish();
    const sentOrShown = () => sent() + ledger.shown.length;
    await whileMoving({ ledger, fleet }, sentOrShown, async () => {
      if (fleet.isFrozen) return false;
      if (!traffic.every((one) => one.hasFinished) || audit(ledger, []).lost.length > 0) return false;
      const { teams } = await world.ask('status').catch(() => ({}));
      const isAtRest = teams?.every(({ workers }) => workers.every(({ activity }) => activity !== 'working'));
      return isAtRest && audit(ledger, await outcomesIn(world)).withoutOutcome.length === 0;
    });
    return isComplete;
  } finally {
    isOver = true;
    await actors;
  }
}

async function processesLeft(world, machines, traffic) {
  await world.teamd('stop');
  await Promise.all(traffic.map(({ lead }) => lead.close()));
  await until('the last processes to end', () => processesOf(machines).length === 0, 5_000).catch(() => {});
  return processesOf(machines);
}

/** `hosts`: most workers and the gates run on three other machines. `keep`: a folder that gets the store, the logs and the journal. */
export async function runChaos({
  seed,
  messages,
  tasks = 0,
  kills,
  hosts = false,
  redelivery = true,
  clearUp = true,
  keep,
  onProgress,
  signal,
}) {
  if (process.platform !== 'linux') throw new Error('The chaos run finds its processes in /proc, and so needs Linux.');
  const world = new World();
  const fleet = new Fleet();
  const hostOf = hosts ? HOST_OF : {};
  const ledger = new Ledger(world, teamOf);
  try {
    const gates = { task_completed: 'sleep 0.05; echo >> "$HOME/gates"' };
    world.configure({ max_peer_messages: 1_000_000, gates, ...(hosts && (await fleet.open(world))) });
    const patch = (!redelivery && WITHOUT_REDELIVERY) || (!clearUp && WITHOUT_CLEAR_UP);
    const dist = copyInstallation(world, { patch });
    const board = await openBoard({ world, dist, ledger, seed, hostOf });
    const traffic = [board, ...(await openTeams({ world, dist, ledger, seed, hostOf }))];
    const killer = new Killer({ world, fleet, ledger, random: seededRandom(seed, 'killer') });
    const isComplete = await storm({
      world,
      fleet,
      ledger,
      traffic,
      killer,
      messages,
      tasks,
      kills,
      onProgress,
      signal,
    });

    const outcomes = await outcomesIn(world);
    const repository = await board.close();
    const left = await processesLeft(world, [world, ...fleet.machines], traffic);
    ledger.catchUp();
    return {
      messages: ledger.accepted.length,
      dispatches: ledger.accepted.filter(({ isDispatch }) => isDispatch).length,
      deliveries: ledger.shown.length,
      markedRepeats: ledger.shown.filter(({ isMarked }) => isMarked).length,
      tasks: ledger.tasks.length,
      merges: board.merges,
      gatesOnHosts: fleet.gatesRun(),
      kills: killer.counts,
      faults: {
        ...audit(ledger, outcomes),
        ...auditTasks(ledger, repository),
        turnsAtOnce: ledger.turns.overlaps,
        leftInGit: repository.leftovers,
        processesLeft: left.map(({ pid, program }) => `${pid} ${program}`),
        refusedCalls: traffic.flatMap(({ errors }) => errors),
        standstills: isComplete ? [] : [`after ${ledger.accepted.length} messages`],
      },
    };
  } finally {
    ledger.close();
    for (const { pid } of processesOf([world])) world.track(pid);
    if (keep) cpSync(world.home, keep, { recursive: true, filter: (path) => !path.endsWith('.sock') });
    await world.close();
  }
}
