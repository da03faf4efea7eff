import type { Ask, MemberView, TeamView } from '@teamd/shared/operations/views';
import { head, oneLine } from '@teamd/shared/text';
import { presenceOf } from '../../mail/presence.ts';
import { type MemberStates, memberStates } from '../../progress/member-states.ts';
import type { Joined } from '../../store/joined.ts';
import { publicId } from '../../store/messages.ts';
import type { Store } from '../../store/store.ts';
import { taskName } from '../../store/tasks.ts';
import type { Team } from '../../store/teams.ts';
import type { Worker } from '../../store/workers.ts';
import { leadObstacle, teamObstacle } from '../../teams/obstacles.ts';
import { workspacePath } from '../../workers/folders.ts';
import { accessOf } from '../../workers/rights.ts';
import type { Call, Handler } from '../call.ts';
import { shownUsage } from '../controls.ts';
import { controlsOf, plainState } from './member-state.ts';
import { reviewsDue } from './review/due.ts';

const ARCHIVED_TEAMS = 50;
const REQUEST_CHARS = 20_000;

const timeOf = (ms: number | null | undefined) => (ms ? new Date(ms).toISOString() : undefined);

/** The task whose move it is, or the one of its own that teamd is working on. */
function taskOf({ board }: Store, team: Team, memberId: number): string | undefined {
  if (team.status !== 'active') return undefined;
  const held = board.heldBy(team.id, memberId);
  const task = held?.phase ? held : board.nextMoveOf(memberId);
  return task && taskName(task);
}

function leadView(call: Call, team: Team, { mayLeadAct }: MemberStates): MemberView {
  const { store, leads } = call;
  const lead = leads.ownerStatus(team) === 'alive' ? store.leads.get(team.leadId) : undefined;
  const turn = leads.scheduler(team.leadId)?.turn;
  const activity = lead ? (turn?.isBusy ? 'working' : 'idle') : 'gone';
  const obstacle = team.status === 'active' ? leadObstacle(call, team) : undefined;
  const task = taskOf(store, team, team.leadMemberId);
  // Its tasks become the person's once it has let them rest.
  const lapses = (task !== undefined && mayLeadAct()) || undefined;
  return {
    id: team.leadMemberId,
    name: 'lead',
    kind: 'lead',
    activity,
    state: { ...plainState(activity), reason: obstacle && `Its mail waits: ${obstacle}.`, lapses },
    controls: [],
    program: lead?.client,
    pid: lead?.pid,
    task,
    turn_started_at: lead && turn?.isBusy ? timeOf(turn.startedAt) : undefined,
    unread: store.deliveries.unreadCount(team.leadMemberId),
  };
}

function workerView(
  call: Call<'settings' | 'supervisor' | 'paths'>,
  team: Team,
  worker: Worker,
  { ofWorker }: MemberStates,
): MemberView {
  const { store, supervisor } = call;
  const { id, name, state } = worker;
  const conversation = state === 'running' ? supervisor.runner(id).live?.conversation : undefined;
  const tool = conversation?.openCall;
  const activity = state === 'running' ? supervisor.activityOf(worker) : state;
  const isActive = team.status === 'active';
  return {
    id,
    name,
    kind: 'worker',
    activity,
    state: (isActive && ofWorker(worker)) || plainState(activity),
    controls: isActive ? controlsOf(worker) : [],
    program: worker.adapter,
    host: worker.host ?? undefined,
    model: worker.model ?? undefined,
    effort: worker.effort ?? undefined,
    role: worker.role ?? undefined,
    access: state === 'removed' ? worker.access : accessOf(call, worker, team),
    cwd: worker.cwd,
    worktree: worker.isIsolated && worker.host === null ? workspacePath(call.paths, worker) : undefined,
    branch: store.workspaces.ofWorker(id)?.branch,
    pid: supervisor.pidOf(id) ?? undefined,
    task: taskOf(store, team, id),
    tool: tool && { name: tool.name, input: oneLine(tool.input, 200) },
    turn_started_at: conversation && worker.inTurn ? timeOf(worker.turnStartedAt) : undefined,
    tool_calls: worker.toolCalls,
    usage: shownUsage(worker),
    budget: worker.budget ?? undefined,
    unread: store.deliveries.unreadCount(id),
    held: worker.pauses.includes('user'),
  };
}

