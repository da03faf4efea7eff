// What a task's wait means to the person: whether it ends by itself, why it is there, and what they can do.

import type { State } from '@teamd/shared/operations/state';
import { isHeldUp } from '@teamd/shared/states';
import { counted, shortList } from '@teamd/shared/text';
import { isOpen, type Task, taskName } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';
import type { Worker } from '../store/workers.ts';
import { taskInHand } from '../tasks/handout.ts';
import { setbackOf } from '../tasks/setback.ts';
import { type BoardView, describeWait, type TaskWait, taskWait, viewOf } from '../tasks/wait.ts';
import type { Uses } from '../teams/services.ts';
import { NO_ENVIRONMENT_STATE, type StateServices, states } from '../teams/worker-state.ts';
import { isAway, isInTerminal } from '../workers/wait.ts';
import { gatesHeld, pausedTask } from './board.ts';
import { type MemberStates, memberStates } from './member-states.ts';
import { withMember, withoutTaker } from './task-holders.ts';

const { running, waiting, stuck } = states;
const NAMED = 3;

const PHASES = {
  vetting: 'being vetted',
  preparing: 'being prepared',
  checking: 'gate running',
  landing: 'landing',
  publishing: 'landing',
};

export type TaskStateServices = StateServices & Uses<'heldGates' | 'repositories'>;

/** What is read once for all the tasks of a team. */
export interface Scene extends TaskStateServices, MemberStates {
  team: Team;
  /** By worker, what holds up the task that it has handed in. */
  inHand: Map<number, State | undefined>;
  view: BoardView;
}

function closed({ status, isOverridden }: Task): State {
  if (status === 'cancelled') return { kind: 'cancelled', label: 'cancelled' };
  return { kind: 'done', label: isOverridden ? 'done, gate overridden' : 'done' };
}

function withTeamd({ heldGates, settings, team }: Scene, state: State): State {
  if (heldGates.has(team.id)) return gatesHeld(team);
  return settings.environment(team.id) ? state : NO_ENVIRONMENT_STATE;
}

/** A workspace is not prepared while its host is out of reach, or the person is in it. */
function withoutWorkspace({ store, ofWorker }: Scene, { phase, holderId }: Task): State | undefined {
  const holder = phase === 'preparing' ? store.workers.get(holderId) : undefined;
  return holder && (isAway(holder) || isInTerminal(holder)) ? ofWorker(holder) : undefined;
}

/** The gates of a worker in a shared folder run on this machine. */
function withoutGateHost({ store, repositories, team }: Scene, { phase, holderId }: Task): State | undefined {
  const hosts = phase === 'checking' || phase === 'landing' ? repositories.awaitedGateHosts(team.id) : [];
  if (hosts.length === 0 || store.workers.get(holderId)?.isIsolated === false) return undefined;
  const text = `Its gates wait for ${shortList(hosts, NAMED, ' or ')}, which is out of reach. teamd goes on trying.`;
  return waiting('host out of reach', text, '`teamd doctor` checks the connection.', `gate host ${hosts}`);
}

function ofAttempts(scene: Scene, { open }: Extract<TaskWait, { for: 'attempts' }>): State {
  const each = open.map(({ attempt, wait }) => stateFrom(scene, attempt, wait));
  const label = open.length > 0 ? counted(open.length, 'attempt') : 'comparing attempts';
  const held = each.find(isHeldUp);
  if (held) return held;
  const reason = [...new Set(each.flatMap((one) => one.reason ?? []))].join(' ') || undefined;
  return each.length === 0 || each.some(({ kind }) => kind === 'running')
    ? running(label, reason)
    : waiting(label, reason);
}

const withCause = (task: Task, state: State): State => ({
  ...state,
  cause: state.cause ?? (isHeldUp(state) ? `task ${task.id}` : undefined),
});

