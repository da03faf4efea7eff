import { TeamdError } from '@teamd/shared/errors';
import type { Hunk } from '@teamd/shared/operations/changes';
import type { InputOf } from '@teamd/shared/operations/table';
import type { Redact } from '../../config/environments.ts';
import { HIDDEN } from '../../config/secret-shapes.ts';
import { describeChangedFiles } from '../../git/changed-files.ts';
import { filePatch } from '../../git/file-patch.ts';
import type { Store } from '../../store/store.ts';
import type { Task } from '../../store/tasks.ts';
import type { Team } from '../../store/teams.ts';
import { taskIn } from '../../tasks/lookup.ts';
import type { Handler } from '../call.ts';
import { viewedTeam } from '../scope.ts';

/** The submission may be that of one of the task's attempts. */
function submissionOf(store: Store, task: Task, submissionId: number) {
  const submission = store.submissions.find(submissionId);
  const owner = store.tasks.get(submission?.taskId ?? null);
  if (submission && (owner?.id === task.id || owner?.attemptOf === task.id)) return submission;
  throw new TeamdError('not_found', `The task has no submission ${submissionId}. Open the task again.`);
}

function commitsOf(store: Store, team: Team, input: InputOf<'changes'>) {
  if (input.from && input.to) return { commits: [input.from, input.to] as const, isGoingOn: false };
  if (!input.task) throw new TeamdError('invalid', 'Pass a `task`, or the commits `from` and `to`.');
  const task = taskIn(store, team, input.task);
  const landing = input.submission === undefined ? store.landings.ofTask(task.id) : undefined;
  if (landing) return { commits: [landing.parent, landing.commitId] as const, isGoingOn: false };
  const submission =
    input.submission === undefined
      ? store.submissions.get(task.submissionId)
      : submissionOf(store, task, input.submission);
  return {
    commits: submission && ([submission.base, submission.commitId] as const),
    isGoingOn: task.status === 'in_progress' && task.phase === null && submission?.id === task.submissionId,
  };
}

export const changes: Handler<'changes', 'repositories'> = async (input, call) => {
  const { store, repositories } = call;
  const team = viewedTeam(call, input.team);
  const { commits, isGoingOn } = commitsOf(store, team, input);
  if (!commits) return { source: 'none', files: [], has_edits: true };
  const files = await describeChangedFiles(repositories.gitOf(team), ...commits);
  if (!files) return { source: 'gone', files: [], has_edits: input.task !== undefined };
  const redact = store.redactorOf(team.id, process.env);
  // One search of all names is much faster than one for each.
  const names = files.flatMap(({ path, renamed_from = '' }) => [path, renamed_from]);
  const shown = redact(names.join('\0')).split('\0');
  return {
    source: 'git',
    files: files.map((file, index) => ({
      ...file,
      path: shown[2 * index] ?? HIDDEN,
      renamed_from: shown[2 * index + 1] || undefined,
    })),
    has_edits: isGoingOn,
  };
};

/** Every line keeps its place, also where a secret spans several. */
function redactLines(lines: string[], redact: Redact): string[] {
  const shown = redact(lines.join('\n')).split('\n');
  if (shown.length === lines.length) return shown;
  const kept = new Set(shown);
  return lines.map((line) => (kept.has(line) ? line : HIDDEN));
}

/** Each side is searched as the text that it is, since signs and the other side's lines would break up a secret. */
function redactHunks(hunks: Hunk[], redact: Redact): Hunk[] {
  const all = hunks.flatMap(({ lines }) => lines);
  const hidden = new Map<string, string>();
  for (const sign of ['-', '+']) {
    const side = all.filter((line) => line[0] === ' ' || line[0] === sign);
    const texts = side.map((line) => line.slice(1));
    for (const [index, text] of redactLines(texts, redact).entries()) {
      const line = side[index] ?? '';
      if (text !== texts[index]) hidden.set(line, `${line[0]}${text}`);
    }
  }
  return hunks.map((hunk) => ({ ...hunk, lines: hunk.lines.map((line) => hidden.get(line) ?? line) }));
}

export const changePatch: Handler<'change_patch', 'repositories'> = async (input, call) => {
  const team = viewedTeam(call, input.team);
  const { hunks, isCut } = await filePatch(call.repositories.gitOf(team), input.old, input.new);
  if (!input.as_text && hunks.some(({ lines }) => lines.some((line) => line.includes('\0'))))
    return { hunks: [], is_binary: true, is_cut: false };
  return { hunks: redactHunks(hunks, call.store.redactorOf(team.id, process.env)), is_binary: false, is_cut: isCut };
};
