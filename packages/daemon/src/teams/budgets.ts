import type { Team } from '../store/teams.ts';
import type { Budget, Worker } from '../store/workers.ts';
import { applyBudgets, checkDollarBudget } from '../workers/budgets.ts';
import { chooseAdapter } from '../workers/programs.ts';
import { moveWorker } from '../workers/transitions.ts';
import type { Uses } from './services.ts';

export function checkBudgetFits(
  { settings }: Uses<'settings'>,
  team: Team,
  workers: Pick<Worker, 'adapter' | 'fallback'>[],
  budget: Budget | null,
  whose: string,
): void {
  if (!budget?.usd) return;
  for (const name of workers.flatMap(({ adapter, fallback }) => [adapter, fallback ?? []].flat())) {
    checkDollarBudget(chooseAdapter(name, settings.of(team)), whose);
  }
}

/** A worker's, or else the team's. Call within a transaction. */
export function changeBudget(
  services: Uses<'store' | 'settings'>,
  team: Team,
  worker: Worker | undefined,
  budget: Budget | null,
): void {
  const { store } = services;
  checkBudgetFits(
    services,
    team,
    worker ? [worker] : store.workers.inTeam(team.id),
    budget,
    worker ? `${worker.name}'s` : "The team's",
  );
  if (worker) moveWorker(store, worker.id, 'change_budget', { budget });
  else store.teams.update(team.id, { budget });
  applyBudgets(store, team.id);
}
