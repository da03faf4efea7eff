// What a worker's wait means to the person: whether it ends by itself, why it is there, and what they can do.
import { wishOf } from '@teamd/shared/asks';
import type { EventType } from '@teamd/shared/events';
import type { State } from '@teamd/shared/operations/state';
import { oneLine } from '@teamd/shared/text';
import { directs, type Member } from '../store/members.ts';
import { publicId } from '../store/messages.ts';
import type { Store } from '../store/store.ts';
import type { Task } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';
import type { PauseReason, Worker } from '../store/workers.ts';
import { setbackOf } from '../tasks/setback.ts';
import { labelOf } from '../tasks/wording.ts';
import { isAway, isBusyWith, type Wait, waitOf } from '../workers/wait.ts';
import { awaitedHost } from '../workers/wording.ts';
import type { Uses } from './services.ts';

const QUOTED_CHARS = 300;

const making =
  (kind: State['kind']) =>
  (label: string, reason?: string, remedy?: string, cause?: string): State => ({ kind, label, reason, remedy, cause });

export const states = {
  running: making('running'),
  waiting: making('waiting'),
  needsPerson: making('needs_person'),
  stuck: making('stuck'),
};
const { running, waiting, needsPerson, stuck } = states;

export const onPage = (state: State, remedy: string): State => ({ ...state, on_page: remedy });

const ANSWER_ABOVE = 'Answer it at the top of the page.';

export const NO_ENVIRONMENT_STATE = needsPerson(
  'cannot start',
  'The workers wait for their environment, which is never stored.',
  "Resume the lead, or run `teamd start` in the team's project.",
  'environment',
);
const TEAM_STOPPED = onPage(
  needsPerson('team stopped', 'The user stopped the team.', '`teamd resume` lets it go on.', 'team stopped'),
  'Resume the team at the top of the page.',
);

export const quoted = (text: string) => JSON.stringify(oneLine(text, QUOTED_CHARS));
export const quotedEnd = (text: string) =>
  quoted(text.length < QUOTED_CHARS ? text : `…${text.slice(2 - QUOTED_CHARS)}`);
export const saying = ({ name }: Pick<Member, 'name'>) => `\`teamd say "@${name} ..."\``;
export const answering = (id: number) => `\`teamd approve ${publicId(id)}\` or \`teamd deny ${publicId(id)}\` answers.`;

export const causeOf = ({ name }: Pick<Member, 'name'>) => `member ${name}`;

const FAILURES: Record<string, string> = {
  login: 'login refused',
  usage_limit: 'usage limit',
  model: 'unknown model',
};

/** What the vendor said is in the event, with the advice that goes with it. */
function failureIn({ progress }: Store, worker: Worker, ...types: EventType[]) {
  const { cause, failure, why } = progress.latestOf(worker.id, ...types)?.data ?? {};
  const text = oneLine(String(failure ?? why ?? ''), 1_200);
  return { label: FAILURES[String(cause)], because: text ? `: ${text}${/[."]$/.test(text) ? '' : '.'}` : '.' };
}

