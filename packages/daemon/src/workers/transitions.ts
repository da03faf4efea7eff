// The only writer of a worker's state. Call within a transaction.
import type { EventData, EventType } from '@teamd/shared/events';
import type { Store } from '../store/store.ts';
import {
  type PauseReason,
  PROFILE_KEYS,
  type Worker,
  type WorkerChanges,
  type WorkerProfile,
} from '../store/workers.ts';

type State = Worker['state'];

interface Transition {
  from: readonly State[];
  /** The state stays if there is none. */
  to?: State;
  event?: EventType;
  /** What it always writes. */
  sets?: WorkerChanges;
  /** What its caller may give. */
  takes?: readonly (keyof WorkerChanges)[];
}

const PRESENT = ['starting', 'running'] as const;
const IN_TEAM = [...PRESENT, 'dead', 'failed'] as const;
const NO_TURN = { inTurn: false, needsIdleCheck: false, hasBackgroundCommand: false };
const GONE = {
  ...NO_TURN,
  isLeaving: false,
  crashes: 0,
  peerMessages: 0,
  isPauseUntold: false,
  openGate: null,
  limitedUntil: null,
  hostTrouble: null,
  relocation: null,
};
const PLACED = [...PROFILE_KEYS, 'relocation', 'hostTrouble', 'stops'] as const;

export const WORKER_TRANSITIONS = {
  revive: { from: ['dead', 'failed', 'removed'], to: 'starting', event: 'worker.added', takes: PROFILE_KEYS },
  reconfigure: { from: ['running'], event: 'worker.added', sets: { isLeaving: false }, takes: PLACED },
  become_ready: { from: PRESENT, to: 'running', event: 'worker.ready' },
  fail_to_start: { from: PRESENT, to: 'failed', event: 'worker.failed', sets: GONE, takes: ['pauses'] },
  /** It could not start as it was to be, and is again what it was. */
  revert: { from: PRESENT, event: 'worker.failed', takes: [...PLACED, 'state'] },
  start_leaving: { from: ['running'], event: 'worker.leaving', sets: { isLeaving: true } },
  die: { from: ['running'], to: 'dead', event: 'worker.dead', sets: GONE, takes: ['pauses'] },
  remove: { from: IN_TEAM, to: 'removed', event: 'worker.removed', sets: GONE, takes: ['pauses'] },

  start_turn: {
    from: PRESENT,
    event: 'turn.started',
    sets: { inTurn: true, toolCalls: 0, needsIdleCheck: false },
    takes: ['turnStartedAt', 'openGate'],
  },
  end_turn: {
    from: PRESENT,
    event: 'turn.ended',
    sets: { crashes: 0 },
    takes: ['inTurn', 'lastTurn', 'lastWords', 'awaits', 'needsIdleCheck'],
  },
  keep_turn: { from: PRESENT, sets: { inTurn: true } },
  drop_turn: {
    from: PRESENT,
    event: 'turn.ended',
    sets: { ...NO_TURN, lastTurn: 'interrupted', awaits: [] },
    takes: ['stops'],
  },
  crash: { from: PRESENT, event: 'worker.crashed', takes: ['crashes'] },
  start_commands: { from: PRESENT, sets: { hasBackgroundCommand: true } },
  end_commands: { from: PRESENT, event: 'worker.commands_ended', sets: { hasBackgroundCommand: false } },
  name_conversation: { from: PRESENT, takes: ['conversation'] },
  name_login: { from: PRESENT, takes: ['paysWith'] },
  lose_conversation: { from: PRESENT, event: 'worker.reset', sets: { ...NO_TURN, conversation: null } },
  fall_back: {
    from: PRESENT,
    event: 'worker.fell_back',
    sets: { ...NO_TURN, conversation: null, parkedConversation: null, fallback: null, effort: null, paysWith: null },
    takes: ['adapter', 'model'],
  },

  note_host: { from: ['running'], event: 'worker.host_changed', takes: ['hostTrouble'] },
  leave_host: {
    from: ['running'],
    event: 'worker.host_changed',
    sets: { relocation: 'leaving' },
    takes: ['hostTrouble', 'stops'],
  },
  change_host: { from: PRESENT, sets: { hostTrouble: null, paysWith: null }, takes: ['host', 'relocation'] },
  arrive: { from: PRESENT, event: 'worker.host_changed', sets: { relocation: null } },

  pause: { from: IN_TEAM, event: 'worker.paused', takes: ['pauses', 'limitedUntil', 'isPauseUntold', 'stops'] },
  resume: {
    from: IN_TEAM,
    event: 'worker.resumed',
    takes: ['pauses', 'limitedUntil', 'isPauseUntold', 'peerMessages'],
  },
  attach: { from: ['running'], takes: ['attachment', 'stops'] },
  detach: { from: [...IN_TEAM, 'removed'], sets: { attachment: null } },
  tell_of_pause: { from: PRESENT, sets: { isPauseUntold: false } },
  count_peer_messages: { from: IN_TEAM, takes: ['peerMessages', 'lastPeerMessage'] },
  change_budget: { from: IN_TEAM, takes: ['budget', 'budgetLevel'] },

  get_job: { from: IN_TEAM, sets: { idleFailures: 0 }, takes: ['peerMessages', 'chargedTaskId'] },
  take_up_job: { from: PRESENT, takes: ['lastDispatcher', 'chargedTaskId'] },
  get_plan_answer: { from: ['running'], event: 'plan.answered', takes: ['isPlanning', 'planAnsweredAt'] },
  open_gate: { from: PRESENT, sets: { needsIdleCheck: false }, takes: ['openGate'] },
  close_gate: { from: PRESENT, sets: { openGate: null, needsIdleCheck: false }, takes: ['idleFailures'] },
  change_folder: {
    from: IN_TEAM,
    takes: ['reviewId', 'conversation', 'conversationTaskId', 'parkedConversation', 'stops'],
  },
  turn_to_task: {
    from: ['running'],
    event: 'worker.turned',
    takes: ['conversation', 'conversationTaskId', 'chargedTaskId', 'stops'],
  },
  set_work_aside: { from: [...IN_TEAM, 'removed'], takes: ['asideBranch'] },
} as const satisfies Record<string, Transition>;

