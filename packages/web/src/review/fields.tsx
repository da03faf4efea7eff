// The parts of the forms that add, edit and assign a task.
import type { OutputOf } from '@teamd/shared/operations/table';
import { X } from 'lucide-react';
import { call } from '../data/api.ts';
import { hasEvent } from '../data/connection.ts';
import { useLive } from '../data/use-live.ts';
import { Field } from '../parts/dialog.tsx';
import { visible } from '../parts/markdown.tsx';

type Options = OutputOf<'task_options'>;

export interface TaskText {
  title: string;
  body: string;
  depends_on: string[];
  reviewer: string;
}

interface Input<Value> {
  value: Value;
  onChange(value: Value): void;
}

export function useOptions(team: string): Options {
  const { value } = useLive(
    () => call('task_options', { team }),
    (news) => hasEvent(news, team, /^(worker|member)\./),
  );
  return value ?? { members: [], roles: [], tasks: [] };
}

/** `choices` are pairs of a value and its words. A value that is no longer among them stays in sight. */
export function Choice({
  label,
  hint,
  choices,
  value,
  onChange,
}: Input<string> & { label: string; hint?: string; choices: string[][] }) {
  const all = choices.some(([one]) => one === value) ? choices : [...choices, [value]];
  return (
    <Field label={label} hint={hint}>
      {(ties) => (
        <select {...ties} value={value} onChange={({ target }) => onChange(target.value)}>
          {all.map(([one, words = one]) => (
            <option key={one} value={one}>
              {words}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function TextArea({
  label,
  hint,
  rows,
  value,
  onChange,
}: Input<string> & { label: string; hint?: string; rows: number }) {
  return (
    <Field label={label} hint={hint}>
      {(ties) => <textarea {...ties} rows={rows} value={value} onChange={({ target }) => onChange(target.value)} />}
    </Field>
  );
}

function Needs({ tasks, value, onChange }: Input<string[]> & Pick<Options, 'tasks'>) {
  const free = tasks.filter(({ id }) => !value.includes(id)).map(({ id, title }) => [id, `${id} ${visible(title)}`]);
  if (free.length + value.length === 0) return null;
  return (
    <div className="needs">
      <Choice
        label="Needs"
        choices={[['', 'Add a task that must be done first'], ...free]}
        value=""
        onChange={(id) => onChange([...value, id])}
      />
      {value.map((id) => (
        <button
          key={id}
          type="button"
          className="button"
          aria-label={`Do not wait for ${id}`}
          onClick={() => onChange(value.filter((other) => other !== id))}
        >
          {id} <X size={12} />
        </button>
      ))}
    </div>
  );
}

export function TextFields(props: {
  options: Options;
  hasReviewer: boolean;
  value: TaskText;
  onChange(change: Partial<TaskText>): void;
}) {
  const { options, hasReviewer, value, onChange } = props;
  const reviewers = [['', 'Nobody'], ['user', 'You'], ...options.members.map((name) => [name])];
  return (
    <>
      <Field label="Title">
        {(ties) => (
          <input
            {...ties}
            required
            maxLength={200}
            value={value.title}
            onChange={({ target }) => onChange({ title: target.value })}
          />
        )}
      </Field>
      <TextArea label="What to do" rows={6} value={value.body} onChange={(body) => onChange({ body })} />
      <Needs tasks={options.tasks} value={value.depends_on} onChange={(depends_on) => onChange({ depends_on })} />
      {hasReviewer && (
        <Choice
          label="Reviewer"
          choices={reviewers}
          value={value.reviewer}
          onChange={(reviewer) => onChange({ reviewer })}
        />
      )}
    </>
  );
}
