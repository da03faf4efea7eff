import { TeamdError } from '@teamd/shared/errors';
import { limits } from '@teamd/shared/limits';
import { oneLine } from '@teamd/shared/text';
import { taskIn } from '../tasks/lookup.ts';
import { listed } from '../workers/lookup.ts';
import type { Handler } from './call.ts';
import { runningGates, waitsIn } from './queue-view.ts';
import { memberIn, sharedTeamOf } from './scope.ts';
import { shownAttempts } from './shown-attempts.ts';
import { filesOf, LISTED_FILES, type ShownTask, shownInFull, shownTask } from './shown-tasks.ts';

const SUMMARY_CHARS = 200;
const ATTEMPTS_CHARS = { inFull: 8_000, inList: 600 };
const BUDGET = limits.toolResultChars - 300;
/** More than can ever fit. */
const MOST_TASKS = 400;

export const listTasks: Handler<'task_list', 'heldGates' | 'repositories' | 'settings'> = (
  { team: teamName, id, status, assignee },
  call,
) => {
  const { store } = call;
  const team = sharedTeamOf(call, teamName);
  const waitsFor = waitsIn(call, team);
  const me = memberIn(call, team);
  if (id) {
    const task = taskIn(store, team, id);
    const attempts = shownAttempts(
      store,
      task,
      me,
      task.summary === null ? ATTEMPTS_CHARS.inFull : ATTEMPTS_CHARS.inList,
    );
    return { tasks: [{ ...shownInFull(store, task), waits_for: waitsFor(task), attempts }] };
  }
  const member = assignee === undefined ? undefined : store.members.named(team.id, assignee);
  if (assignee && !member) {
    throw new TeamdError(
      'not_found',
      `There is no member "${assignee}". The workers: ${listed(store.workers.roster(team.id))}.`,
    );
  }
  const found = store.tasks.latest(team.id, MOST_TASKS, { status, memberId: member?.id });
  const tasks: ShownTask[] = [];
  let size = 0;
  for (const task of found) {
    const shown = {
      ...shownTask(store, task),
      waits_for: waitsFor(task),
      files: filesOf(store, task, LISTED_FILES.charsInList),
      attempts: shownAttempts(store, task, me, ATTEMPTS_CHARS.inList),
      summary: task.summary === null ? undefined : oneLine(task.summary, SUMMARY_CHARS),
    };
    size += JSON.stringify(shown).length + 1;
    if (size > BUDGET) break;
    tasks.unshift(shown);
  }
  return {
    tasks,
    running_gates: runningGates(call, team),
    hint: tasks.length < found.length ? 'These are the latest. For others, pass status, assignee or id.' : undefined,
  };
};
