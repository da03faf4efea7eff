// The board's dealings with members in their own terminals. teamd cannot see their turns, so a task is offered and
// stays pending until it is claimed, and silence is measured by the clock. Call within a transaction.

import { postNotice } from '../mail/post-office.ts';
import { presenceOf } from '../mail/presence.ts';
import type { Joined } from '../store/joined.ts';
import type { Store } from '../store/store.ts';
import { type Task, taskName } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';
import { endOf } from '../support/clock.ts';
import { giverOf } from '../workers/final-texts.ts';
import type { Uses } from '../workers/services.ts';
import { awaitedJoined } from '../workers/wait.ts';
import { Claims } from './claims.ts';
import { mailTask, requeueTask, unassignTask } from './steps.ts';
import { moveTask } from './transitions.ts';
import { assignmentText, labelOf } from './wording.ts';

const ALL = -1;

/** Call after the workers have had their pick. */
export function offerTasks(services: Uses<'store' | 'processes'>, team: Team): void {
  const { store } = services;
  const members = store.joined.inTeam(team.id);
  if (members.length === 0 || !store.board.hasReady(team.id)) return;
  const claims = new Claims(store, team);
  /** Returns whether it could. */
  const offer = (task: Task, member: Joined) => {
    const clash = claims.clashOf(task, member.id);
    if (clash) moveTask(store, task.id, 'await_files', { overlaps: clash.pattern });
    else {
      const offered = moveTask(store, task.id, 'offer', { assigneeId: member.id });
      mailTask(store, offered, member.id, assignmentText(store, offered));
    }
    return !clash;
  };
  for (const member of members) {
    const { id } = member;
    for (const task of store.board.unoffered(team.id, id, claims.awaited)) offer(task, member);
    const hasOwn =
      store.board.nextMoveOf(id) || store.board.readyIds(team.id, { assigneeId: id, role: null }, [id], 1).length > 0;
    if (hasOwn || presenceOf(services, member) === 'stale') continue;
    const lane = { assigneeId: null, role: member.role.toLowerCase() };
    store.board
      .readyIds(team.id, lane, [id], ALL, claims.awaited)
      .some((taskId) => offer(store.tasks.require(taskId), member));
  }
}

const silentSince = (task: Task, member: Joined) => Math.max(task.updatedAt, member.seenAt);

export const isOverdue = (task: Task, member: Joined) => task.toldSilence === silentSince(task, member);

export function expiryOf(
  { store, settings }: Uses<'store' | 'settings'>,
  team: Team,
  task: Task,
  member: Joined,
): number {
  return endOf(store.clock, silentSince(task, member), settings.of(team).stall_notice_s * 1000);
}

/** The tasks that wait for a member whose silence is not reported yet: each member's oldest, and those of workers that asked one. */
export function waitsOnMembers(store: Store, teamId: string): { task: Task; member: Joined }[] {
  const members = store.joined.inTeam(teamId);
  if (members.length === 0) return [];
  const own = members.map((member) => ({ member, task: store.board.longestWaitingOn(teamId, member) }));
  const asked = store.crew.restingActors(teamId).map((worker) => {
    const member = awaitedJoined(store, worker);
    return { member, task: member && store.board.nextMoveOf(worker.id) };
  });
  return [...own, ...asked].flatMap(({ task, member }) =>
    task && member && !isOverdue(task, member) ? { task, member } : [],
  );
}

function tellGiver(store: Store, task: Task, about: Joined, text: string): void {
  postNotice(store, task.teamId, text, { to: giverOf(store, task, about.id).id, taskId: task.id });
}

/** The task stays where it is, since its member may only be deep in it. Returns when the other claims expire. */
export function noteExpiredClaims(services: Uses<'store' | 'settings'>, team: Team): number[] {
  const { store } = services;
  return waitsOnMembers(store, team.id).flatMap(({ task, member }) => {
    const expiry = expiryOf(services, team, task, member);
    if (expiry > store.clock.now()) return expiry;
    const since = silentSince(task, member);
    const what = task.holderId === member.id ? 'claim on' : 'turn to act on';
    const silence = `nothing was heard of it since ${new Date(since).toISOString()}`;
    tellGiver(
      store,
      task,
      member,
      `${member.name}'s ${what} ${labelOf(task)} has expired: ${silence}. Write to it, or requeue the task.`,
    );
    moveTask(store, task.id, 'tell_of_silence', { toldSilence: since });
    store.events.about(member, 'task.changed', { id: taskName(task), what: 'expired', status: task.status });
    return [];
  });
}

/** What a leaving member has not handed in goes back on the board. */
export function giveBackTasks(store: Store, member: Joined): void {
  for (const task of store.board.involving(member.teamId, member.id)) {
    if (task.status === 'in_progress' && task.actorId === member.id) {
      requeueTask(store, task, `${member.name} had it, and left.`, { assigneeId: null });
    } else if (task.status === 'pending' && task.assigneeId === member.id) unassignTask(store, task);
    else continue;
    tellGiver(store, task, member, `${member.name} left the team, so ${labelOf(task)} is back on the board.`);
  }
}
