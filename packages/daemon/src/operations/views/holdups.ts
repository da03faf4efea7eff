import type { Holdup, State } from '@teamd/shared/operations/state';
import { memberStates } from '../../progress/member-states.ts';
import type { Reason, StandingServices } from '../../progress/reasons.ts';
import { standingOf } from '../../progress/standing.ts';
import { taskStates } from '../../progress/task-state.ts';
import { taskName } from '../../store/tasks.ts';
import type { Team } from '../../store/teams.ts';
import { flatMapInSteps } from '../../support/pace.ts';
import { taskIn } from '../../tasks/lookup.ts';
import type { Handler } from '../call.ts';
import { viewedTeam } from '../scope.ts';

const TASKS_PER_STEP = 25;
const LISTED = 50;
const RANKS: State['kind'][] = ['needs_person', 'stuck', 'waiting'];

/** What keeps the team from being done and is no task's or worker's state, such as a lead whose turn failed. */
function ofTeam(services: StandingServices, team: Team, listed: Holdup[]): Holdup[] {
  const { board, progress } = services.store;
  // A team that has yet to get work is not held up.
  if (!board.hasOpen(team.id) && !progress.latestIn(team.id, 'message.stored')) return [];
  const isSaid = ({ worker = '', task = '', cause, isBoard }: Reason['about'] = {}) =>
    listed.some(
      ({ state, workers, tasks }) =>
        workers.includes(worker) || tasks.includes(task) || state.cause === cause || (isBoard && tasks.length > 0),
    );
  return standingOf(services, team).reasons.flatMap(({ state: kind, text, about }) => {
    if (kind === 'working' || isSaid(about)) return [];
    return { state: { kind, label: kind === 'stuck' ? 'stuck' : 'needs you', reason: text }, workers: [], tasks: [] };
  });
}

export const holdups: Handler<'holdups', keyof StandingServices | 'repositories'> = async (input, call) => {
  const { store } = call;
  const team = viewedTeam(call, input.team);
  if (team.status !== 'active') return { holdups: [], more: 0 };
  const byCause = new Map<string, Holdup>();
  const note = (state: State | undefined, among: 'workers' | 'tasks', name: string) => {
    if (!state?.cause) return;
    const holdup = byCause.get(state.cause) ?? { state, workers: [], tasks: [] };
    byCause.set(state.cause, holdup);
    holdup[among].push(name);
  };
  const members = memberStates(call, team);
  for (const worker of store.workers.inTeam(team.id)) note(members.ofWorker(worker), 'workers', worker.name);
  const stateOf = taskStates(call, team, members);
  await flatMapInSteps(store.clock, store.pages.openTaskIds(team.id), TASKS_PER_STEP, (id) => {
    const task = store.tasks.get(id);
    if (task) note(stateOf(task), 'tasks', taskName(task));
    return [];
  });
  const own = [...byCause.values()];
  const all = [...own, ...ofTeam(call, team, own)].sort(
    (one, other) => RANKS.indexOf(one.state.kind) - RANKS.indexOf(other.state.kind),
  );
  return { holdups: all.slice(0, LISTED), more: Math.max(0, all.length - LISTED) };
};

export const statesOfTasks: Handler<'task_states', 'heldGates' | 'repositories' | 'settings'> = (input, call) => {
  const team = viewedTeam(call, input.team);
  const stateOf = taskStates(call, team);
  return { states: Object.fromEntries(input.ids.map((id) => [id, stateOf(taskIn(call.store, team, id))])) };
};
