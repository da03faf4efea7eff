// What one worker means for where its team stands.

import { explain } from '@teamd/shared/states';
import { isQuestion, outsideCode } from '../mail/text.ts';
import { directs, type Member } from '../store/members.ts';
import { type Message, NOTICE_MARK, publicId, shownText } from '../store/messages.ts';
import type { Store } from '../store/store.ts';
import { taskName } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';
import type { PauseReason, Worker } from '../store/workers.ts';
import { mayTakeAny } from '../tasks/handout.ts';
import { workerObstacle } from '../teams/obstacles.ts';
import { givenUp, lastWordOf, quoted, saying, withQuestion } from '../teams/worker-state.ts';
import { isAway, type Wait } from '../workers/wait.ts';
import { isRecent } from './lead.ts';
import { about, needsPerson, type Reason, type StandingServices, stuck, working } from './reasons.ts';

/** A question further from the end of a report is a part of that report. */
const CLOSING_CHARS = 500;

/** With no task to its name, what it last did was for a job or a teammate. */
const wasOnJob = ({ chargedTaskId }: Worker) => chargedTaskId === null;

function hasWorkAhead(store: Store, worker: Worker): boolean {
  const { deliveries, board } = store;
  if (worker.inTurn || worker.openGate || deliveries.hasDue(worker.id) || deliveries.hasHanded(worker.id)) return true;
  return board.nextMoveOf(worker.id) !== undefined || mayTakeAny(store, worker);
}

function occasionOfPause({ progress }: Store, worker: Worker, reason: PauseReason): string | undefined {
  if (reason === 'user' || reason === 'attached') return undefined;
  // A team's budget pauses its workers one after another.
  if (reason === 'budget') return `budget ${progress.latestIn(worker.teamId, 'budget.changed')?.seq}`;
  // It tries again every few minutes, and each refusal pauses it anew.
  if (reason === 'vendor') return `vendor ${worker.id} ${progress.lastCompletedTurn(worker.id)}`;
  return `pause ${progress.latestOf(worker.id, 'worker.paused')?.seq}`;
}

function ofPause(services: StandingServices, worker: Worker, reason: PauseReason): Reason | undefined {
  const { store } = services;
  if (reason !== 'peer_messages' && !hasWorkAhead(store, worker)) return undefined;
  const text = `${workerObstacle(services, worker)}.`;
  // Whoever has attached to it need not be called.
  return reason === 'usage_limit' || reason === 'attached'
    ? working(text)
    : needsPerson(text, occasionOfPause(store, worker, reason));
}

/** A server that is left running never ends, and nothing tells it from a long build. */
function ofCommand({ store, settings }: StandingServices, team: Team, worker: Worker): Reason | undefined {
  const { id, name } = worker;
  const isAwaited =
    wasOnJob(worker) ||
    worker.lastDispatcher !== null ||
    store.board.nextMoveOf(id) ||
    store.reports.dependingOn(id).length > 0;
  if (!isAwaited) return undefined;
  const seconds = settings.of(team).stall_notice_s;
  const turn = store.progress.latestOf(id, 'turn.ended');
  if (isRecent(store, turn?.at, seconds * 1000)) return working(`${name} waits for a background command.`);
  const text = `${name} has had a background command running for over ${seconds} s. Wait for it, or tell it to end that with ${saying(worker)}.`;
  return needsPerson(text, `command ${turn?.seq}`);
}

function asking(worker: Worker, word: Message | undefined): Reason {
  return needsPerson(explain(withQuestion(worker, word?.text)), `question ${worker.id} ${word?.id}`);
}

function ofAnswer({ store, settings }: StandingServices, team: Team, worker: Worker, from: Member): Reason | undefined {
  if (directs(from)) {
    const hasGivenUp = store.board.nextMoveOf(worker.id, ['lead_told']);
    return hasGivenUp ? undefined : asking(worker, lastWordOf(store, worker));
  }
  const since = Math.max(
    store.progress.latestOf(worker.id, 'turn.ended')?.at ?? 0,
    store.joined.require(from.id).seenAt,
  );
  const text = `${worker.name} waits for ${from.name}'s answer`;
  if (isRecent(store, since, settings.of(team).stall_notice_s * 1000)) return working(`${text}.`);
  return stuck(`${text}, who has gone silent. Look at its terminal, or answer with ${saying(worker)}.`);
}

