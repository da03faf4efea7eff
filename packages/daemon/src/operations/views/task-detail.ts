import { taskStates } from '../../progress/task-state.ts';
import { taskIn } from '../../tasks/lookup.ts';
import type { Handler } from '../call.ts';
import { viewedTeam } from '../scope.ts';
import { shownInFull } from '../shown-tasks.ts';
import { boardTask } from './board.ts';
import { taskDiff } from './task-diff.ts';

const GATE_RUNS = 10;

export const taskDetail: Handler<'task_detail', 'heldGates' | 'paths' | 'repositories' | 'settings'> = async (
  input,
  call,
) => {
  const { store } = call;
  const team = viewedTeam(call, input.team);
  const task = taskIn(store, team, input.id);
  const { body, summary } = shownInFull(store, task);
  const gates = store.pages.ofTask(team.id, 'gate.ran', input.id, GATE_RUNS).map(({ at, data }) => ({
    gate: String(data.gate),
    at: new Date(at).toISOString(),
    passed: data.passed === true,
    ending: String(data.ending),
    output: String(data.output),
  }));
  return {
    task: boardTask(store, task, taskStates(call, team)(task)),
    body,
    summary,
    gates,
    diff: await taskDiff(call, team, task),
  };
};
