import type { ChatMessage, TeamView } from '@teamd/shared/operations/views';
import { clock, excerpt, type Layout, narrower } from './excerpt.ts';
import { nameIn, paint, senderIn, single } from './style.ts';

const MOST_ROWS = 3;
const INDENT = ' '.repeat(8);

function heading({ from, to, approval }: ChatMessage, team: TeamView): string {
  if (approval) {
    const state = approval.ending ? paint.dim(single(approval.ending)) : paint.yellow('waiting for an answer');
    const reason = approval.reason ? `: ${single(approval.reason)}` : '';
    return `${nameIn(team, approval.worker)} ${paint.dim('asked ·')} ${state}${reason}`;
  }
  const recipients = to.filter(({ copy }) => !copy).map(({ name }) => nameIn(team, name));
  return `${senderIn(team, from)} ${paint.dim('→')} ${recipients.join(', ')}`;
}

export function messageRows(message: ChatMessage, team: TeamView, layout: Layout): string[] {
  const { kind, from, text, truncated, id } = message;
  const isNotice = from === 'system' && kind !== 'approval';
  // A task's first line is its title, and the rest is for the worker.
  const shown = kind === 'task' && !layout.isDetailed ? (text.split('\n')[0] as string) : text;
  const rows = excerpt(shown, MOST_ROWS, narrower(layout, INDENT.length + 1), () => (isNotice ? paint.dim : String));
  if (truncated && layout.isDetailed) rows.push(paint.dim(`… \`teamd ui\` shows all of ${id}`));
  return [` ${paint.dim(clock(message.created_at))}  ${heading(message, team)}`, ...rows.map((row) => INDENT + row)];
}
