// What a task's workers have edited, for as long as no commit tells.
import { pairSteps, within } from '@teamd/shared/steps';
import { oneLine } from '@teamd/shared/text';
import type { PastEvent } from '../../store/pages.ts';
import { taskName } from '../../store/tasks.ts';
import { taskIn } from '../../tasks/lookup.ts';
import { workspacePath } from '../../workers/folders.ts';
import { shownText } from '../../workers/transcript.ts';
import type { Handler } from '../call.ts';
import { viewedTeam } from '../scope.ts';
import { workerSteps } from './transcript.ts';

const TASK_CHANGES = 200;
const STEPS_OF_A_TRY = 2_000;
const MOST_EDITS = 200;

const isHandIn = ({ data }: PastEvent) => /(checking|submitted|picked)$/.test(String(data.what));

/** While teamd checks or lands the work, its worker may be at another task. */
const beginsWork = ({ data }: PastEvent) =>
  data.status === 'in_progress' && !/(checking|submitted|landing|landed|completed|cancelled)$/.test(String(data.what));

/** Attempts run side by side, so what happens to one does not end another. */
const endsWork = (event: PastEvent, of: PastEvent) =>
  event.seq > of.seq && (event.memberId === of.memberId || !String(event.data.what).startsWith('attempt_'));

export const taskEdits: Handler<'task_edits', 'paths'> = (input, call) => {
  const { store, paths } = call;
  const team = viewedTeam(call, input.team);
  const history = store.pages.ofTask(team.id, 'task.changed', taskName(taskIn(store, team, input.task)), TASK_CHANGES);
  const events = history.slice(input.since_hand_in ? history.findLastIndex(isHandIn) + 1 : 0);
  const redact = store.redactorOf(team.id, process.env);
  const tries = events.filter(beginsWork).flatMap((event) => {
    const worker = store.workers.get(event.memberId);
    if (!worker) return [];
    const before = events.find((later) => endsWork(later, event))?.seq;
    const folder = worker.isIsolated ? workspacePath(paths, worker) : worker.cwd;
    const { steps, more } = workerSteps(store, worker.id, { after: event.seq, before, limit: STEPS_OF_A_TRY });
    const edits = pairSteps(steps).flatMap(({ position, text, diff, result }) => {
      const edit = result?.diff ?? diff;
      if (!edit || !result || result.error) return [];
      return { position, worker: worker.name, folder, subject: oneLine(within(text, folder), 300), diff: edit };
    });
    return { edits, more, memberIds: before === undefined ? [worker.id] : [] };
  });
  const edits = tries.flatMap((one) => one.edits).sort((a, b) => a.position - b.position);
  return {
    edits: edits
      .slice(-MOST_EDITS)
      .map((edit) => ({ ...edit, subject: redact(edit.subject), diff: shownText(edit.diff, redact) })),
    member_ids: tries.flatMap(({ memberIds }) => memberIds),
    is_cut: edits.length > MOST_EDITS || events.length === TASK_CHANGES || tries.some(({ more }) => more),
  };
};
