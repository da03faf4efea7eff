import { taskStates } from '../../../progress/task-state.ts';
import type { Store } from '../../../store/store.ts';
import { isOpen, type Task, taskName } from '../../../store/tasks.ts';
import { isPresent } from '../../../store/workers.ts';
import { taskIn } from '../../../tasks/lookup.ts';
import { standingOn } from '../../../tasks/reverting.ts';
import type { Handler } from '../../call.ts';
import { teamOf, viewedTeam } from '../../scope.ts';
import { shownTask } from '../../shown-tasks.ts';
import { boardTask } from '../board.ts';
import { attemptsOf } from './attempts.ts';
import { choicesOf, seenMark, textMark, workOf } from './choices.ts';
import { historyOf } from './history.ts';

const GATE_RUNS = 20;
const MOVES = 300;

function gatesOf(store: Store, task: Task) {
  return store.pages
    .ofTask(task.teamId, 'gate.ran', taskName(task), GATE_RUNS + 1)
    .map(({ seq, at, memberId, data }) => ({
      seq,
      gate: String(data.gate),
      worker: store.members.nameOf(memberId),
      at: new Date(at).toISOString(),
      passed: data.passed === true,
      ending: String(data.ending),
      output: [data.denied, data.output].filter(Boolean).join('\n'),
    }));
}

function dependentsOf(store: Store, task: Task): string[] {
  if (task.status === 'completed') return standingOn(store, task).map(taskName);
  return store.dependencies.allDependents(task.id).map((number) => taskName({ number }));
}

export const taskDetail: Handler<'task_detail', 'heldGates' | 'repositories' | 'settings'> = (input, call) => {
  const { store } = call;
  const team = viewedTeam(call, input.team);
  const task = taskIn(store, team, input.id);
  const { commit, reverts, reverted_by } = shownTask(store, task);
  const reverting = store.tasks.revertsOf(task.id).find(isOpen);
  const gates = gatesOf(store, task);
  const moves = store.pages.ofTask(team.id, 'task.changed', input.id, MOVES);
  return {
    task: boardTask(store, task, taskStates(call, team)(task)),
    body: store.tasks.bodyOf(task.id),
    summary: task.summary ?? undefined,
    role: task.role ?? undefined,
    files: store.tasks.filesOf(task.id),
    commit,
    reverts,
    reverted_by,
    reverting: reverting && taskName(reverting),
    paused: task.isPaused,
    dependents: dependentsOf(store, task),
    work: workOf(store, task),
    attempts: attemptsOf(store, team, task, moves),
    contested: task.contest !== null,
    gates: gates.slice(-GATE_RUNS),
    history: historyOf(store, moves),
    has_earlier: { gates: gates.length > GATE_RUNS, history: moves.length === MOVES },
    can: choicesOf(store, team, task),
    seen: seenMark(store, task),
    seen_text: textMark(store, task),
  };
};

export const taskOptions: Handler<'task_options'> = (input, call) => {
  const { store } = call;
  const team = teamOf(call, input.team);
  const workers = store.workers.inTeam(team.id).filter((worker) => isPresent(worker) && !worker.isLeaving);
  const members = [...workers, ...store.joined.inTeam(team.id)];
  return {
    members: [...members.map(({ name }) => name), ...(team.leadId === null ? [] : ['lead'])],
    roles: [...new Set(workers.flatMap(({ role }) => role?.toLowerCase() ?? []))],
    tasks: store.board
      .open(team.id)
      .filter(({ phase }) => phase !== 'vetting')
      .map((task) => ({ id: taskName(task), title: task.title })),
  };
};
