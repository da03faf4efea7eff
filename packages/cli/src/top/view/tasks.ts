import type { State } from '@teamd/shared/operations/state';
import type { OutputOf } from '@teamd/shared/operations/table';
import type { TeamView } from '@teamd/shared/operations/views';
import { explain } from '@teamd/shared/states';
import type { Layout } from './excerpt.ts';
import { clip, nameIn, type Paint, padEnd, paint, single, widthOf, wrap } from './style.ts';

export type Board = OutputOf<'task_list'> & OutputOf<'task_states'>;
type Task = Board['tasks'][number];

const LABEL_WIDTH = 26;

/** In the order in which they are listed: what needs the person comes first. */
const KINDS: Record<State['kind'], [string, Paint]> = {
  needs_person: ['◆', paint.yellow],
  stuck: ['×', paint.red],
  running: ['●', paint.green],
  waiting: ['○', (text) => text],
  done: ['✓', paint.dim],
  cancelled: ['×', paint.dim],
};

const rank = ({ kind }: State) => Object.keys(KINDS).indexOf(kind);

function labelOf({ kind, label }: State): string {
  const [shape, colour] = KINDS[kind];
  return colour(`${shape} ${clip(single(label), LABEL_WIDTH)}`);
}

export function taskRows({ tasks, states, hint }: Board, team: TeamView, { width, isDetailed }: Layout): string[] {
  if (tasks.length === 0) return [paint.dim('   No tasks yet. Ask the lead to put the work on the board.')];
  const listed = tasks.flatMap((task) => {
    const state = states[task.id];
    return state ? { ...task, state } : [];
  });
  const ownerOf = ({ assignee }: Task) => (assignee ? nameIn(team, assignee) : '');
  const widest = (cell: (task: (typeof listed)[number]) => string) =>
    Math.max(...listed.map((task) => widthOf(cell(task))));
  const [idWidth, labelWidth, ownerWidth] = [
    widest(({ id }) => id),
    widest(({ state }) => labelOf(state)),
    widest(ownerOf),
  ];
  const rows = listed
    .toSorted((one, other) => rank(one.state) - rank(other.state))
    .flatMap((task) => {
      const { id, state, title, summary } = task;
      const start = `   ${padEnd(id, idWidth)}  ${padEnd(labelOf(state), labelWidth)}  ${padEnd(ownerOf(task), ownerWidth)}  `;
      const details = [(isDetailed || state.cause) && explain(state), isDetailed && summary].flatMap((text) =>
        text ? wrap(text, width - idWidth - 8) : [],
      );
      return [start + single(title), ...details.map((row) => ' '.repeat(idWidth + 7) + paint.dim(row))];
    });
  return hint ? [...rows, paint.dim('   Only the latest tasks are listed.')] : rows;
}
