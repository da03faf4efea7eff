import type { MemberView, TeamView } from '@teamd/shared/operations/views';
import { isHeldUp } from '@teamd/shared/states';
import { counted } from '@teamd/shared/text';
import { cost, duration } from '../../figures.ts';
import { callSubject, toolName } from './calls.ts';
import { clip, dotted, nameIn, type Paint, padEnd, padStart, paint, single, widthOf } from './style.ts';

const NAME_WIDTH = 20;

/** Each has a shape and a word, so none depends on colour. */
const STATES: Record<MemberView['activity'], [string, Paint]> = {
  starting: ['◌', paint.dim],
  working: ['●', paint.green],
  waiting: ['◆', paint.yellow.bold],
  idle: ['○', paint.dim],
  asleep: ['○', paint.dim],
  paused: ['■', paint.yellow],
  dead: ['×', paint.red],
  failed: ['×', paint.red],
  removed: ['×', paint.dim],
  gone: ['×', paint.dim],
};

function stateOf({ activity, state }: MemberView): string {
  const isAtRest = activity === 'idle' || activity === 'asleep';
  const [shape, colour] =
    STATES[state.kind === 'stuck' ? 'failed' : isAtRest && isHeldUp(state) ? 'waiting' : activity];
  return colour(`${shape} ${clip(single(state.label), NAME_WIDTH)}`);
}

const timeOf = ({ turn_started_at: start }: MemberView, now: number) =>
  start ? duration(now - Date.parse(start)) : '';

function doing(member: MemberView): string {
  const { task, tool, unread } = member;
  const call = tool && `${toolName(tool.name)} ${paint.dim(single(callSubject(tool.input, member)))}`;
  return dotted([task, unread > 0 && `${unread} unread`, call]);
}

interface Column {
  title: string;
  cell(member: MemberView, team: TeamView, now: number): string;
  isNumber?: boolean;
  /** Room for what may come, so that the columns stay where they are. */
  least?: number;
  /** The narrowest screen that has it. */
  from?: number;
}

const COLUMNS: Column[] = [
  { title: 'MEMBER', cell: ({ name }, team) => clip(nameIn(team, name), NAME_WIDTH) },
  { title: 'AGENT', cell: ({ program }) => paint.dim(clip(single(program ?? ''), NAME_WIDTH)), from: 100 },
  { title: 'STATE', cell: stateOf, least: 10 },
  { title: 'TIME', cell: (member, _, now) => timeOf(member, now), isNumber: true, least: 5 },
  { title: 'TOOLS', cell: ({ tool_calls }) => String(tool_calls || ''), isNumber: true, from: 48 },
  { title: 'COST', cell: ({ usage }) => cost({ usage }), isNumber: true, least: 6 },
  { title: 'DOING', cell: doing, from: 60 },
];

/** The rows that fit, around the chosen one. */
function around(members: MemberView[], chosen: MemberView | undefined, room: number): MemberView[] {
  const middle = chosen ? members.indexOf(chosen) : 0;
  const first = Math.max(0, Math.min(middle - Math.floor(room / 2), members.length - room));
  return members.slice(first, first + room);
}

export function memberTable(
  team: TeamView,
  chosen: MemberView | undefined,
  { width, height }: { width: number; height: number },
  now: number,
): string[] {
  if (team.members.length === 0 || height < 2) return [];
  const isCut = team.members.length >= height;
  const shown = around(team.members, chosen, Math.max(1, height - (isCut ? 2 : 1)));
  const columns = COLUMNS.filter(({ from = 0 }) => width >= from).map(({ title, cell, isNumber, least = 0 }) => {
    const cells = [paint.dim(title), ...shown.map((member) => cell(member, team, now))];
    const widest = title === 'DOING' ? 0 : Math.max(least, ...cells.map(widthOf));
    return cells.map((text) => (isNumber ? padStart : padEnd)(text, widest));
  });
  const rows = [undefined, ...shown].map((member, row) => {
    const mark = member && member === chosen ? paint.bold('▸') : ' ';
    return ` ${mark} ${columns.map((cells) => cells[row]).join('  ')}`;
  });
  const more = paint.dim(`   and ${team.members.length - shown.length} more: ↑ and ↓ go through all`);
  return isCut && height > 2 ? [...rows, more] : rows;
}

/** All that the table says of one member, for a pane that has no table. */
export function memberLine(team: TeamView, member: MemberView, now: number): string {
  const tools = member.tool_calls && counted(member.tool_calls, 'tool');
  const unread = member.unread > 0 && `${member.unread} unread`;
  const facts = [stateOf(member), timeOf(member, now), tools, cost(member), member.task, unread];
  return ` ${nameIn(team, member.name)}  ${dotted(facts)}`;
}
