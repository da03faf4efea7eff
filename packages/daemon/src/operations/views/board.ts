import type { State } from '@teamd/shared/operations/state';
import type { ArgumentsOf } from '@teamd/shared/operations/table';
import type { BoardRow, BoardTask } from '@teamd/shared/operations/web';
import { LOCAL } from '../../config/hosts.ts';
import { taskStates } from '../../progress/task-state.ts';
import type { Store } from '../../store/store.ts';
import { type Task, taskName } from '../../store/tasks.ts';
import type { Team } from '../../store/teams.ts';
import { flatMapInSteps } from '../../support/pace.ts';
import { findTask, taskIn } from '../../tasks/lookup.ts';
import type { Handler } from '../call.ts';
import { shownUsage } from '../controls.ts';
import { viewedTeam } from '../scope.ts';
import { shownTask } from '../shown-tasks.ts';

const LATEST_TASKS = 200;
const OLDER_TASKS = 500;
const TASKS_PER_STEP = 25;

export function boardTask(store: Store, task: Task, state: State): BoardTask {
  const { assignee, gate_overridden = false, ...shown } = shownTask(store, task);
  return {
    ...shown,
    assignee: assignee ?? undefined,
    gate_overridden,
    state,
    phase: task.phase ?? undefined,
    depends_on: store.dependencies.namesOf(task.id),
    failures: task.failures,
    usage: shownUsage(task),
  };
}

function wanted(store: Store, team: Team, { before, ids }: Pick<ArgumentsOf<'board'>, 'before' | 'ids'>) {
  if (ids) return { items: ids };
  const range = before ? { before: taskIn(store, team, before).number, limit: OLDER_TASKS } : { limit: LATEST_TASKS };
  const { rows, more } = store.pages.tasks(team.id, range);
  const page = rows.map(({ id }) => id);
  const earlier = before ? [] : store.pages.openTaskIds(team.id).filter((id) => !page.includes(id));
  return { items: [...earlier, ...page], from: more && rows[0] ? taskName(rows[0]) : undefined };
}

export const board: Handler<'board', 'heldGates' | 'repositories' | 'settings'> = async (input, call) => {
  const { store } = call;
  const team = viewedTeam(call, input.team);
  const stateOf = taskStates(call, team);
  const hosts = new Map<number | null, string | undefined>();
  const hostOf = (memberId: number | null) => {
    if (!hosts.has(memberId)) {
      const worker = store.workers.get(memberId);
      hosts.set(memberId, worker && (worker.host ?? LOCAL));
    }
    return hosts.get(memberId);
  };
  const { items, from } = wanted(store, team, input);
  const tasks = await flatMapInSteps<string | number, BoardRow>(store.clock, items, TASKS_PER_STEP, (id) => {
    const task = typeof id === 'string' ? findTask(store, team, id) : store.tasks.get(id);
    return task ? { ...boardTask(store, task, stateOf(task)), host: hostOf(task.holderId ?? task.assigneeId) } : [];
  });
  const { completed, cancelled } = store.progress.taskCounts(team.id);
  return { tasks, from, closed: { completed, cancelled } };
};
