// The board's dealings with members in their own terminals. teamd cannot see their turns, so a task is offered and
// stays pending until it is claimed, and silence is measured by the clock. Call within a transaction.
import { awaitedMember } from '../mail/awaiting.ts';
import { postNotice } from '../mail/post-office.ts';
import { presenceOf } from '../mail/presence.ts';
import type { Joined } from '../store/joined.ts';
import type { Store } from '../store/store.ts';
import { actorOf, type Task, taskName } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';
import type { BoardContext } from './context.ts';
import { clashOf, isReady } from './handout.ts';
import { change, mailTask, requeueTask } from './transitions.ts';
import { assignmentText, labelOf } from './wording.ts';

function takerByRole(store: Store, members: Joined[], open: Task[], task: Task): Joined | undefined {
  const isBusy = ({ id }: Joined) =>
    open.some((other) => actorOf(other) === id || (other.assigneeId === id && isReady(store, other)));
  const unfit = [task.reviewerId, ...(JSON.parse(task.declinedBy) as number[])];
  return members.find(
    (member) =>
      member.role.toLowerCase() === task.role &&
      !unfit.includes(member.id) &&
      !isBusy(member) &&
      presenceOf(store, member) !== 'stale',
  );
}

/** Call after the workers have had their pick. */
export function offerTasks(store: Store, team: Team): void {
  const members = store.joined.inTeam(team.id);
  if (members.length === 0) return;
  const open = store.tasks.open(team.id);
  for (const task of open.filter((one) => isReady(store, one))) {
    const member =
      task.assigneeId === null
        ? takerByRole(store, members, open, task)
        : members.find(({ id }) => id === task.assigneeId);
    if (!member || store.deliveries.get(member.id, task.mailId ?? 0)) continue;
    if (clashOf(store, team, open, task, member.id)) continue;
    Object.assign(task, change(store, task, 'offered', { assigneeId: member.id }));
    mailTask(store, task, member.id, assignmentText(store, task));
  }
}

/** The joined member without whom a task does not move. */
export function memberInCharge(store: Store, task: Task): Joined | undefined {
  if (task.status === 'pending') {
    const isOffered = store.deliveries.get(task.assigneeId ?? 0, task.mailId ?? 0) && isReady(store, task);
    return isOffered ? store.joined.present(task.assigneeId) : undefined;
  }
  const worker = store.workers.get(actorOf(task) ?? 0);
  return worker ? awaitedMember(store, worker) : store.joined.present(actorOf(task));
}

const silentSince = (task: Task, member: Joined) => Math.max(task.updatedAt, member.seenAt);

export const isOverdue = (task: Task, member: Joined) => task.toldSilence === silentSince(task, member);

export function expiryOf({ settings }: Pick<BoardContext, 'settings'>, team: Team, task: Task, member: Joined): number {
  return silentSince(task, member) + settings.of(team).stall_notice_s * 1000;
}

/** Whoever wants the task done: its creator, or else the lead. */
function tellCreator(store: Store, task: Task, about: Joined, text: string): void {
  const { creatorId } = task;
  const isGone = store.joined.get(creatorId)?.leftAt || store.workers.get(creatorId)?.state === 'removed';
  postNotice(store, task.teamId, text, {
    to: isGone || creatorId === about.id ? undefined : creatorId,
    taskId: task.id,
  });
}

/** The task stays where it is, since its member may only be deep in it. Returns when the next claim expires. */
export function noteExpiredClaims(context: BoardContext, team: Team): number | undefined {
  const { store } = context;
  const expiries: number[] = [];
  for (const task of store.tasks.open(team.id)) {
    const member = memberInCharge(store, task);
    if (!member || isOverdue(task, member)) continue;
    const expiry = expiryOf(context, team, task, member);
    if (expiry > store.clock.now()) {
      expiries.push(expiry);
      continue;
    }
    const since = silentSince(task, member);
    const what = task.holderId === member.id ? 'claim on' : 'turn to act on';
    const silence = `nothing was heard of it since ${new Date(since).toISOString()}`;
    const notice = `${member.name}'s ${what} ${labelOf(task)} has expired: ${silence}. Write to it, or requeue the task.`;
    tellCreator(store, task, member, notice);
    store.tasks.update(task.id, { toldSilence: since });
    store.events.about(member, 'task.changed', { id: taskName(task), what: 'expired', status: task.status });
  }
  return expiries.length > 0 ? Math.min(...expiries) : undefined;
}

/** What a leaving member has not handed in goes back on the board. */
export function giveBackTasks(store: Store, member: Joined): void {
  for (const task of store.tasks.open(member.teamId)) {
    if (task.status === 'in_progress' && actorOf(task) === member.id) {
      requeueTask(store, task, `${member.name} had it, and left.`, { assigneeId: null, declinedBy: task.declinedBy });
    } else if (task.status === 'pending' && task.assigneeId === member.id) {
      change(store, task, 'unassigned', { assigneeId: null });
    } else continue;
    tellCreator(store, task, member, `${member.name} left the team, so ${labelOf(task)} is back on the board.`);
  }
}
