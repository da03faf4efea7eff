import type { State } from '@teamd/shared/operations/state';
import type { BoardTask } from '@teamd/shared/operations/web';
import { taskStates } from '../../progress/task-state.ts';
import type { Store } from '../../store/store.ts';
import type { Task } from '../../store/tasks.ts';
import { flatMapInSteps } from '../../support/pace.ts';
import type { Handler } from '../call.ts';
import { shownUsage } from '../controls.ts';
import { viewedTeam } from '../scope.ts';
import { shownTask } from '../shown-tasks.ts';

const LATEST_TASKS = 200;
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

export const board: Handler<'board', 'heldGates' | 'repositories' | 'settings'> = async (input, call) => {
  const { store } = call;
  const team = viewedTeam(call, input.team);
  const stateOf = taskStates(call, team);
  const total = store.pages.taskCount(team.id);
  const tasks = await flatMapInSteps(
    store.clock,
    store.pages.boardTaskIds(team.id, LATEST_TASKS),
    TASKS_PER_STEP,
    (id) => {
      const task = store.tasks.get(id);
      return task ? boardTask(store, task, stateOf(task)) : [];
    },
  );
  return { tasks, total };
};
