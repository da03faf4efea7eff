// Adds the tasks of one call. They are entered hidden, and then admitted together, so a call creates all or none.

import { cancellation, TeamdError } from '@teamd/shared/errors';
import { limits } from '@teamd/shared/limits';
import type { InputOf } from '@teamd/shared/operations/table';
import { checkText } from '../mail/text.ts';
import { directs, type Member } from '../store/members.ts';
import type { Store } from '../store/store.ts';
import type { Task } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';
import { giveWay } from '../support/clock.ts';
import type { Uses } from '../workers/services.ts';
import { planContest } from './attempts/planning.ts';
import { checkNoCycle } from './graph.ts';
import { checkNotOwnReviewer, findTask, participant } from './lookup.ts';
import { discardTask, enterTask, moveTask } from './transitions.ts';
import { admitTasks, releaseWorkerTasks } from './worker-tasks.ts';

export type Entry = NonNullable<InputOf<'task_create'>['tasks']>[number] & { source?: string };

export interface Batch {
  team: Team;
  creator: Member;
  entries: Entry[];
}

/** Work is counted in tasks. So many characters, or so many dependencies, cost as much as one. */
const TASK_IS_WORTH = { chars: 10_000, dependencies: 50 };
const WORK_PER_STEP = 40;

const rowWork = ({ body = '', files = [] }: Entry) =>
  1 + files.reduce((chars, file) => chars + file.length, body.length) / TASK_IS_WORTH.chars;
const graphWork = ({ depends_on = [] }: Entry) => depends_on.length / TASK_IS_WORTH.dependencies;

/** Whether entering it at once would hold up other teams. */
export const isLarge = ({ entries }: Batch) =>
  entries.reduce((work, entry) => work + rowWork(entry) + graphWork(entry), 0) > 3 * WORK_PER_STEP;

/** The call's own tasks are still hidden, so a guessed id does not find one. */
function resolveReference(store: Store, team: Team, made: { entry: Entry; task: Task }[], reference: string): number {
  const byKey = made.filter(({ entry }) => entry.key === reference);
  const [match, another] = byKey.length > 0 ? byKey : made.filter(({ entry }) => entry.title === reference);
  if (another)
    throw new TeamdError(
      'invalid',
      `Several entries are named ${JSON.stringify(reference)}. Give each its own \`key\`.`,
    );
  const task = match?.task ?? findTask(store, team, reference);
  if (task) return task.id;
  throw new TeamdError(
    'not_found',
    `Unknown dependency ${JSON.stringify(reference)}. No task was created. Name the id of a task, or the key or title of another entry.`,
  );
}

/** Adds each task's id to `ids`, and yields the work that it has just done. */
function* entering(store: Store, { team, creator, entries }: Batch, ids: number[]): Generator<number> {
  const checkRoom = (count: number) => {
    if (store.board.openCount(team.id) + count <= limits.openTasksPerTeam) return;
    throw new TeamdError(
      'limit',
      `A team may have ${limits.openTasksPerTeam} open tasks. Complete or cancel some first.`,
    );
  };
  checkRoom(entries.length);
  const idOf = (name: string | undefined) => (name === undefined ? null : participant(store, team, name).id);
  const made: { entry: Entry; task: Task }[] = [];
  for (const entry of entries) {
    const { title, body, assignee, reviewer, role, source, files = [] } = entry;
    if (body) checkText(body, 'body');
    if (source && store.tasks.hasSource(team.id, source))
      throw new TeamdError('conflict', 'Another call has just added some of these tasks. Repeat this for the rest.');
    const people = { creatorId: creator.id, assigneeId: idOf(assignee), reviewerId: idOf(reviewer) };
    checkNotOwnReviewer(people.assigneeId, people.reviewerId);
    const fields = { teamId: team.id, title, role: role || null, source, ...people };
    const contest = entry.attempts === undefined ? null : planContest(store, team, entry.attempts, fields);
    const task = enterTask(store, { ...fields, contest }, body, files);
    made.push({ entry, task });
    ids.push(task.id);
    yield rowWork(entry);
  }
  const resolved = new Map<string, number>();
  const needs = new Map<number, number[]>();
  for (const { entry, task } of made) {
    const neededIds = (entry.depends_on ?? []).map((reference) => {
      const id = resolved.get(reference) ?? resolveReference(store, team, made, reference);
      resolved.set(reference, id);
      return id;
    });
    needs.set(task.id, neededIds);
    if (neededIds.length > 0) store.dependencies.set(task.id, neededIds);
    yield graphWork(entry);
  }
  // No earlier task depends on a new one.
  checkNoCycle(store, ids, (id) => needs.get(id) ?? []);
  // Another call may have added some between the steps.
  checkRoom(0);
}

/** Returns their ids. Call within a transaction, which a refusal rolls back. */
export function enterAtOnce(store: Store, batch: Batch): number[] {
  const ids: number[] = [];
  Array.from(entering(store, batch, ids));
  return ids;
}

/** Enters them over several turns of the event loop, and calls `finish` with their ids. If either fails, none is left. */
export async function enterInSteps<Result>(
  { store, retryQueue }: Uses<'store' | 'retryQueue'>,
  batch: Batch,
  cancelled: AbortSignal,
  finish: (ids: number[]) => Result,
): Promise<Result> {
  const ids: number[] = [];
  const work = entering(store, batch, ids);
  const step = () => {
    for (let spent = 0; spent < WORK_PER_STEP; ) {
      const next = work.next();
      if (next.done) return true;
      spent += next.value;
    }
    return false;
  };
  const pause = async () => {
    await giveWay(store.clock);
    if (cancelled.aborted) throw cancellation();
    if (store.teams.get(batch.team.id)?.status !== 'active')
      throw new TeamdError('not_found', `The team "${batch.team.name}" was deleted meanwhile. No task was created.`);
  };
  try {
    do await pause();
    while (!store.transaction(step));
    await pause();
    // Hand-out is a step of its own.
    store.changes.postponeBoard(batch.team.id);
    return finish(ids);
  } catch (error) {
    const left = ids.flatMap((id) => store.tasks.get(id) ?? []).filter(({ teamId }) => teamId === batch.team.id);
    retryQueue.run(() => discardAll(store, left));
    throw error;
  }
}

function discardAll(store: Store, tasks: Task[]): void {
  store.transaction(() => {
    for (const task of tasks) discardTask(store, task);
  });
}

/** With `needsVetting` they stay hidden until the task_created gate has passed. Call within a transaction. */
export function admitBatch(
  services: Uses<'store' | 'settings'>,
  { team, creator }: Batch,
  ids: number[],
  needsVetting: boolean,
): void {
  const { store } = services;
  if (directs(creator)) releaseWorkerTasks(store, team.id);
  if (needsVetting) for (const id of ids) moveTask(store, id, 'join_batch', { batchId: ids[0] });
  else admitTasks(services, team, creator, ids);
  store.changes.note(team.id);
}

/** Removes what the last daemon had entered of a call that it did not live to finish. The caller repeats that. */
export function discardHalfEntered({ store, retryQueue }: Uses<'store' | 'retryQueue'>): void {
  const inPhase = store.teams.active().flatMap(({ id }) => store.board.inPhase(id));
  const left = inPhase.filter(({ phase, batchId }) => phase === 'vetting' && batchId === null);
  if (left.length > 0) retryQueue.run(() => discardAll(store, left));
}