function joinedView(call: Call<'processes'>, team: Team, member: Joined): MemberView {
  const { store } = call;
  const activities = { active: 'working', idle: 'idle', stale: 'gone' } as const;
  const isWaitingForMail = store.joined.waiting.has(member.id);
  const activity =
    team.status === 'archived' ? 'gone' : isWaitingForMail ? 'idle' : activities[presenceOf(call, member)];
  return {
    id: member.id,
    name: member.name,
    kind: 'joined',
    activity,
    state: plainState(activity),
    controls: [],
    program: member.client ?? undefined,
    role: member.role,
    task: taskOf(store, team, member.id),
    unread: store.deliveries.unreadCount(member.id),
  };
}

const removedIn = ({ pages }: Store, team: Team): MemberView[] =>
  pages.removedWorkers(team.id).map(({ adapter, host, ...worker }) => ({
    ...worker,
    kind: 'worker',
    activity: 'removed',
    state: plainState('removed'),
    controls: [],
    program: adapter,
    host: host ?? undefined,
    unread: 0,
  }));

function asksIn({ store }: Call, team: Team, workers: Worker[]): Ask[] {
  const ask = (id: number, kind: Ask['kind'], workerId: number, subject: string, request: string): Ask => ({
    id: publicId(id),
    kind,
    worker: store.members.nameOf(workerId) ?? '',
    subject,
    request: head(request, REQUEST_CHARS),
    truncated: request.length > REQUEST_CHARS,
    at: new Date(store.messages.require(id).createdAt).toISOString(),
  });
  const plans = workers
    .filter(({ state }) => state === 'running')
    .flatMap((worker) =>
      store.messages
        .openPlanIds(worker)
        .map((id) => ask(id, 'plan', worker.id, 'plan', store.messages.require(id).text)),
    );
  return [
    ...store.approvals
      .openIn(team.id)
      .map((open) => ask(open.id, 'approval', open.workerId, open.subject, open.request)),
    ...plans,
  ];
}

function teamView(call: Call<'processes' | 'settings' | 'supervisor' | 'paths'>, team: Team): TeamView {
  const { store, leads } = call;
  const isActive = team.status === 'active';
  const workers = isActive ? store.workers.inTeam(team.id) : store.workers.everIn(team.id);
  const states = memberStates(call, team);
  const waiting = isActive ? teamObstacle(call, team) : undefined;
  return {
    id: team.id,
    name: team.name,
    project: team.project,
    cwd: team.cwd,
    status: team.status,
    ownerStatus: leads.ownerStatus(team),
    created_at: new Date(team.createdAt).toISOString(),
    stopped: team.isStopped,
    usage: shownUsage(store.workers.usageOf(team.id)),
    budget: team.budget ?? undefined,
    open_tasks: isActive ? store.board.openCount(team.id) : 0,
    waiting,
    is_standstill: waiting === team.standstill || undefined,
    members: [
      ...(team.leadId === null ? [] : [leadView(call, team, states)]),
      ...workers.map((worker) => workerView(call, team, worker, states)),
      ...store.joined.inTeam(team.id).map((member) => joinedView(call, team, member)),
    ],
    removed: isActive ? removedIn(store, team) : [],
    names: store.pages.names(team.id),
    asks: asksIn(call, team, workers),
    reviews: reviewsDue(store, team),
  };
}

export const overview: Handler<'overview', 'processes' | 'settings' | 'supervisor' | 'paths'> = (
  { archived },
  call,
) => {
  const { teams, events } = call.store;
  const shown = [...teams.active(), ...(archived ? teams.latestArchived(ARCHIVED_TEAMS) : [])];
  return { teams: shown.map((team) => teamView(call, team)), position: events.position() };
};
