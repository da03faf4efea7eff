// A fresh worker has a conversation for each task that it does or reviews. Its mail says which one it must be in.
import { ASKED } from '../store/board.ts';
import type { Message } from '../store/messages.ts';
import type { Store } from '../store/store.ts';
import { taskName } from '../store/tasks.ts';
import type { Worker } from '../store/workers.ts';
import { keepTaskConversation, recordProcessEnd } from './lifecycle.ts';
import { moveWorker } from './transitions.ts';
import { awaitsFolder } from './wait.ts';

type Heading = Pick<Message, 'kind' | 'taskId' | 'preempt'>;

function isItsMove(store: Store, worker: Worker, taskId: number | null): taskId is number {
  const task = store.tasks.get(taskId);
  return task?.actorId === worker.id && task.escalation !== 'unasked';
}

/** Mail about another of its tasks waits for the end of the turn, unless it is meant to interrupt that. */
export function isForThisConversation(store: Store, worker: Worker, { kind, taskId, preempt }: Heading): boolean {
  if (!worker.isFresh || preempt || taskId === worker.conversationTaskId) return true;
  return !(kind === 'task' && worker.inTurn) && !isItsMove(store, worker, taskId);
}

export function hasDueHere(store: Store, worker: Worker): boolean {
  if (!worker.isFresh) return store.deliveries.hasDue(worker.id);
  return store.deliveries.dueHeadings(worker.id).some((heading) => isForThisConversation(store, worker, heading));
}

/** It may have acted on a task while that task's mail waited for the end of its turn. */
function withdrawFinished(store: Store, worker: Worker): void {
  for (const { kind, taskId } of store.deliveries.dueHeadings(worker.id)) {
    if (kind !== 'task' || taskId === null || store.tasks.get(taskId)?.actorId === worker.id) continue;
    for (const { messageId } of store.deliveries.waitingAbout(worker.id, taskId))
      if (store.messages.kindOf(messageId) === 'task')
        store.deliveries.withdraw(worker, messageId, 'its task having moved on');
  }
}

/** Mail that names none of its tasks goes to the one in hand. Between tasks it goes to the latest conversation. */
function taskToTurnTo(store: Store, worker: Worker): number | undefined {
  const [first] = store.deliveries.dueHeadings(worker.id);
  if (!first) return undefined;
  const named = [first.taskId, worker.conversationTaskId].find((taskId) => isItsMove(store, worker, taskId));
  return named ?? store.board.nextMoveOf(worker.id, ASKED)?.id;
}

function turnTo(store: Store, worker: Worker, taskId: number): Worker {
  keepTaskConversation(store, worker);
  const conversation = store.conversations.keptFor(worker.id, { taskId, isInReviewFolder: worker.reviewId !== null });
  // What sends a task back does not repeat it, which a conversation that has never seen it needs.
  const given = conversation ? undefined : store.deliveries.latestTaskMail(worker.id, taskId);
  if (given?.state === 'seen') store.deliveries.requeue(worker, given, 'its task has a new conversation', true);
  // A process that has had no turn will do for a new conversation.
  const isOutdated = worker.conversation !== null || conversation !== undefined;
  if (isOutdated) recordProcessEnd(store, worker, 'it turned to another task');
  return moveWorker(
    store,
    worker.id,
    'turn_to_task',
    {
      conversation: conversation ?? null,
      conversationTaskId: taskId,
      chargedTaskId: taskId,
      stops: worker.stops + Number(isOutdated),
    },
    { task: taskName(store.tasks.require(taskId)), resumed: conversation !== undefined },
  );
}

/** Between turns, puts a fresh worker into the conversation that its due mail is for. Returns it as it is then. */
export function followMail(store: Store, worker: Worker): Worker {
  const { deliveries } = store;
  if (!worker.isFresh || worker.state !== 'running' || worker.inTurn || worker.pauses.length > 0) return worker;
  if (!deliveries.hasDue(worker.id) || deliveries.hasHanded(worker.id) || awaitsFolder(store, worker)) return worker;
  return store.transaction(() => {
    withdrawFinished(store, worker);
    const taskId = taskToTurnTo(store, worker);
    return taskId === undefined || taskId === worker.conversationTaskId ? worker : turnTo(store, worker, taskId);
  });
}
