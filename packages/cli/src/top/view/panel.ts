// The scrolling middle of the screen.
import type { TeamView } from '@teamd/shared/operations/views';
import { pairSteps } from '@teamd/shared/steps';
import { messageRows } from './chat.ts';
import type { Scene, Size } from './scene.ts';
import { dotted, nameIn, paint, rule, single, wrap } from './style.ts';
import { taskRows } from './tasks.ts';
import { stepRows } from './transcript.ts';

export interface Viewport {
  rows: string[];
  /** As far as there was something to scroll to. */
  scroll: number;
  /** Older entries would be shown if there were any. */
  wantsOlder?: boolean;
  below: number;
}

export function fromTop(all: string[], height: number, wanted: number): Viewport {
  const scroll = Math.max(0, Math.min(wanted, all.length - height));
  return { rows: all.slice(scroll, scroll + height), scroll, below: Math.max(0, all.length - scroll - height) };
}

/** Lays out only as many of the newest entries as it takes. */
function fromBottom<Entry>(
  entries: Entry[],
  rowsOf: (entry: Entry) => string[],
  height: number,
  wanted: number,
): Viewport {
  const all: string[] = [];
  for (const entry of entries.toReversed()) {
    if (all.length >= height + wanted) break;
    all.unshift(...rowsOf(entry));
  }
  const scroll = Math.max(0, Math.min(wanted, all.length - height));
  const end = all.length - scroll;
  const rows = all.slice(Math.max(0, end - height), end);
  return { rows, scroll, below: scroll, wantsOlder: all.length < height + wanted };
}

function viewport({ panel, scroll, isDetailed }: Scene, team: TeamView, { width, height }: Size): Viewport {
  const layout = { width, isDetailed };
  const saying = (text: string) =>
    fromTop(
      wrap(text, width - 4).map((row) => paint.dim(`   ${row}`)),
      height,
      0,
    );
  switch (panel.kind) {
    case 'tasks':
      return fromTop(taskRows(panel.board, team, layout), height, scroll);
    case 'chat':
      if (team.members.every(({ kind }) => kind === 'lead') && panel.messages.length === 0)
        return saying('No workers yet. Ask the lead to add some, and they appear here.');
      if (panel.messages.length === 0) return saying('No messages yet. Type @ and a name to write the first.');
      return fromBottom(panel.messages, (message) => messageRows(message, team, layout), height, scroll);
    case 'transcript': {
      const { member, steps, unavailable } = panel;
      if (steps.length === 0)
        return saying(unavailable ?? `${member.name} has done nothing yet. Type to give it a job.`);
      return fromBottom(pairSteps(steps), (step) => stepRows(step, team, member, layout), height, scroll);
    }
    default:
      return fromTop([], height, 0);
  }
}

function title({ panel, member, isPane }: Scene, team: TeamView): string {
  if (panel.kind === 'tasks') {
    const { tasks } = panel.board;
    const done = tasks.filter(({ status }) => status === 'completed').length;
    const all = tasks.filter(({ status }) => status !== 'cancelled').length;
    return dotted([paint.bold('Tasks'), all > 0 && paint.dim(`${done} of ${all} completed`)]);
  }
  if (!member) return paint.bold('Messages');
  const facts = [
    member.model ?? member.program,
    member.host && `on ${member.host}`,
    member.role,
    member.access && `${member.access} access`,
  ];
  return dotted([!isPane && nameIn(team, member.name), ...facts.map((fact) => fact && paint.dim(single(fact)))]);
}

/** Exactly `height` rows, of which the first is its title. */
export function panelView(scene: Scene, team: TeamView, { width, height }: Size): Viewport {
  const view = viewport(scene, team, { width, height: Math.max(0, height - 1) });
  const heading = rule(title(scene, team), width, view.below > 0 ? 'PgDn for more' : '');
  return {
    ...view,
    rows: Array.from({ length: height }, (_, row) => (row === 0 ? heading : (view.rows[row - 1] ?? ''))),
  };
}
