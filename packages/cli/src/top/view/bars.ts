// The rows above and below the panel.

import type { TeamView } from '@teamd/shared/operations/views';
import { projectName } from '@teamd/shared/project-names';
import { explain } from '@teamd/shared/states';
import { counted } from '@teamd/shared/text';
import { cost } from '../../figures.ts';
import type { Scene } from './scene.ts';
import { clip, dotted, paint, plain, single, spread, widthOf, wrap } from './style.ts';

const STATUS_ROWS = 3;
const PROMPT = ' › ';

export function header({ teams, team }: Scene, width: number): string {
  const brand = paint.inverse.bold(' teamd ');
  if (!team) return brand;
  const others = teams.filter((other) => other !== team);
  const askElsewhere = others
    .filter(({ asks }) => asks.length > 0)
    .map(({ name, project }) => (project === team.project ? name : `${name} (${single(projectName(project, teams))})`));
  const place = teams.length > 1 && paint.dim(`team ${teams.indexOf(team) + 1} of ${teams.length}`);
  const folder = projectName(team.project, teams);
  const left = dotted([paint.bold(team.name), folder !== team.name && paint.dim(single(folder)), place]);
  const right = dotted([
    team.stopped && paint.red.bold('stopped'),
    team.asks.length > 0 && paint.yellow.bold(counted(team.asks.length, 'request')),
    askElsewhere.length > 0 && paint.yellow(`request in ${askElsewhere.join(', ')}`),
    team.open_tasks > 0 && counted(team.open_tasks, 'open task'),
    cost(team),
  ]);
  return spread(`${brand} ${left}`, right, width - 1);
}

function obstacle({ member, ask, isPane }: Scene, team: TeamView): string | undefined {
  if (ask) return undefined;
  if (!member) return team.waiting;
  if (member.held && member.controls.includes('resume')) return `you paused ${member.name}. Ctrl+P lets it go on`;
  if (member.state.reason && member.state.kind !== 'running') return explain(member.state).replace(/\.$/, '');
  return team.asks[0] && !isPane ? `${team.asks[0].worker} has a request. Esc shows it` : undefined;
}

/** What has just happened, or else what stands in the way. */
export function statusRows(scene: Scene, width: number): string[] {
  const { notice, team, isConnected } = scene;
  const rows = (text: string, colour: (text: string) => string) =>
    wrap(text, width - 2)
      .slice(0, STATUS_ROWS)
      .map((row) => ` ${colour(row)}`);
  if (!isConnected)
    return rows('teamd is not running. `teamd start` starts it, and this view then goes on.', paint.red);
  if (notice) return rows(notice.text, notice.isFailure ? paint.red : paint.green);
  const text = team && obstacle(scene, team);
  return text ? rows(`Waiting: ${text}.`, paint.yellow) : [];
}

/** The draft, scrolled sideways to where the cursor is. */
export function inputRow({ draft, member }: Scene, width: number): { row: string; column: number } {
  const { text, cursor } = draft;
  const shown = (part: string) => plain(part).replaceAll('\n', '↵');
  const room = width - PROMPT.length - 1;
  const before = clip(shown(text.slice(Math.max(0, cursor - 4 * room), cursor)), room, 'start');
  const placeholder = paint.dim(member ? `Write to ${member.name}` : 'Type @name to write to a member');
  const row = paint.bold(PROMPT) + (text ? before + shown(text.slice(cursor, cursor + 4 * room)) : placeholder);
  return { row, column: PROMPT.length + widthOf(before) };
}

/** The keys that work now, the most needed first, for as many as fit. */
export function keyRow({ teams, team, member, panel, draft, isPane }: Scene, width: number): string {
  const controls = member?.controls ?? [];
  const isAway = (member && !isPane) || panel.kind === 'tasks' || panel.kind === 'request';
  const keys: [key: string, verb: string, works: unknown][] = [
    ['Enter', 'send', draft.text],
    ['↑↓', 'member', team && !isPane],
    ['Esc', 'back', isAway],
    ['Ctrl+X', 'interrupt', controls.includes('interrupt')],
    ['Ctrl+T', 'tasks', team && panel.kind !== 'tasks'],
    ['Tab', 'team', teams.length > 1 && !isPane],
    ['q', 'quit', !member && !draft.text],
    ['Ctrl+P', 'pause', controls.includes('pause')],
    ['Ctrl+P', 'resume', controls.includes('resume')],
    ['Ctrl+O', 'details', team && panel.kind !== 'request'],
    ['PgUp', 'scroll', team],
    ['Ctrl+C', draft.text ? 'clear' : 'quit', member],
  ];
  return keys
    .filter(([, , works]) => works)
    .map(([key, verb]) => ` ${key} ${paint.dim(verb)} `)
    .reduce((row, hint) => (widthOf(row + hint) <= width ? row + hint : row), '');
}
