// Sorts a team's tasks by what came of them.
import type { TeamReport } from '@teamd/shared/operations/aftermath';
import { counted, shorten } from '@teamd/shared/text';
import type { Store } from '../../store/store.ts';
import { isOpen, type Task, taskName } from '../../store/tasks.ts';
import type { Team } from '../../store/teams.ts';
import { attempterOf, haveAllFailed } from '../../tasks/attempts/standing.ts';
import { describeWait, taskWait, viewOf } from '../../tasks/wait.ts';
import { limitOf } from '../../tasks/wording.ts';
import { shownUsage } from '../controls.ts';
import { firstPaths } from '../shown-tasks.ts';

const TEXT_CHARS = 1_000;

interface Context {
  store: Store;
  team: Team;
  /** The ids of the tasks whose commits the person does not have. */
  unmerged: Set<number | null>;
  redact(text: string): string;
}

/** What has gone wrong with an open task, unless it has since got past that. */
function troubleOf(store: Store, task: Task): string | undefined {
  if (haveAllFailed(store, task)) {
    const endings = store.attempts
      .at(task.id)
      .map(
        (one) =>
          `${store.members.nameOf(attempterOf(one)) ?? 'Nobody'}: ${one.attempt?.ending ?? 'it has not passed.'}`,
      );
    return ['Every attempt has failed.', ...endings].join('\n');
  }
  if (task.isPaused && task.status === 'in_review') return `It is paused at ${limitOf(task)}.`;
  if (task.phase !== null) return undefined;
  if (task.failures > 0) return `It has failed its checks ${counted(task.failures, 'time')} in a row.`;
  if (task.escalation === 'lead_told') return 'Its worker has stopped without finishing.';
  return task.status === 'pending' && task.declinedBy.length > 0 ? 'It was given back.' : undefined;
}

function whyFailed(store: Store, { status }: Team, task: Task): string | undefined {
  if (task.status === 'cancelled') return `It was cancelled${task.summary ? `: ${task.summary}` : '.'}`;
  const reasons = [status === 'archived' && 'The team ended before it was done.', troubleOf(store, task)];
  return reasons.filter(Boolean).join(' ') || undefined;
}

export function sortTasks(
  { store, team, unmerged, redact }: Context,
  tasks: Task[],
): Pick<TeamReport, 'landed' | 'completed' | 'failed' | 'open'> {
  const sorted: ReturnType<typeof sortTasks> = { landed: [], completed: [], failed: [], open: [] };
  const view = viewOf(store, team);
  const cut = (text: string) => shorten(redact(text), TEXT_CHARS);
  for (const task of tasks) {
    const { status, source } = task;
    const named = { id: taskName(task), title: cut(task.title), worker: store.members.nameOf(task.holderId) };
    if (status !== 'completed') {
      const why = whyFailed(store, team, task);
      // The latest note is at the end.
      const notes = task.notes ? `\n${redact(task.shownNotes ?? task.notes).slice(-TEXT_CHARS)}` : '';
      if (why) sorted.failed.push({ ...named, status, why: cut(why) + notes });
      else if (isOpen(task))
        sorted.open.push({ ...named, status, waits_for: describeWait(task, taskWait(view, task)) });
      continue;
    }
    const { files = [], heldBack = [] } = store.submissions.get(task.submissionId) ?? {};
    const undoing = store.tasks.revertedBy(task.id);
    const completed = {
      ...named,
      at: new Date(task.updatedAt).toISOString(),
      summary: task.summary ? cut(task.summary) : undefined,
      issue: source?.startsWith('http') ? source : undefined,
      reverted_by: undoing && taskName(undoing),
      gate_overridden: task.isOverridden || undefined,
      held_back: heldBack.length > 0 ? firstPaths(heldBack.map(({ path }) => path)) : undefined,
      usage: shownUsage(task),
    };
    const commit = store.landings.ofTask(task.id)?.commitId;
    const merged = !unmerged.has(task.id);
    if (commit)
      sorted.landed.push({ ...completed, commit, merged, files: firstPaths(files), file_count: files.length });
    else sorted.completed.push(completed);
  }
  sorted.landed.sort((a, b) => a.at.localeCompare(b.at));
  return sorted;
}
