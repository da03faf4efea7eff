// Counts what workers use, warns at 80% of a budget and pauses at 100%.

import { TeamdError } from '@teamd/shared/errors';
import { limits } from '@teamd/shared/limits';
import type { Adapter } from '../adapters/contract.ts';
import { postNotice } from '../mail/post-office.ts';
import type { Store } from '../store/store.ts';
import type { Team } from '../store/teams.ts';
import type { Budget, BudgetLevel, Usage, Worker } from '../store/workers.ts';
import { moveWorker, pauseWorker, resumeWorker } from './transitions.ts';

/** Sums of dollars are not exact. */
const EPSILON = 1e-9;

export function checkDollarBudget(adapter: Adapter, whose: string): void {
  if (adapter.reportsUsd) return;
  throw new TeamdError(
    'invalid',
    `${whose} budget is in dollars, but ${adapter.name} reports none, and teamd guesses no price. Use a budget in tokens, or another adapter.`,
  );
}

function standing(used: Usage, budget: Budget | null): { level: BudgetLevel; text: string } {
  const tokenShare = budget?.tokens ? used.tokens / budget.tokens : 0;
  const usdShare = budget?.usd ? (used.usd ?? 0) / budget.usd : 0;
  const share = Math.max(tokenShare, usdShare) + EPSILON;
  return {
    level: share >= 1 ? 'spent' : share >= limits.budgetWarningShare ? 'warned' : 'within',
    text:
      usdShare > tokenShare
        ? `$${used.usd?.toFixed(2)} of $${budget?.usd}`
        : `${used.tokens} of ${budget?.tokens} tokens`,
  };
}

function announce(store: Store, team: Team, worker: Worker | undefined, level: BudgetLevel, text: string): void {
  const whose = worker ? worker.name : `The team "${team.name}"`;
  const command = `teamd budget${worker ? ` ${worker.name}` : ''} --tokens N`;
  store.events.append('budget.changed', { teamId: team.id, memberId: worker?.id }, { level, used: text });
  if (level === 'warned')
    postNotice(store, team.id, `${whose} has used over 80% of its budget: ${text}.`, { wake: 'never' });
  if (level !== 'spent') return;
  postNotice(
    store,
    team.id,
    `${whose} has spent its budget (${text}) and is paused. The work goes on when the user raises it: \`${command}\` or \`--usd N\`.`,
  );
}

/** Brings each worker's pause in line with the budgets. `changedId`: the only one that has changed. Call within a transaction. */
export function applyBudgets(store: Store, teamId: string, changedId?: number): void {
  const team = store.teams.require(teamId);
  const ofTeam =
    team.budget === null
      ? standing({ tokens: 0, usd: null }, null)
      : standing(store.workers.usageOf(teamId), team.budget);
  if (ofTeam.level !== team.budgetLevel) {
    store.teams.update(teamId, { budgetLevel: ofTeam.level });
    announce(store, team, undefined, ofTeam.level, ofTeam.text);
  }
  const isForAll = changedId === undefined || ofTeam.level !== team.budgetLevel;
  for (const worker of isForAll ? store.workers.inTeam(teamId) : [store.workers.require(changedId)]) {
    if (worker.state === 'removed') continue;
    const own = standing(worker, worker.budget);
    if (own.level !== worker.budgetLevel) {
      moveWorker(store, worker.id, 'change_budget', { budgetLevel: own.level });
      announce(store, team, worker, own.level, own.text);
    }
    const isSpent = own.level === 'spent' || ofTeam.level === 'spent';
    if (isSpent !== worker.pauses.includes('budget'))
      (isSpent ? pauseWorker : resumeWorker)(store, worker.id, 'budget');
  }
}

export function recordUsage(store: Store, worker: Worker, tokens: number, usd: number | undefined): void {
  store.transaction(() => {
    store.workers.addUsage(worker.id, tokens, usd);
    store.events.about(worker, 'usage.counted', { tokens, usd });
    if (worker.chargedTaskId !== null) store.tasks.addUsage(worker.chargedTaskId, tokens, usd);
    if (worker.budget !== null || store.teams.get(worker.teamId)?.budget) applyBudgets(store, worker.teamId, worker.id);
  });
}
