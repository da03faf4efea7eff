// Where a team's own work stands: its board, its workers and their mail.

import { wishOf } from '@teamd/shared/asks';
import { explain } from '@teamd/shared/states';
import { counted, shortList } from '@teamd/shared/text';
import { presenceOf } from '../mail/presence.ts';
import { publicId } from '../store/messages.ts';
import type { Store } from '../store/store.ts';
import { taskName } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';
import type { Worker } from '../store/workers.ts';
import { NO_ENVIRONMENT } from '../teams/obstacles.ts';
import { unacceptedGates } from '../teams/trust.ts';
import { answering, quoted } from '../teams/worker-state.ts';
import { isInTerminal, type Wait, waitOf } from '../workers/wait.ts';
import { boardAtWork, gatesHeld, openTasks, pausedTasks, tasksWith } from './board.ts';
import { hasLeadMail, isDaemonNew, leadAtWork, leadTrouble } from './lead.ts';
import {
  about,
  LISTED,
  needsPerson,
  type Reason,
  type Standing,
  type StandingServices,
  standingFrom,
  stuck,
  working,
} from './reasons.ts';
import { hasLostJob, reasonAtRest, reasonOfWait } from './workers.ts';

const AT_WORK: Wait['for'][] = ['turn', 'mail', 'workspace', 'idle_gate', 'start'];
const LISTED_CANCELLED = 10;

/** A gate of its own goes on through a pause. */
const isAtWork = ({ worker, wait }: { worker: Worker; wait: Wait }) =>
  AT_WORK.includes(wait.for) || (worker.openGate !== null && !isInTerminal(worker));

const present = (...reasons: (Reason | false | undefined)[]) => reasons.filter((reason) => !!reason);
const ofWorker = ({ name }: Worker, reason: Reason | undefined) => reason && about({ worker: name }, reason);
const urgent = (text: string, occasion: string): Reason => ({ ...needsPerson(text, occasion), isUrgent: true });

/** A request is denied after a while, so it cannot wait for the rest. Only a lead that bypasses permissions settles it. */
function requests({ store }: StandingServices, team: Team, isLeadAtWork: boolean): Reason[] {
  const maySettle = isLeadAtWork && store.leads.get(team.leadId)?.permissionMode === 'bypassPermissions';
  return store.approvals.openIn(team.id).map(({ id, workerId, subject, request }) => {
    const name = publicId(id);
    const worker = store.members.nameOf(workerId);
    const asks = `${worker} asks to ${wishOf(subject)}`;
    if (maySettle && store.deliveries.get(team.leadMemberId, id)) return working(`${asks}, and the lead decides.`);
    return about({ worker }, urgent(`${asks}: ${quoted(request)}. ${answering(id)}`, `request ${name}`));
  });
}

function heldGates({ store, heldGates }: StandingServices, team: Team): Reason | undefined {
  if (!heldGates.has(team.id)) return undefined;
  const state = gatesHeld(team);
  const occasion = `sandbox ${store.progress.latestIn(team.id, 'gate.ran')?.seq}`;
  return about({ cause: state.cause }, urgent(explain(state), occasion));
}

/** teamd sees nothing of what a member in a terminal does, but that it was there a moment ago. */
function membersAtWork(services: StandingServices, team: Team): Reason[] {
  const { store, leads } = services;
  return store.joined.inTeam(team.id).flatMap((member) => {
    const presence = presenceOf(services, member);
    const isActive =
      presence === 'active' && (!store.joined.waiting.has(member.id) || store.deliveries.hasDue(member.id));
    const isInTurn = presence !== 'stale' && leads.scheduler(member.leadId)?.turn.isBusy;
    return isActive || isInTurn ? working(`${member.name} is at work in its terminal.`) : [];
  });
}

/** What needs a process, and so the team's environment. */
function processesAtWork(services: StandingServices, team: Team, workers: Worker[]): Reason[] {
  const { store, settings, heldGates } = services;
  const names = workers.map(({ id, name }) => {
    const task = store.board.nextMoveOf(id);
    return task ? `${name} (${taskName(task)})` : name;
  });
  const reasons = [
    ...present(names.length > 0 && working(`At work: ${shortList(names, LISTED)}.`)),
    ...boardAtWork(store, team, heldGates.has(team.id)),
  ];
  if (settings.environment(team.id) || (names.length === 0 && !store.board.hasAnyInPhase(team.id))) return reasons;
  if (isDaemonNew(store)) return [working('The daemon has just started.')];
  const occasion = `environment ${store.progress.latestIn(team.id, 'worker.started')?.seq}`;
  return [needsPerson(`Nothing can start: ${NO_ENVIRONMENT}.`, occasion)];
}

const hasUnacceptedGates = (services: StandingServices, team: Team) => unacceptedGates(services, team).length > 0;

function withoutResult(store: Store, team: Team): Reason | undefined {
  const { completed, cancelled } = store.progress.taskCounts(team.id);
  if (completed > 0) return undefined;
  if (cancelled > 0)
    return stuck('No task was completed, and every one was cancelled. `teamd call task_list` shows them.');
  if (store.progress.hasAnsweredJob(team.id)) return undefined;
  if (team.status === 'archived') return stuck('The team was ended before it had done anything.');
  return needsPerson('The team has no work, and has done none. Give it some with `teamd say`.');
}

