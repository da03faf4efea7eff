// The person's own controls over what runs and what is spent.
import { TeamdError } from '@teamd/shared/errors';
import { taskName } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';
import type { Budget, Usage, Worker } from '../store/workers.ts';
import { applyBudgets, budgetOf, checkDollarBudget } from '../workers/budgets.ts';
import { chooseAdapter } from '../workers/programs.ts';
import type { Call, Handler } from './call.ts';
import { checkNotUnderWorker, listed, teamOf, workerIn } from './scope.ts';

const LISTED_TASKS = 1_000;

export const showGates: Handler<'gates_show'> = (_, { reader, store, caller }) => {
  reader.read(caller.project, caller.env);
  return {
    project: caller.project,
    configured: reader.projectGates(caller.project),
    accepted: store.trust.gatesOf(caller.project),
  };
};

export const acceptGates: Handler<'gates_accept'> = ({ gates }, call) =>
  call.commit(() => {
    checkNotUnderWorker(call, 'accept gates');
    call.store.trust.accept(call.caller.project, gates);
    call.store.events.append('gates.accepted', {}, { project: call.caller.project, gates: Object.keys(gates) });
    return { ok: true };
  });

export function shownUsage({ tokens, usd }: Usage) {
  return { tokens, usd: usd === null ? undefined : Number(usd.toFixed(6)) };
}

export const showUsage: Handler<'usage'> = ({ team: name }, { store, caller }) => {
  const inProject = store.teams.inProject(caller.project);
  const teams = inProject.filter((team) => name === undefined || team.name === name);
  if (name && teams.length === 0)
    throw new TeamdError('not_found', `There is no team "${name}" in this project. Teams: ${listed(inProject)}.`);
  return {
    teams: teams.map((team) => ({
      name: team.name,
      status: team.status,
      usage: shownUsage(store.workers.usageOf(team.id)),
      budget: budgetOf(team),
      workers: store.workers.everIn(team.id).map((worker) => ({
        name: worker.name,
        adapter: worker.adapter,
        usage: shownUsage(worker),
        budget: budgetOf(worker),
      })),
      tasks: store.tasks
        .latest(team.id, LISTED_TASKS)
        .reverse()
        .map((task) => ({ id: taskName(task), title: task.title, usage: shownUsage(task) })),
    })),
  };
};

export function checkBudgetFits(
  { settings }: Call,
  team: Team,
  workers: Pick<Worker, 'adapter' | 'fallback'>[],
  budget: Budget | undefined,
  whose: string,
): void {
  if (!budget?.usd) return;
  for (const name of workers.flatMap(({ adapter, fallback }) => [adapter, fallback ?? []].flat())) {
    checkDollarBudget(chooseAdapter(name, settings.of(team)), whose);
  }
}

export const setBudget: Handler<'budget_set'> = (input, call) => {
  const { store } = call;
  checkNotUnderWorker(call, 'change a budget');
  const team = teamOf(call, input.team);
  const worker = input.worker === undefined ? undefined : workerIn(call, team, input.worker);
  const budget = { ...(input.clear ? {} : budgetOf(worker ?? team)), ...input.budget };
  const stored = { budget: Object.keys(budget).length > 0 ? JSON.stringify(budget) : null };
  checkBudgetFits(call, team, worker ? [worker] : store.workers.inTeam(team.id), budget, 'That');
  return call.commit(() => {
    if (worker) store.workers.update(worker.id, stored);
    else store.teams.update(team.id, stored);
    applyBudgets(store, team.id);
    const paused = store.workers.inTeam(team.id).filter(({ isOverBudget }) => isOverBudget);
    return { team: team.name, budget: budgetOf(stored), paused: paused.map(({ name }) => name) };
  });
};