function ofPause(store: Store, team: Team, worker: Worker, reason: PauseReason): State {
  const { name, limitedUntil } = worker;
  switch (reason) {
    case 'user':
      if (team.isStopped) return TEAM_STOPPED;
      return onPage(
        needsPerson('paused', `${name} was paused by the user.`, `\`teamd resume ${name}\` lets it go on.`),
        `Choose ${name} among the members, and press Resume.`,
      );
    case 'budget':
      return needsPerson('budget spent', `${name} is paused at a budget.`, '`teamd budget` raises it.', 'budget');
    case 'usage_limit': {
      const until = new Date(limitedUntil ?? 0).toISOString();
      const remedy = 'It goes on by itself then. A message to it makes it try at once.';
      return waiting(
        'usage limit',
        `${name} waits for its usage limit to reset, at ${until}.`,
        remedy,
        `limit ${until}`,
      );
    }
    case 'attached': {
      const remedy = 'It goes on when they quit `teamd attach`.';
      return waiting('in a terminal', `${name} is open in the user's terminal.`, remedy);
    }
    case 'repeats': {
      const text = `${name} is paused at max_repeats, for making one call again and again.`;
      return needsPerson('repeats itself', text, 'A message to it from you or the lead lets it go on.');
    }
    case 'vendor': {
      const { label = 'refused', because } = failureIn(store, worker, 'worker.paused');
      const text = `${name} waits until ${worker.adapter} takes its requests again${because}`;
      return needsPerson(
        label,
        text,
        'A message to it makes it try at once.',
        `${label} ${worker.adapter} ${worker.host}`,
      );
    }
    case 'peer_messages': {
      const remedy = 'Any message from you or the lead lets it go on.';
      return needsPerson('too many messages', `${name} is paused at max_peer_messages.`, remedy);
    }
  }
}

function ofAbsence(store: Store, worker: Worker): State {
  const { name, state } = worker;
  const remedy = `\`teamd call worker_add --name ${name} --on_existing reuse\` brings it back.`;
  if (state === 'removed') return { kind: 'done', label: state, reason: `${name} was removed.`, remedy };
  const { because } = failureIn(store, worker, 'worker.dead', 'worker.failed');
  return stuck(state, `${name} ${state === 'dead' ? 'is dead' : 'failed to start'}${because}`, remedy);
}

/** For a task that its worker has left open, and that no reminder will bring it back to. */
export function givenUp(store: Store, worker: Worker, task: Task): State {
  const stopped = `${worker.name} has stopped with ${labelOf(task)} open`;
  const remedy = `Write to it with ${saying(worker)}, or requeue or cancel the task.`;
  const state = (label: string, text: string) =>
    onPage(
      stuck(label, text, remedy),
      `Write to @${worker.name} in the chat, or open the task to requeue or cancel it.`,
    );
  if (worker.lastTurn === 'failed') {
    const { label = 'turn failed', because } = failureIn(store, worker, 'turn.ended');
    return state(label, `${stopped}. Its turn failed${because}`);
  }
  if (worker.lastTurn === 'interrupted') return state('interrupted', `${stopped}. Its turn was interrupted.`);
  const setback = task.failures > 0 ? setbackOf(store, task) : undefined;
  if (setback) return state('given up', `${stopped}. ${setback.reason}`);
  return state('given up', `${stopped}${worker.lastWords ? `: ${quotedEnd(worker.lastWords)}` : ''}.`);
}

function ofRest(store: Store, worker: Worker): State | undefined {
  const write = `Write to it with ${saying(worker)}.`;
  // Adding it again, as with another model, leaves the failure behind.
  if (
    worker.lastTurn === 'failed' &&
    store.progress.latestOf(worker.id, 'turn.ended', 'worker.added')?.type === 'turn.ended'
  ) {
    const { label = 'turn failed', because } = failureIn(store, worker, 'turn.ended');
    return stuck(label, `${worker.name}'s last turn failed${because}`, write);
  }
  if (worker.idleFailures === 0) return undefined;
  return stuck('gate fails', `${worker.name} has stopped, and its worker_idle gate still fails.`, write);
}

export function lastWordOf({ progress, messages }: Store, { id }: Worker) {
  return messages.get(progress.lastWordToDirectors(id, progress.lastJobOf(id)) ?? null);
}

export function withQuestion(worker: Worker, words: string | undefined): State {
  const text = `${worker.name} waits for an answer to ${quotedEnd(words ?? worker.lastWords ?? '')}.`;
  return onPage(
    needsPerson('has a question', text, `Give it with ${saying(worker)}.`),
    `Answer @${worker.name} in the chat.`,
  );
}