type Name = keyof typeof WORKER_TRANSITIONS;
type Given<Of extends Name> = (typeof WORKER_TRANSITIONS)[Of] extends {
  takes: readonly (infer Key extends keyof WorkerChanges)[];
}
  ? Pick<WorkerChanges, Key>
  : Record<string, never>;

export function enterWorker(
  store: Store,
  teamId: string,
  name: string,
  profile: WorkerProfile,
  data: EventData,
): Worker {
  const worker = store.workers.insert(teamId, name, profile);
  store.events.about(worker, 'worker.added', data);
  return worker;
}

/** Checks the guard against the stored row, writes it and appends the event. Returns the worker as it is now. */
export function moveWorker<Of extends Name>(
  store: Store,
  workerId: number,
  name: Of,
  given?: Given<Of>,
  data?: EventData,
): Worker {
  const { from, to, event, sets }: Transition = WORKER_TRANSITIONS[name];
  const worker = store.workers.require(workerId);
  if (!from.includes(worker.state)) throw new Error(`${worker.name} is ${worker.state}, and cannot ${name}.`);
  const changes = { ...sets, ...given, ...(to && { state: to }) };
  store.workers.write(workerId, changes);
  if (event) store.events.about(worker, event, data);
  else store.changes.note(worker.teamId, workerId);
  return { ...worker, ...changes };
}

const ON_RESUME: Partial<Record<PauseReason, Given<'resume'>>> = {
  usage_limit: { limitedUntil: null },
  vendor: { limitedUntil: null },
  peer_messages: { isPauseUntold: false, peerMessages: 0 },
};

export function pauseWorker(
  store: Store,
  workerId: number,
  why: PauseReason,
  given: Given<'pause'> = {},
  data: EventData = {},
): void {
  const { pauses } = store.workers.require(workerId);
  if (!pauses.includes(why))
    moveWorker(store, workerId, 'pause', { ...given, pauses: [...pauses, why] }, { why, ...data });
}

/** Takes one reason away. Others may keep it paused. */
export function resumeWorker(store: Store, workerId: number, why: PauseReason): void {
  const { pauses } = store.workers.require(workerId);
  if (!pauses.includes(why)) return;
  const rest = pauses.filter((reason) => reason !== why);
  moveWorker(
    store,
    workerId,
    'resume',
    { ...ON_RESUME[why], pauses: rest },
    { why, still: rest.length > 0 ? rest : undefined },
  );
}

/** It tries its vendor again, whether it waited for a usage limit to reset or for something to be mended. */
export function resumeFromVendor(store: Store, workerId: number): void {
  resumeWorker(store, workerId, 'usage_limit');
  resumeWorker(store, workerId, 'vendor');
}

/** What the person or a budget has paused stays paused when it is revived. */
export const lastingPauses = ({ pauses }: Worker) =>
  pauses.filter((reason) => reason === 'user' || reason === 'budget');
