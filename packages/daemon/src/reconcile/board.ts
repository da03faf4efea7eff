// The board's part of a pass. Call within a transaction.
import type { TeamChanges } from '../store/changes.ts';
import type { Team } from '../store/teams.ts';
import { advanceAttempts } from '../tasks/attempts/rounds.ts';
import { followUp } from '../tasks/follow-up.ts';
import { handOut } from '../tasks/handout.ts';
import { offerTasks } from '../tasks/joined-members.ts';
import { reclaimFromDeparted } from '../tasks/recall.ts';
import { noteStandstill } from '../tasks/standstill.ts';
import { tellMoreSummaries } from '../tasks/summaries.ts';
import type { Uses } from '../workers/services.ts';

type Services = Uses<'store' | 'settings' | 'processes'>;

/** Returns what holds the board up, if the lead has not been told by mail. */
export function advanceBoard(
  services: Services,
  team: Team,
  changes: TeamChanges | undefined,
  isLeadsOwnDoing = false,
): string | undefined {
  const { store } = services;
  if (team.standstill === null && !store.board.hasOpen(team.id) && !store.board.hasUntold(team.id)) return undefined;
  if (changes) reclaimFromDeparted(store, team.id, changes);
  const isPostponed = () => store.changes.isBoardPostponed(team.id);
  if (team.hasSummariesDue && !isPostponed()) tellMoreSummaries(store, team.id);
  if (isPostponed()) return undefined;
  if (!advanceAttempts(services, team)) return void store.changes.postponeBoard(team.id);
  followUp(store, team.id);
  if (!handOut(store, team)) return void store.changes.postponeBoard(team.id);
  offerTasks(services, team);
  return noteStandstill(store, team, isLeadsOwnDoing);
}

/** For a call whose result says what came of its change. The pass that follows would do the same, and tell it by mail. */
export function foreseeBoard(services: Services, teamId: string, isLeadsOwnDoing: boolean): string | undefined {
  const { teams, changes } = services.store;
  return advanceBoard(services, teams.require(teamId), changes.of(teamId), isLeadsOwnDoing);
}