function atRest(services: StandingServices, team: Team, workers: Worker[], known: Reason[]): Reason[] {
  const { store } = services;
  // A manager's tasks are refused, and all that it can do is to say so in its report.
  const isManagerRefused = team.manager !== null && hasUnacceptedGates(services, team);
  const trust = `The project's gates have not been accepted, so the manager can make no tasks. Run \`teamd trust\` in ${team.project}.`;
  const reasons = [
    ...known,
    ...present(
      ...workers.map((worker) => ofWorker(worker, reasonAtRest(store, worker))),
      leadTrouble(services, team),
      isManagerRefused && needsPerson(trust, `trust ${store.progress.latestIn(team.id, 'turn.ended')?.seq}`),
    ),
    ...openTasks(store, team),
  ];
  return reasons.length > 0 ? reasons : present(withoutResult(store, team));
}

function ofActiveTeam(services: StandingServices, team: Team): Reason[] {
  const { store, leads } = services;
  const all = store.workers.inTeam(team.id).map((worker) => ({ worker, wait: waitOf(store, worker) }));
  const busy = all.filter(isAtWork).map(({ worker }) => worker);
  const quiet = all.filter((one) => !isAtWork(one) && one.wait.for !== 'approval');
  const lead = leadAtWork(services, team);
  const isPassDue = store.changes.of(team.id) !== undefined || store.changes.isBoardPostponed(team.id);
  const ofWorkers = present(
    ...quiet.map(({ worker, wait }) => ofWorker(worker, reasonOfWait(services, team, worker, wait))),
  );
  const own = [
    ...requests(services, team, lead !== undefined),
    ...processesAtWork(services, team, busy),
    ...membersAtWork(services, team),
    ...ofWorkers.filter(({ state }) => state === 'working'),
    ...present(
      heldGates(services, team),
      lead,
      Boolean(store.teamBranches.get(team.id)?.mergeAskerId) && working('A merge is under way.'),
    ),
    ...tasksWith(store, store.members.fixed(team.id, 'user').id),
  ];
  const goesOn = own.some(({ state, isUrgent }) => state === 'working' || isUrgent);
  if (!goesOn && isPassDue) return [...own, working('teamd is deciding what comes next.')];
  // A living lead hears of these, and may be leaving them for later. They are the person's once all is at rest.
  if (goesOn && leads.ownerStatus(team) === 'alive') return own;
  const reasons = [
    ...own,
    ...ofWorkers.filter(({ state }) => state !== 'working'),
    ...tasksWith(store, team.leadMemberId),
    ...pausedTasks(store, team),
  ];
  const workers = quiet.map(({ worker }) => worker);
  return goesOn ? reasons : atRest(services, team, workers, reasons);
}

function ofEndedTeam(store: Store, team: Team): Reason[] {
  const open = store.board.openCount(team.id);
  const cutOff = store.workers.everIn(team.id).filter((worker) => hasLostJob(store, worker));
  const left = [
    ...(open > 0 ? [`${counted(open, 'task')} open`] : []),
    ...cutOff.map(({ name }) => `a job of ${name}'s unanswered`),
  ];
  return present(
    left.length > 0 ? stuck(`The team was ended with ${shortList(left, LISTED)}.`) : withoutResult(store, team),
  );
}

/** What was decided on the way is no failure, and the person should know of it. */
function doneText(services: StandingServices, team: Team): string {
  const { store, leads } = services;
  const { completed, cancelled } = store.progress.taskCounts(team.id);
  const dropped = store.tasks.latest(team.id, cancelled && LISTED_CANCELLED, { status: 'cancelled' }).map(taskName);
  const denied = store.progress.deniedCount(team.id);
  const gone = store.workers.inTeam(team.id).filter(({ state }) => state !== 'running');
  return [
    completed > 0 ? `${counted(completed, 'task')} completed.` : 'Every job has been answered.',
    cancelled > 0 &&
      `${counted(cancelled, 'task')} cancelled: ${dropped.reverse().join(', ')}${cancelled > dropped.length ? ' and others' : ''}.`,
    completed > 0 &&
      hasUnacceptedGates(services, team) &&
      "The project's config has gates that were not run, since `teamd trust` has not accepted them.",
    denied > 0 && `${counted(denied, 'request')} denied.`,
    ...gone.slice(0, LISTED_CANCELLED).map(({ name, state }) => `${name} is ${state}.`),
    team.status === 'archived' && 'The team has been ended.',
    leads.ownerStatus(team) !== 'unbound' && hasLeadMail(store, team) && 'The lead has not read its last mail.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** It changes nothing. While the store has changes that no pass has taken, the team is working. */
export function workStandingOf(services: StandingServices, team: Team): Standing {
  const { store } = services;
  const reasons = team.status === 'active' ? ofActiveTeam(services, team) : ofEndedTeam(store, team);
  return standingFrom(reasons, () => doneText(services, team));
}
