import { pairSteps, within } from '@teamd/shared/steps';
import { head, oneLine } from '@teamd/shared/text';
import { type Task, taskName } from '../../store/tasks.ts';
import type { Team } from '../../store/teams.ts';
import { workspacePath } from '../../workers/folders.ts';
import type { Call } from '../call.ts';
import { workerSteps } from './transcript.ts';

const TASK_CHANGES = 200;
const STEPS_OF_A_TRY = 1_000;
const DIFF_CHARS = 200_000;

/** Undefined if the commits are not there any more. */
async function committedDiff(call: Call<'repositories'>, team: Team, task: Task): Promise<string | undefined> {
  const { store, repositories } = call;
  const landing = store.landings.ofTask(task.id);
  const submission = store.submissions.get(task.submissionId);
  const range = landing ? [landing.parent, landing.commitId] : submission && [submission.base, submission.commitId];
  const diff = range && (await repositories.gitOf(team).diff(range, [], 4 * DIFF_CHARS));
  return diff && store.redactorOf(team.id, process.env)(diff);
}

/** The edits that each holder made while it had the task. */
function recordedEdits({ store, paths }: Call<'paths'>, team: Team, task: Task): string {
  const changes = store.pages.ofTask(team.id, 'task.changed', taskName(task), TASK_CHANGES);
  const edits = changes.flatMap(({ seq, memberId, data }, index) => {
    const worker = data.status === 'in_progress' ? store.workers.get(memberId) : undefined;
    if (!worker) return [];
    const folder = worker.isIsolated ? workspacePath(paths, worker) : worker.cwd;
    const range = { after: seq, before: changes[index + 1]?.seq, limit: STEPS_OF_A_TRY };
    return pairSteps(workerSteps(store, worker.id, range).steps).flatMap(({ text, diff, result }) => {
      const edit = result?.diff ?? diff;
      return edit && result && !result.error ? `diff ${oneLine(within(text, folder), 300)}\n${edit}` : [];
    });
  });
  return edits.join('\n');
}

export async function taskDiff(call: Call<'paths' | 'repositories'>, team: Team, task: Task) {
  const committed = await committedDiff(call, team, task);
  const text = committed ?? recordedEdits(call, team, task);
  return {
    source: committed === undefined ? ('edits' as const) : ('git' as const),
    text: head(text, DIFF_CHARS),
    truncated: text.length > DIFF_CHARS,
  };
}