/** A workspace holds one task until that has landed, so an idle worker is not free while its work is held up. */
function heldUpBy(scene: Scene, worker: Worker): State | undefined {
  const { store, view, inHand } = scene;
  if (inHand.has(worker.id)) return inHand.get(worker.id);
  // Set first, since the task in hand may lead back to this worker.
  inHand.set(worker.id, undefined);
  const own = taskInHand(store, worker);
  const task = own && (store.tasks.get(own.attemptOf) ?? own);
  const state = task && stateFrom(scene, task, taskWait(view, task));
  if (!task || !state || !isHeldUp(state)) return undefined;
  const reason = `${worker.name} is not free before ${taskName(task)} is done. ${state.reason}`;
  const page = state.on_page?.replace('the task', taskName(task));
  inHand.set(worker.id, { ...withCause(task, state), reason, on_page: page });
  return inHand.get(worker.id);
}

function ofTakers(scene: Scene, task: Task, able: Worker[], waits: () => string): State {
  if (able.length === 0) return withoutTaker(scene, task, waits());
  const stateOf = (worker: Worker) => scene.ofWorker(worker) ?? heldUpBy(scene, worker);
  const isHalted = (worker: Worker) => (stateOf(worker)?.kind ?? 'running') !== 'running';
  if (!able.every(isHalted)) return waiting('ready', `${waits().slice(0, -1)} to be free.`);
  const each = able.flatMap((worker) => stateOf(worker) ?? []);
  const first = each.find((one) => !isHeldUp(one)) ?? each[0];
  return { kind: 'waiting', ...first, label: 'no worker free', reason: `${waits()} ${first?.reason}` };
}

function stateFrom(scene: Scene, task: Task, wait: TaskWait): State {
  const waits = () => `It waits for ${describeWait(task, wait)}.`;
  switch (wait.for) {
    case 'nothing':
      return closed(task);
    case 'lead': {
      const state = pausedTask(scene.store, task);
      const setback = setbackOf(scene.store, task);
      return setback ? { ...state, reason: `${state.reason} ${setback.reason}` } : state;
    }
    case 'teamd':
      return (
        withoutWorkspace(scene, task) ?? withTeamd(scene, withoutGateHost(scene, task) ?? running(PHASES[wait.phase]))
      );
    case 'queue': {
      const isNext = wait.isGated || wait.ahead.length === 0;
      const state = isNext ? running('landing', waits()) : waiting('queued to land', waits());
      return withTeamd(scene, withoutGateHost(scene, task) ?? state);
    }
    case 'dependencies': {
      if (wait.cancelled.length === 0) return waiting(`after ${shortList(wait.blockers, NAMED)}`);
      const remedy = 'Edit it so that it no longer depends on what was cancelled, or cancel it too.';
      return stuck('needs a cancelled task', waits(), remedy, `cancelled ${wait.cancelled}`);
    }
    case 'files': {
      const remedy = `It starts when ${taskName(wait.of)} is done. Only workers in the shared folder have to take turns like this.`;
      return waiting(`shares files with ${taskName(wait.of)}`, waits(), remedy, `files ${wait.of.id}`);
    }
    case 'attempts':
      return ofAttempts(scene, wait);
    case 'member':
      return withMember(scene, task, wait);
    case 'worker':
      return ofTakers(scene, task, wait.able, waits);
  }
}

/** Call it once for a request. It reads the team's workers only if a task is open, and each one's state only once. */
export function taskStates(
  services: TaskStateServices,
  team: Team,
  members = memberStates(services, team),
): (task: Task) => State {
  const { store, settings, leads, heldGates, repositories } = services;
  const redact = store.redactorOf(team.id);
  const inHand = new Map<number, State | undefined>();
  let view: BoardView | undefined;
  return (task) => {
    if (!isOpen(task)) return closed(task);
    if (team.status === 'archived') return { kind: 'cancelled', label: 'left open', reason: 'The team has ended.' };
    view ??= viewOf(store, team, repositories.gatedTaskIds(team.id));
    const scene = {
      store,
      settings,
      leads,
      heldGates,
      repositories,
      team,
      view,
      inHand,
      ...members,
    };
    const state = stateFrom(scene, task, taskWait(view, task));
    return { ...withCause(task, state), reason: state.reason && redact(state.reason) };
  };
}