/** For a worker that is not at work itself. */
export function reasonOfWait(services: StandingServices, team: Team, worker: Worker, wait: Wait): Reason | undefined {
  if (wait.for === 'resumption') return ofPause(services, worker, wait.reason);
  const isDelayed =
    wait.for === 'host' || (wait.for === 'nothing' && isAway(worker) && hasWorkAhead(services.store, worker));
  if (isDelayed) return working(`${workerObstacle(services, worker)}.`);
  const command = worker.hasBackgroundCommand ? ofCommand(services, team, worker) : undefined;
  if (wait.for === 'answer' && command?.state !== 'working') return ofAnswer(services, team, worker, wait.from);
  if (wait.for !== 'plan_answer') return command;
  const id = publicId(services.store.messages.openPlanIds(worker).at(-1) ?? 0);
  return needsPerson(`${workerObstacle(services, worker)}.`, `plan ${id}`);
}

/** A job that ended without its answer, and that nobody has followed up. A job that preempts another replaces it. */
export function hasLostJob({ progress }: Store, { id }: Worker): boolean {
  const lost = progress.lastLostJobOf(id);
  return (
    lost !== undefined && progress.lastJobOf(id) <= (lost.state === 'interrupted' ? lost.messageId : lost.noticeId)
  );
}

function failureOf(store: Store, worker: Worker): string | undefined {
  const { id, name, state, lastTurn } = worker;
  const lost = hasLostJob(store, worker) ? store.progress.lastLostJobOf(id) : undefined;
  const message = lost && store.messages.get(lost.noticeId);
  const notice = message && shownText(message).replace(NOTICE_MARK, '');
  const told = notice ? ` The notice was ${quoted(notice)}.` : '';
  if (state !== 'running') {
    const hadWork = lost || store.deliveries.hasDue(id) || (state === 'dead' && wasOnJob(worker));
    const fix = `\`teamd call worker_add --name ${name} --on_existing reuse\` brings it back`;
    return hadWork ? `${name} is ${state}, with work unanswered.${told} ${fix}.` : undefined;
  }
  const again = `Write to it with ${saying(worker)}, or remove it.`;
  if (lost) return `${name} has not answered ${publicId(lost.messageId)}.${told} ${again}`;
  if (!wasOnJob(worker)) return undefined;
  if (lastTurn === 'failed') return `${name}'s last turn failed, as \`teamd logs ${name}\` shows. ${again}`;
  if (lastTurn === 'interrupted') return `${name}'s last turn was interrupted. ${again}`;
  const why = store.progress.latestOf(id, 'turn.ended', 'worker.commands_ended')?.data.why;
  return why ? `${name}'s background command was cut off before it could report on it: ${why}. ${again}` : undefined;
}

/** What it has left behind. It goes through the worker's history, so ask only once the team is at rest. */
export function reasonAtRest(store: Store, worker: Worker): Reason | undefined {
  const task = store.board.nextMoveOf(worker.id, ['lead_told']);
  if (task) return about({ task: taskName(task) }, stuck(explain(givenUp(store, worker, task))));
  const failure = failureOf(store, worker);
  if (failure) return stuck(failure);
  if (worker.idleFailures > 0)
    return stuck(
      `${worker.name} has stopped, and its worker_idle gate still fails. Write to it with ${saying(worker)}.`,
    );
  const word = wasOnJob(worker) && worker.state === 'running' ? lastWordOf(store, worker) : undefined;
  const asks = word && word.kind !== 'plan' && isQuestion(outsideCode(word.text).slice(-CLOSING_CHARS));
  return asks ? asking(worker, word) : undefined;
}
