import type { TaskDetail } from '@teamd/shared/operations/review';
import { useState } from 'react';
import { FormDialog } from '../parts/dialog.tsx';
import { Output } from '../parts/diff.tsx';
import { callOnce } from './call-once.ts';
import { type TaskText, TextFields, useOptions } from './fields.tsx';
import { useDraft } from './use-draft.ts';

/** Only the fields that were touched, so that the others stay as anyone else leaves them. */
interface Draft {
  /** The mark of the text that it began from. */
  from: string;
  fields: Partial<TaskText>;
}

const describe = ({ title, body, depends_on, reviewer }: TaskText) =>
  [title, body, depends_on.length > 0 && `Needs: ${depends_on.join(', ')}`, reviewer && `Reviewer: ${reviewer}`]
    .filter(Boolean)
    .join('\n\n');

function effectOf({ task, paused }: TaskDetail): string | undefined {
  if (task.status === 'pending') return undefined;
  if (paused) return 'It is paused. Saving gives it back to its worker.';
  return 'It is under way. Whoever is at it is told of a new text, and a new dependency that is not done puts it back on the board.';
}

export function EditTask({ team, detail, onClose }: { team: string; detail: TaskDetail; onClose(): void }) {
  const { task, seen_text: seen, can } = detail;
  const options = useOptions(team);
  const [draft, change] = useDraft<Draft>(`edit ${team} ${task.id}`);
  const [overwritten, setOverwritten] = useState<string>();
  const current = {
    title: task.title,
    body: detail.body ?? '',
    depends_on: task.depends_on,
    reviewer: task.reviewer ?? '',
  };
  const hasReviewer = can.actions.includes('choose_reviewer');
  const isBehind = draft !== undefined && draft.from !== seen;
  const set = (fields: Partial<TaskText>) =>
    change((last) => ({ from: last?.from ?? seen, fields: { ...last?.fields, ...fields } }));
  const save = async () => {
    if (draft) await callOnce('task_edit', { team, id: task.id, seen: overwritten ?? draft.from, ...draft.fields });
    change(() => undefined);
  };
  return (
    <FormDialog title={`Edit ${task.id}`} deed="Save" run={save} onClose={onClose}>
      <TextFields
        options={{ ...options, tasks: options.tasks.filter(({ id }) => id !== task.id) }}
        hasReviewer={hasReviewer || draft?.fields.reviewer !== undefined}
        value={{ ...current, ...draft?.fields }}
        onChange={set}
      />
      {effectOf(detail) && <p className="quiet">{effectOf(detail)}</p>}
      {isBehind && (
        <div className="warning" role="status">
          <p>Somebody has edited this task since you began. It now reads:</p>
          <Output text={describe(current)} />
          <label>
            <input
              type="checkbox"
              required
              checked={overwritten === seen}
              onChange={({ target }) => setOverwritten(target.checked ? seen : undefined)}
            />{' '}
            Save my changes over it
          </label>
        </div>
      )}
      {draft && (
        <button type="button" className="plain-button" onClick={() => change(() => undefined)}>
          Discard my changes
        </button>
      )}
    </FormDialog>
  );
}
