import { PUSH, wishOf } from '@teamd/shared/asks';
import type { Ask, TeamView } from '@teamd/shared/operations/views';
import { counted } from '@teamd/shared/text';
import { toolName } from './calls.ts';
import { clip, nameIn, padEnd, paint, widthOf, wrap } from './style.ts';

function requestTitle({ kind, worker, subject }: Ask, team: TeamView): string {
  const what = kind === 'plan' ? 'has a plan' : `asks to ${wishOf(subject, toolName)}`;
  return `${nameIn(team, worker)} ${what}`;
}

export function requestRows({ request, truncated, id }: Ask, width: number): string[] {
  const rest = truncated ? wrap(`… This is only its beginning. \`teamd ui\` shows all of ${id}.`, width) : [];
  return [...wrap(request, width), ...rest.map((row) => paint.yellow(row))];
}

function choices({ kind, subject }: Ask): string {
  const offered =
    kind === 'plan'
      ? { Y: 'approve', N: 'reject' }
      : { Y: 'allow', ...(subject !== PUSH && { A: 'always' }), N: 'deny' };
  return Object.entries(offered)
    .map(([key, verb]) => `${paint.yellow.bold(key)} ${verb}`)
    .join('   ');
}

function edge(corners: string, label: string, width: number): string {
  const shown = clip(label, width - 6);
  const fill = '─'.repeat(Math.max(0, width - widthOf(shown) - 5));
  return `${paint.yellow(`${corners[0]}─`)} ${shown} ${paint.yellow(fill + corners[1])}`;
}

/** A frame around `rows`, which are the whole request unless some are `left` out. */
export function requestBox(
  ask: Ask,
  team: TeamView,
  { rows, left, key }: { rows: string[]; left: number; key: string },
  width: number,
  isTyping: boolean,
): string[] {
  const side = paint.yellow('│');
  const place = team.asks.length > 1 ? paint.dim(` (${team.asks.indexOf(ask) + 1} of ${team.asks.length})`) : '';
  const rest = left > 0 ? paint.yellow(`   … ${counted(left, 'more line')} (${key})`) : '';
  return [
    edge('╭╮', requestTitle(ask, team) + place, width),
    ...rows.map((row) => `${side} ${padEnd(row, width - 4)} ${side}`),
    edge('╰╯', (isTyping ? paint.dim('Send or clear your message to answer') : choices(ask)) + rest, width),
  ];
}
