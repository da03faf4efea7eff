import { TeamdError } from '@teamd/shared/errors';
import { limits } from '@teamd/shared/limits';
import type { InputOf, OutputOf } from '@teamd/shared/operations/table';
import { shorten } from '@teamd/shared/text';
import { checkText } from '../mail/sending.ts';
import { directs } from '../store/members.ts';
import type { Task } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';
import { change } from '../tasks/transitions.ts';
import { gatesOf } from '../workers/gates.ts';
import type { Call, Handler } from './call.ts';
import { howToWait, joinHints } from './hints.ts';
import { memberIn, sharedTeamOf } from './scope.ts';
import { checkNoCycle, checkNotOwnReviewer, findTask, participant, shownTask } from './task-scope.ts';

type Entry = NonNullable<InputOf<'task_create'>['tasks']>[number];

/** Keeps the result of the largest call within the limit. */
const ECHOED_TITLE_CHARS = 40;

function entriesOf({ team: _, tasks, title, ...fields }: InputOf<'task_create'>): Entry[] {
  if (title !== undefined && !tasks) return [{ title, ...fields }];
  if (tasks && title === undefined && Object.keys(fields).length === 0) return tasks;
  throw new TeamdError('invalid', 'Pass either `title`, with the fields of that one task, or `tasks` alone.');
}

export function checkGatesAreAccepted({ reader, store, settings }: Call, team: Pick<Team, 'id' | 'project'>): void {
  reader.read(team.project, settings.environment(team.id) ?? {});
  const accepted = store.trust.gatesOf(team.project);
  const changed = Object.entries(reader.projectGates(team.project)).filter(
    ([gate, command]) => accepted[gate] !== command,
  );
  if (changed.length === 0) return;
  throw new TeamdError(
    'forbidden',
    `The project's config has gates that the user has not accepted (${changed.map(([gate]) => gate).join(', ')}), so no task was created. The user must run \`teamd trust\` in ${team.project}.`,
  );
}

function neededId(call: Call, team: Team, entries: Entry[], made: Task[], reference: string): number {
  const byKey = made.filter((_, index) => entries[index]?.key === reference);
  const [match, another] = byKey.length > 0 ? byKey : made.filter(({ title }) => title === reference);
  if (another)
    throw new TeamdError(
      'invalid',
      `Several entries are named ${JSON.stringify(reference)}. Give each its own \`key\`.`,
    );
  const earlier = match ? undefined : findTask(call.store, team, reference);
  // The ids of this call's own tasks could only have been guessed.
  const id = match?.id ?? (made.some((task) => task.id === earlier?.id) ? undefined : earlier?.id);
  if (id !== undefined) return id;
  throw new TeamdError(
    'not_found',
    `Unknown dependency ${JSON.stringify(reference)}. No task was created. Name the id of a task, or the key or title of another entry.`,
  );
}

function addTasks(call: Call, team: Team, entries: Entry[], phase: Task['phase']): Task[] {
  const { store } = call;
  if (store.tasks.open(team.id).length + entries.length > limits.openTasksPerTeam) {
    throw new TeamdError(
      'limit',
      `A team may have ${limits.openTasksPerTeam} open tasks. Complete or cancel some first.`,
    );
  }
  const idOf = (name: string | undefined) => (name === undefined ? null : participant(call, team, name).id);
  const made = entries.map(({ title, body, assignee, reviewer, role, files = [] }) => {
    if (body) checkText(body, 'body');
    const people = { creatorId: memberIn(call, team).id, assigneeId: idOf(assignee), reviewerId: idOf(reviewer) };
    checkNotOwnReviewer(people.assigneeId, people.reviewerId);
    return store.tasks.add({
      teamId: team.id,
      title,
      body: body || null,
      role: role || null,
      files: JSON.stringify(files),
      phase,
      ...people,
    });
  });
  for (const [index, task] of made.entries()) {
    const references = entries[index]?.depends_on ?? [];
    store.tasks.setDependencies(
      task.id,
      references.map((reference) => neededId(call, team, entries, made, reference)),
    );
    store.tasks.update(task.id, { batchId: made[0]?.id });
    if (phase === null) change(store, task, 'created', { phase });
  }
  checkNoCycle(store, made);
  return made;
}

export const createTasks: Handler<'task_create'> = async (input, call) => {
  const { store, board } = call;
  const team = sharedTeamOf(call, input.team);
  const isDirecting = directs(memberIn(call, team));
  const entries = entriesOf(input);
  checkGatesAreAccepted(call, team);
  const gates = Object.keys(gatesOf(call, team));
  const needsVetting = gates.includes('task_created');
  let made: Task[] = [];

  const resultOf = (hint: string | undefined): OutputOf<'task_create'> => {
    const tasks = made.map(({ id }) => shownTask(store, store.tasks.get(id) as Task));
    const shown = input.tasks
      ? { tasks: tasks.map((task) => ({ ...task, title: shorten(task.title, ECHOED_TITLE_CHARS) })) }
      : { task: tasks[0] };
    return {
      ...shown,
      gates,
      hint: joinHints(gates.length === 0 && "No gate applies, so a task is complete on its worker's word.", hint),
    };
  };
  const started = () => resultOf(board.advance(team.id, isDirecting) ?? (isDirecting ? howToWait(call) : undefined));

  const result = call.commit(() => {
    made = addTasks(call, team, entries, needsVetting ? 'vetting' : null);
    return needsVetting
      ? resultOf('The task_created gate is still running. If it blocks, nothing is created and mail says why.')
      : started();
  });
  if (!needsVetting) return result;
  const verdict = board.verdicts.wait((made[0] as Task).id, call.cancelled);
  board.schedule(team.id);
  const { passed = undefined, text = '' } = (await verdict) ?? {};
  if (passed === false) throw new TeamdError('forbidden', text);
  return passed ? store.transaction(started) : result;
};
