// Shows the landing queue, and the gates that are running for it.
import type { OutputOf } from '@teamd/shared/operations/table';
import { taskStates } from '../progress/task-state.ts';
import type { Member } from '../store/members.ts';
import { type Task, taskName } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';
import { taskIn } from '../tasks/lookup.ts';
import { setbackOf } from '../tasks/setback.ts';
import { describeWait, taskWait, viewOf } from '../tasks/wait.ts';
import type { Call, Handler } from './call.ts';
import { sharedTeamOf } from './scope.ts';

type BoardCall = Call<'repositories' | 'heldGates'>;

const HELD = 'the user, who must install the sandbox or let gates run without it: see `teamd trust`';

export function shownQueue({ store, repositories, heldGates }: BoardCall, team: Team): OutputOf<'why_task'>['queue'] {
  const gated = heldGates.has(team.id) ? [] : repositories.gatedTaskIds(team.id);
  const queue = store.board.queued(team.id).map((task, index) => ({
    id: taskName(task),
    title: task.title,
    place: index + 1,
    gate_running: gated.includes(task.id),
  }));
  return queue.length > 0 ? queue : undefined;
}

/** What each runs on. */
export function runningGates({ repositories, heldGates }: BoardCall, team: Team): string[] | undefined {
  const running = repositories.find(team.id)?.checkouts.running ?? [];
  return running.length > 0 && !heldGates.has(team.id) ? running.map(({ what }) => what) : undefined;
}

/** Says what each task of the team waits for. */
export function waitsIn({ store, repositories, heldGates }: BoardCall, team: Team): (task: Task) => string | undefined {
  const view = viewOf(store, team, repositories.gatedTaskIds(team.id));
  return (task) => {
    const wait = taskWait(view, task);
    const isHeld = heldGates.has(team.id) && (wait.for === 'queue' || wait.for === 'teamd');
    return isHeld ? HELD : describeWait(task, wait);
  };
}

/** For a message about a task that its recipient has since handed in. */
export function queuedTaskOf(
  call: BoardCall,
  team: Team,
  recipient: Member,
  taskId: number | null,
): string | undefined {
  const task = call.store.tasks.get(taskId);
  return task?.phase === 'landing' && task.holderId === recipient.id
    ? `${taskName(task)} waits for ${waitsIn(call, team)(task)}.`
    : undefined;
}

export const whyTask: Handler<'why_task', 'heldGates' | 'repositories' | 'settings'> = (input, call) => {
  const team = sharedTeamOf(call, input.team);
  const task = taskIn(call.store, team, input.id);
  const { title, status } = task;
  const queue = { queue: shownQueue(call, team), running_gates: runningGates(call, team) };
  const state = taskStates(call, team)(task);
  const setback = setbackOf(call.store, task);
  const failure = setback?.label === state.label ? setback.whole : undefined;
  const waits = { waits_for: waitsIn(call, team)(task), failure: failure && call.store.redactorOf(team.id)(failure) };
  return { id: taskName(task), team: team.name, title, status, state, ...waits, ...queue };
};
