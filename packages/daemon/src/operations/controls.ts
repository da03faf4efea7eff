// The person's own controls over what runs and what is spent.
import { TeamdError } from '@teamd/shared/errors';
import { taskName } from '../store/tasks.ts';
import type { Usage } from '../store/workers.ts';
import { changeBudget } from '../teams/budgets.ts';
import { listed, workerIn } from '../workers/lookup.ts';
import type { Handler } from './call.ts';
import { checkNotUnderWorker, isCalled, teamOf } from './scope.ts';

const LISTED_TASKS = 1_000;

export function shownUsage({ tokens, usd }: Usage) {
  return { tokens, usd: usd === null ? undefined : Number(usd.toFixed(6)) };
}

export const showUsage: Handler<'usage'> = ({ team: name }, { store, caller }) => {
  const inProject = store.teams.inProject(caller.project);
  const teams = inProject.filter((team) => isCalled(team, name));
  if (name && teams.length === 0)
    throw new TeamdError('not_found', `There is no team "${name}" in this project. Teams: ${listed(inProject)}.`);
  return {
    teams: teams.map((team) => ({
      name: team.name,
      status: team.status,
      usage: shownUsage(store.workers.usageOf(team.id)),
      budget: team.budget ?? undefined,
      workers: store.workers.everIn(team.id).map((worker) => ({
        name: worker.name,
        adapter: worker.adapter,
        usage: shownUsage(worker),
        budget: worker.budget ?? undefined,
      })),
      tasks: store.tasks
        .latest(team.id, LISTED_TASKS)
        .reverse()
        .map((task) => ({ id: taskName(task), title: task.title, usage: shownUsage(task) })),
    })),
  };
};

export const setBudget: Handler<'budget_set', 'settings' | 'supervisor'> = (input, call) => {
  const { store } = call;
  checkNotUnderWorker(call, 'change a budget');
  const team = teamOf(call, input.team);
  const worker = input.worker === undefined ? undefined : workerIn(call.store, team, input.worker);
  const budget = { ...(input.clear ? {} : (worker ?? team).budget), ...input.budget };
  const kept = Object.keys(budget).length > 0 ? budget : undefined;
  return call.commit(() => {
    changeBudget(call, team, worker, kept ?? null);
    const paused = store.workers.inTeam(team.id).filter(({ pauses }) => pauses.includes('budget'));
    return { team: team.name, budget: kept, paused: paused.map(({ name }) => name) };
  });
};