function ofAnswer(store: Store, worker: Worker, from: Member, mayLeadAct: () => boolean): State {
  if (!directs(from)) return waiting(`waits for ${from.name}`, `${worker.name} waits for ${from.name}'s answer.`);
  const state = withQuestion(worker, lastWordOf(store, worker)?.text);
  const isLeadsTurn = from.kind === 'lead' && mayLeadAct();
  return isLeadsTurn ? { ...state, kind: 'waiting', label: 'asks the lead', lapses: true } : state;
}

function ofTurn({ progress }: Store, { id, name, adapter }: Worker): State | undefined {
  const last = progress.latestOf(id, 'worker.backed_off', 'turn.started', 'step.text', 'step.tool_call');
  if (last?.type !== 'worker.backed_off') return undefined;
  const text = `${name} is held up: ${last.data.why}`;
  return { ...waiting('API overloaded', text, 'It tries again by itself.', `overloaded ${adapter}`), lapses: true };
}

export type StateServices = Uses<'store' | 'settings' | 'leads'>;

function stateFrom(
  services: StateServices,
  team: Team,
  worker: Worker,
  wait: Wait,
  mayLeadAct: () => boolean,
): State | undefined {
  const { store, settings } = services;
  const { name } = worker;
  if (wait.for === 'revival') return ofAbsence(store, worker);
  if (wait.for === 'resumption') return ofPause(store, team, worker, wait.reason);
  if (isBusyWith(wait) && !settings.environment(team.id)) return NO_ENVIRONMENT_STATE;
  const left = isBusyWith(wait) ? undefined : store.board.nextMoveOf(worker.id, ['lead_told']);
  if (left) return givenUp(store, worker, left);
  if (wait.for === 'host' || (wait.for === 'nothing' && isAway(worker))) {
    const text = `${name} waits for ${awaitedHost(worker, settings.of(team))}.`;
    if (worker.hostTrouble === null || worker.relocation === 'leaving') return waiting('changing host', text);
    return waiting('host out of reach', text, '`teamd doctor` checks the connection.', `host ${worker.host}`);
  }
  switch (wait.for) {
    case 'approval': {
      const { subject, request } = store.approvals.require(wait.messageId);
      const text = `${name} asks to ${wishOf(subject)}: ${quoted(request)}.`;
      return onPage(needsPerson('needs approval', text, answering(wait.messageId)), ANSWER_ABOVE);
    }
    case 'plan_answer':
      return onPage(
        needsPerson('has a plan', `${name} has a plan.`, answering(store.messages.openPlanIds(worker).at(-1) ?? 0)),
        ANSWER_ABOVE,
      );
    case 'answer':
      return ofAnswer(store, worker, wait.from, mayLeadAct);
    case 'teammate':
      return waiting(`waits for ${wait.from.name}`, `${name} waits for ${wait.from.name}, who is at work.`);
    case 'command': {
      const remedy = `If that never ends, tell it so with ${saying(worker)}.`;
      return waiting('waits for a command', `${name} waits for a background command.`, remedy);
    }
    case 'workspace':
      return running('preparing', `${name}'s workspace is being made ready.`);
    case 'idle_gate':
      return running('gate running', `${name}'s worker_idle gate is running.`);
    case 'start':
      return running('starting', `${name} is starting.`);
    case 'turn':
    case 'mail':
      return ofTurn(store, worker);
    case 'nothing':
      return ofRest(store, worker);
  }
}

/** Nothing for one that is simply at work, or has nothing to do. `mayLeadAct` changes only its kind and label. */
export function workerState(
  services: StateServices,
  team: Team,
  worker: Worker,
  mayLeadAct = () => false,
): State | undefined {
  const wait = waitOf(services.store, worker);
  const state = stateFrom(services, team, worker, wait, mayLeadAct);
  if (!state?.reason || state.kind === 'running' || ['teammate', 'command'].includes(wait.for)) return state;
  return { ...state, reason: services.store.redactorOf(team.id)(state.reason), cause: state.cause ?? causeOf(worker) };
}
