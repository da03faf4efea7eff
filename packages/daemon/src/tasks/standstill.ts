// Tells the lead, once, that the board is done or that nothing more can run. Call within a transaction.

import { counted } from '@teamd/shared/text';
import { forModel, joinWords, modelText, peopleText, type Wording, words } from '../mail/wording.ts';
import type { Store } from '../store/store.ts';
import { type Task, taskName } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';
import type { Worker } from '../store/workers.ts';
import { isAway, isBusyWith, waitOf } from '../workers/wait.ts';
import { isPickAhead } from './attempts/rounds.ts';
import { mayTakeAny } from './handout.ts';
import { waitsOnMembers } from './joined-members.ts';
import { tellLead } from './summaries.ts';
import { type BoardView, describeWait, taskWait, viewOf } from './wait.ts';
import { quotedEndOfNotes } from './wording.ts';
import { hasPausedNewTasks, tellOfPausedTasks } from './worker-tasks.ts';

const LISTED_TASKS = 15;

function lineOf(view: BoardView, task: Task): Wording {
  const wait = taskWait(view, task);
  const [name, what] = [taskName(task), describeWait(task, wait)];
  if (wait.for === 'member' && !wait.isSilent) {
    return task.status === 'pending'
      ? `${name} is for ${what} to claim`
      : `${name} is ${task.status.replace('_', ' ')} with ${what}`;
  }
  if (wait.for !== 'worker' || wait.able.length > 0) return `${name} waits for ${what}`;
  const need = `${name} needs ${what}`;
  return words`${need}${task.notes ? words` (${quotedEndOfNotes(task, 300)})` : ''}`;
}

/** One that has just completed a task counts until its turn has ended, so that its last words go with the summary. */
function movesBoard(store: Store, worker: Worker): boolean {
  const wait = waitOf(store, worker);
  const isBusy = isBusyWith(wait);
  const isActor = () => store.board.nextMoveOf(worker.id) !== undefined;
  if (isBusy && store.board.hasUntold(worker.teamId, worker.id)) return true;
  if (isBusy || isAway(worker) || wait.for === 'teammate' || wait.for === 'start')
    return isActor() || mayTakeAny(store, worker);
  return wait.for === 'command' && isActor();
}

function isMoving(store: Store, teamId: string): boolean {
  if (store.board.hasActorInTurn(teamId) || store.board.hasAnyInPhase(teamId) || isPickAhead(store, teamId))
    return true;
  const moves = (worker: Worker) => movesBoard(store, worker);
  if (waitsOnMembers(store, teamId).length > 0 || store.crew.someStirring(teamId, moves)) return true;
  // Only a teammate that is at work is waited for.
  return store.crew.someStirring(teamId, () => true) && store.crew.someAwaitingPeer(teamId, moves);
}

function describeStandstill(store: Store, team: Team): Wording | null {
  const listed = store.board.open(team.id, LISTED_TASKS);
  if (listed.length === 0) return null;
  const view = viewOf(store, team);
  const lines = joinWords(
    listed.map((task) => lineOf(view, task)),
    '; ',
  );
  const rest = store.board.openCount(team.id) - listed.length;
  return words`Nothing more can run: ${lines}${rest > 0 ? `; and ${rest} more` : ''}.`;
}

/** With `isLeadsOwnDoing`, what holds the board up is returned for the result of the lead's call, and wakes nobody. */
export function noteStandstill(store: Store, team: Team, isLeadsOwnDoing: boolean): string | undefined {
  const isNoticeAhead = team.isPauseUntold && !tellOfPausedTasks(store, team);
  const isStill = !isNoticeAhead && !isMoving(store, team.id);
  const notice = isStill ? describeStandstill(store, team) : null;
  const standstill = notice === null ? null : peopleText(notice);
  if (standstill !== team.standstill) store.teams.update(team.id, { standstill });
  if (!isStill) return undefined;
  // A task that somebody has, was offered or is paused gets mail of its own when it stops.
  const isKnown =
    isLeadsOwnDoing ||
    team.standstill !== null ||
    store.board.hasHeld(team.id) ||
    store.board.hasOffers(team.id) ||
    store.attempts.awaitsPick(team.id) ||
    hasPausedNewTasks(store, team.id);
  const untold = store.board.untoldCount(team.id);
  if (untold === 0 && (isKnown || notice === null)) return notice === null ? undefined : modelText(notice);
  const branch = store.landings.latest(team.id) && store.teamBranches.get(team.id);
  const merge = branch
    ? words` Work from workspaces is on the branch ${branch.name}${forModel(", and work_merge brings it into the user's", ', ready to be merged')}.`
    : '';
  tellLead(store, team.id, notice ?? words`The board is done, with ${counted(untold, 'more task')} completed.${merge}`);
  return undefined;
}
