// Puts a task's attempts on the board, and has them compared once they are over. Call within a transaction.
import type { Store } from '../../store/store.ts';
import { type Contest, isOpen, type Task } from '../../store/tasks.ts';
import type { Team } from '../../store/teams.ts';
import { isPresent } from '../../store/workers.ts';
import type { Uses } from '../../workers/services.ts';
import { haltOf, isBusy } from '../../workers/wait.ts';
import { suits } from '../handout.ts';
import { recall } from '../recall.ts';
import { askLeadToReview, endAttempt, leaveBehind } from '../steps.ts';
import { enterTask, moveTask, type Story } from '../transitions.ts';
import { deadlineOf, isHeld, keepTime } from './deadlines.ts';
import { canBePicked } from './standing.ts';

type Services = Uses<'store' | 'settings'>;

/** How many tasks one pass opens before it lets other teams be served. */
const OPENED_AT_ONCE = 5;

const leadIdOf = (store: Store, { teamId }: Task) => store.members.fixed(teamId, 'lead').id;

/** It has not begun, and no worker of the team could begin it. */
const lacksWorker = (store: Store, attempt: Task) =>
  attempt.status === 'pending' && !store.workers.inTeam(attempt.teamId).some((worker) => suits(attempt, worker));

/** The reviewer that the task was created with. The lead stands in for one that has gone. */
export function namedReviewer(store: Store, task: Task): number | null {
  const id = task.contest?.reviewerId ?? null;
  const worker = store.workers.get(id);
  const hasGone = worker ? !isPresent(worker) : id !== null && Boolean(store.joined.get(id)?.leftAt);
  return hasGone ? leadIdOf(store, task) : id;
}

/** Its work is on its branch, so its worker is free for the next task. */
function closeHandedIn(store: Store, attempt: Task): void {
  const workspace = store.workspaces.ofWorker(attempt.holderId);
  const submission = store.submissions.get(attempt.submissionId);
  if (submission && workspace?.taskId === attempt.id) {
    const files = { base: submission.commitId, start: submission.commitId, conflicts: null, included: [] };
    store.workspaces.update(workspace.path, { ...files, taskId: null, keptAs: `${workspace.keptAs}+later` });
    leaveBehind(store, attempt);
  }
  moveTask(store, attempt.id, 'complete');
}

function stop(store: Store, attempt: Task, why: string): void {
  if (attempt.status === 'in_review') closeHandedIn(store, attempt);
  else {
    recall(store, attempt, { ...store.members.fixed(attempt.teamId, 'lead'), name: 'teamd' }, 'took back');
    endAttempt(store, attempt, why);
  }
}

/** After a `rejection`, each worker gets back what it had handed in, on the same base. Else they all start anew. */
export function openRound(store: Store, task: Task, contest: Contest, rejection?: Story): void {
  const goesOn = rejection !== undefined;
  const { id: attemptOf, teamId, title, creatorId, role, notes, shownNotes } = task;
  const reviewerId = namedReviewer(store, task);
  const { attempterIds, base } = contest;
  moveTask(
    store,
    task.id,
    'open_attempts',
    {
      contest: { attempterIds, reviewerId, base: goesOn ? base : undefined },
      reviewerId,
    },
    rejection,
  );
  const earlier = store.attempts.at(task.id);
  const holderIds = goesOn ? earlier.flatMap(({ holderId }) => holderId ?? []) : [];
  const fields = { teamId, title, creatorId, role, attemptOf, assigneeId: null, reviewerId: null };
  for (const [index, namedId] of attempterIds.entries()) {
    const last = earlier[index];
    const { id } =
      last ?? enterTask(store, { ...fields, needsWorkspace: true }, undefined, store.tasks.filesOf(task.id));
    store.tasks.setBody(id, store.tasks.bodyOf(task.id) ?? null);
    store.dependencies.copy(task.id, id);
    const attempt = moveTask(store, id, 'offer_attempt', {
      title,
      assigneeId: (goesOn ? last?.holderId : null) ?? namedId,
      startsFrom: goesOn ? (last?.submissionId ?? last?.startsFrom ?? null) : null,
      declinedBy: [...holderIds, ...(reviewerId === null ? [] : [reviewerId])],
      notes,
      shownNotes,
    });
    if (attempt.assigneeId !== null && lacksWorker(store, attempt)) endAttempt(store, attempt, 'its worker has gone.');
  }
}

/** Its cost and its last words come with the end of its turn. */
function isFinishing(store: Store, attempt: Task): boolean {
  const worker = store.workers.get(attempt.holderId);
  return worker?.chargedTaskId === attempt.id && worker.inTurn && !haltOf(worker);
}

/** A worker is not asked to pick from nothing. It is shown the attempts in a folder with the files that they began from. */
function askForPick(store: Store, task: Task): void {
  const base = task.contest?.base;
  const hasChoice = store.attempts.at(task.id).some(canBePicked);
  const worker = store.workers.get(task.reviewerId);
  if (worker && hasChoice && base) {
    const submissionId = store.submissions.insert(task.id, {
      base,
      commitId: base,
      files: [],
      heldBack: [],
      ignored: [],
    });
    moveTask(store, task.id, 'compare', { submissionId, escalation: 'unasked' });
  } else {
    const reviewerId = (worker ? null : task.reviewerId) ?? leadIdOf(store, task);
    askLeadToReview(store, moveTask(store, task.id, 'compare', { reviewerId, escalation: 'none' }));
  }
}

function advance(services: Services, team: Team, known: Task): void {
  const { store } = services;
  const task = keepTime(services, known);
  const open = store.attempts.at(task.id).filter(isOpen);
  const isOverdue = (attempt: Task) => deadlineOf(services, team, task, attempt) <= store.clock.now();
  for (const attempt of open) {
    if (attempt.status === 'in_review') {
      const worker = store.workers.get(attempt.holderId);
      if (isOverdue(attempt) || !worker || !isBusy(store, worker)) closeHandedIn(store, attempt);
    } else if (lacksWorker(store, attempt)) endAttempt(store, attempt, 'no worker was left for it.');
    else if (isOverdue(attempt) && attempt.phase !== 'checking') stop(store, attempt, 'it was late.');
  }
  const isAwaited = (attempt: Task) => isOpen(attempt) || (!isOverdue(attempt) && isFinishing(store, attempt));
  if (!store.attempts.at(task.id).some(isAwaited)) askForPick(store, task);
}

/** Returns false if it stopped short, and another pass must go on. */
export function advanceAttempts(services: Services, team: Team): boolean {
  const { store } = services;
  for (const attempt of store.attempts.unwanted(team.id)) stop(store, attempt, 'it was stopped before it was done.');
  const ready = store.attempts.readyTasks(team.id, OPENED_AT_ONCE);
  for (const task of ready) if (task.contest) openRound(store, task, task.contest);
  for (const task of store.attempts.runningTasks(team.id)) advance(services, team, task);
  return ready.length < OPENED_AT_ONCE;
}

/** Whether some task's attempts will be compared without anyone's help. */
export function isPickAhead(store: Store, teamId: string): boolean {
  const isOver = (attempt: Task) => !isOpen(attempt) || lacksWorker(store, attempt);
  return store.attempts.runningTasks(teamId).some(({ id, contest }) => {
    const attempts = store.attempts.at(id);
    return attempts.every(isOver) || (contest?.passedAt !== undefined && !attempts.some(isHeld));
  });
}
