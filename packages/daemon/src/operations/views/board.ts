import type { OutputOf } from '@teamd/shared/operations/table';
import type { BoardTask } from '@teamd/shared/operations/web';
import { pairSteps, within } from '@teamd/shared/steps';
import { head, oneLine } from '@teamd/shared/text';
import type { Store } from '../../store/store.ts';
import { type Task, taskName } from '../../store/tasks.ts';
import type { Team } from '../../store/teams.ts';
import { flatMapInSteps } from '../../support/pace.ts';
import { taskIn } from '../../tasks/lookup.ts';
import { workspacePath } from '../../workers/folders.ts';
import type { Call, Handler } from '../call.ts';
import { shownUsage } from '../controls.ts';
import { viewedTeam } from '../scope.ts';
import { shownInFull, shownTask } from '../shown-tasks.ts';
import { workerSteps } from './transcript.ts';

const LATEST_TASKS = 200;
const TASKS_PER_STEP = 25;
const GATE_RUNS = 10;
const TASK_CHANGES = 200;
const STEPS_OF_A_TRY = 1_000;
const DIFF_CHARS = 200_000;

function boardTask(store: Store, task: Task): BoardTask {
  const { assignee, gate_overridden = false, ...shown } = shownTask(store, task);
  return {
    ...shown,
    assignee: assignee ?? undefined,
    gate_overridden,
    phase: task.phase ?? undefined,
    depends_on: store.dependencies.namesOf(task.id),
    failures: task.failures,
    usage: shownUsage(task),
  };
}

export const board: Handler<'board'> = async (input, call) => {
  const { store } = call;
  const team = viewedTeam(call, input.team);
  const total = store.pages.taskCount(team.id);
  const tasks = await flatMapInSteps(
    store.clock,
    store.pages.boardTaskIds(team.id, LATEST_TASKS),
    TASKS_PER_STEP,
    (id) => {
      const task = store.tasks.get(id);
      return task ? boardTask(store, task) : [];
    },
  );
  return { tasks, total };
};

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

export const taskDetail: Handler<'task_detail', 'paths' | 'repositories' | 'settings'> = async (input, call) => {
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
  const committed = await committedDiff(call, team, task);
  const text = committed ?? recordedEdits(call, team, task);
  const diff: OutputOf<'task_detail'>['diff'] = {
    source: committed === undefined ? 'edits' : 'git',
    text: head(text, DIFF_CHARS),
    truncated: text.length > DIFF_CHARS,
  };
  return { task: boardTask(store, task), body, summary, gates, diff };
};
