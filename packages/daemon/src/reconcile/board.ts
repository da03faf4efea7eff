// The board's part of a pass. Call within a transaction.
import type { TeamChanges } from '../store/changes.ts';
import type { Team } from '../store/teams.ts';
import { followUp } from '../tasks/follow-up.ts';
import { handOut } from '../tasks/handout.ts';
import { offerTasks } from '../tasks/joined-members.ts';
import { reclaimFromDeparted } from '../tasks/recall.ts';
import { noteStandstill } from '../tasks/standstill.ts';
import type { Uses } from '../workers/services.ts';

type Services = Uses<'store' | 'processes'>;

export interface BoardResult {
  /** Hand-out stopped short, and another pass must go on. */
  isUnfinished: boolean;
  /** What holds the board up, if the lead has not been told by mail. */
  standstill?: string;
}

export function advanceBoard(
  services: Services,
  team: Team,
  changes: TeamChanges | undefined,
  isLeadsOwnDoing = false,
): BoardResult {
  const { store } = services;
  if (team.standstill === null && !store.board.hasOpen(team.id) && !store.board.hasUntold(team.id))
    return { isUnfinished: false };
  if (changes) reclaimFromDeparted(store, team.id, changes);
  const resting = store.workers.resting(team.id);
  followUp(store, resting);
  if (!handOut(store, team, resting)) return { isUnfinished: true };
  offerTasks(services, team);
  return { isUnfinished: false, standstill: noteStandstill(store, team, isLeadsOwnDoing) };
}

/** For a call whose result says what came of its change. The pass that follows would do the same, and tell it by mail. */
export function foreseeBoard(services: Services, teamId: string, isLeadsOwnDoing: boolean): string | undefined {
  const { teams, changes } = services.store;
  return advanceBoard(services, teams.require(teamId), changes.of(teamId), isLeadsOwnDoing).standstill;
}
