// Whom the words go to with which a worker ends a turn. They join its earlier words, and never replace them.
// Call within a transaction.

import { limits } from '@teamd/shared/limits';
import { shorten } from '@teamd/shared/text';
import { post } from '../mail/post-office.ts';
import { addsNothing, isQuestion } from '../mail/text.ts';
import { ASKED } from '../store/board.ts';
import { directs, type Member } from '../store/members.ts';
import type { Report } from '../store/reports.ts';
import type { Store } from '../store/store.ts';
import type { Task } from '../store/tasks.ts';
import { isPresent, type Worker } from '../store/workers.ts';
import { conclude } from './outcomes.ts';
import { openReport } from './reports.ts';

export interface SentMessage {
  id: number;
  recipientIds: number[];
}

/** What is known of the turn that the words belong to. */
export interface TurnFacts {
  /** The message that was its last tool call. */
  lastMessage?: SentMessage;
  /** It took in a teammate's mail, or went on with an older turn, so its words may conclude an earlier job. */
  mayConclude: boolean;
  /** The tasks that it was given, claimed or reminded of. */
  taskIds: number[];
}

/** Whoever wants the task done: its creator, or the lead in place of one that cannot answer. */
export function giverOf(store: Store, { creatorId, teamId }: Task, doerId: number): Member {
  const creator = store.members.require(creatorId);
  const worker = store.workers.get(creatorId);
  const isThere = worker ? isPresent(worker) : directs(creator) || store.joined.present(creatorId) !== undefined;
  return isThere && creatorId !== doerId ? creator : store.members.fixed(teamId, 'lead');
}

/** A turn with a job or a task of its own speaks of that alone. One text can conclude several jobs of a giver, and is sent once. */
function reportsSpokenOf(store: Store, worker: Worker, turn: TurnFacts, isOnTask: boolean): Report[] {
  const reports = store.reports.ofWorker(worker.id);
  const isOnOwnJobs = (isOnTask || reports.some(({ inTurn }) => inTurn)) && !turn.mayConclude;
  const byRecipient = new Map<number, Report>();
  for (const report of reports.filter(({ inTurn }) => inTurn || !isOnOwnJobs).reverse()) {
    const latest = byRecipient.get(report.recipientId);
    if (!latest) byRecipient.set(report.recipientId, report);
    else {
      store.reports.merge(report, latest);
      if (report.isPlan) store.reports.update(latest.id, { isPlan: true });
    }
  }
  return [...byRecipient.values()];
}

/** The tasks that the words are about. The one in hand counts unless the turn has another job. */
function tasksSpokenOf(store: Store, worker: Worker, turn: TurnFacts): Task[] {
  const hasOwnJob = store.reports.ofWorker(worker.id).some(({ inTurn }) => inTurn);
  const inHand = hasOwnJob ? undefined : store.board.nextMoveOf(worker.id, ASKED);
  const tasks = [...(inHand ? [inHand] : []), ...turn.taskIds.flatMap((id) => store.tasks.get(id) ?? [])];
  return tasks.sort((a, b) => Number(b.actorId === worker.id) - Number(a.actorId === worker.id));
}

/** Nobody answers an attempter, since the others would not get that answer. */
const isAttempt = (task: Task | undefined) => task !== undefined && task.attemptOf !== null;

/**
 * Returns who was told, and may answer.
 *
 * A job that came as a message has a report, which collects them. A task has none, so its giver gets them at once, and
 * is woken only by a question that holds the task up.
 */
export function recordFinalText(store: Store, worker: Worker, turn: TurnFacts, said: string): number[] {
  const text = said.trim() ? shorten(said, limits.messageBytes) : undefined;
  const tasks = tasksSpokenOf(store, worker, turn);
  const [task] = tasks;
  if (text && worker.isPlanning && task?.actorId === worker.id) {
    const giver = giverOf(store, task, worker.id);
    openReport(store, worker, directs(giver) ? giver.id : store.members.fixed(worker.teamId, 'lead').id);
  }
  const { lastMessage } = turn;
  const isNews = (to: number, earlier = '') => {
    const message = lastMessage?.recipientIds.includes(to) ? store.messages.require(lastMessage.id).text : earlier;
    return text !== undefined && !(message && addsNothing(text, message));
  };

  const reports = reportsSpokenOf(store, worker, turn, tasks.length > 0 && worker.idleFailures === 0);
  for (const report of reports) {
    if (lastMessage?.recipientIds.includes(report.recipientId)) conclude(store, report, 'answered', lastMessage.id);
    if (text && isNews(report.recipientId)) store.reports.addText(report.id, worker.id, text);
  }
  if (!text) return [];

  const told = new Set(reports.map(({ recipientId }) => recipientId));
  const tell = (to: Member, isHeldUp: boolean, about?: Task) => {
    if (told.has(to.id) || !isNews(to.id, isHeldUp ? '' : about?.summary || 'Done.')) return;
    told.add(to.id);
    // A worker whose tasks are all closed has no further mail for these words to go with.
    const isLastWord = to.kind === 'worker' && !store.board.hasOpenFrom(to.id);
    const wake = (isHeldUp && isQuestion(text) && !isAttempt(about)) || isLastWord ? 'now' : 'never';
    post(store, { teamId: worker.teamId, sender: worker, kind: 'reply', text, taskId: about?.id }, [{ ...to, wake }]);
  };
  for (const one of tasks) tell(giverOf(store, one, worker.id), one.actorId === worker.id, one);
  const isDelegating = reports.length + tasks.length === 0 && store.board.hasOpenFrom(worker.id);
  if (isDelegating && worker.lastDispatcher !== null) tell(store.members.require(worker.lastDispatcher), true);

  // A teammate's mail is part of the job that the teammate is on.
  const isForTeammate = turn.mayConclude || (tasks.length === 0 && !reports.some(({ inTurn }) => inTurn));
  for (const report of isForTeammate ? store.reports.dependingOn(worker.id) : []) {
    if (!told.has(report.recipientId)) store.reports.addText(report.id, worker.id, text);
  }
  return isAttempt(task) ? [] : [...told];
}
