// A report as text.
import type { TeamReport } from '@teamd/shared/operations/aftermath';
import { counted, oneLine } from '@teamd/shared/text';
import { dollars } from '../figures.ts';

const LINE_CHARS = 300;
const SHOWN_FILES = 12;
const WHY_LINES = 7;

type Completed = TeamReport['completed'][number];

const section = (heading: string, entries: string[][]) =>
  entries.length > 0 ? ['', heading, ...entries.flat().map((line) => `  ${line}`)] : [];

const labelOf = ({ id, title, worker }: Pick<Completed, 'id' | 'title' | 'worker'>) =>
  `${id} ${oneLine(title, LINE_CHARS)}${worker ? ` (${worker})` : ''}`;

/** Each line is marked, so that an agent's words cannot pass for the report's own. An error may be at either end. */
function quoted(text: string): string[] {
  const [first = '', ...others] = text.split(/[\r\n]+/).filter((line) => line.trim());
  const isLong = others.length > 2 * WHY_LINES + 1;
  const lines = [first, ...(isLong ? [...others.slice(0, WHY_LINES), '…', ...others.slice(-WHY_LINES)] : others)];
  return lines.map((line) => `  | ${line}`);
}

function pathList(paths: string[], count = paths.length): string {
  const shown = paths.slice(0, SHOWN_FILES).map((path) => (/^[^\s,"]+$/.test(path) ? path : JSON.stringify(path)));
  return [...shown, ...(count > shown.length ? [`and ${count - shown.length} more`] : [])].join(', ');
}

function detailsOf({ summary, issue, reverted_by, gate_overridden, held_back }: Completed): string[] {
  return [
    ...(reverted_by ? [`  It was reverted by ${reverted_by}.`] : []),
    ...(gate_overridden ? ['  Its gate failed, and was overridden.'] : []),
    ...(held_back ? [`  Held back: ${pathList(held_back)}`] : []),
    ...(issue ? [`  Issue: ${oneLine(issue, LINE_CHARS)}`] : []),
    ...(summary ? quoted(oneLine(summary, LINE_CHARS)) : []),
  ];
}

function unmergedEntries({ name, status, pull_request, unmerged: { tasks, branch, kept } }: TeamReport): string[][] {
  const how = status === 'active' ? `teamd merge --team ${name}` : `git merge ${branch}`;
  const way = pull_request?.state === 'open' ? 'What was pushed is in the pull request' : `\`${how}\` merges it`;
  const where = branch ? `on ${branch}. ${way}` : "on no branch, since the team's has been deleted";
  return [
    ...(tasks.length > 0 || branch ? [[`${pathList(tasks) || 'Earlier work'}: ${where}.`]] : []),
    ...kept.map(({ name, why }) => [`${name}: ${why}`]),
  ];
}

function costLines({ cost }: TeamReport): string[] {
  const amount = ({ tokens, usd }: Pick<typeof cost, 'tokens' | 'usd'>) =>
    `${counted(tokens, 'token')}${usd === undefined ? '' : `, ${dollars(usd)}`}`;
  const users = cost.workers.filter(({ tokens, usd }) => tokens > 0 || usd);
  const unpriced = users.filter(({ usd }) => usd === undefined).map(({ name }) => name);
  return [
    '',
    `Cost: ${amount(cost)}`,
    ...users.map(
      (worker) => `  ${worker.name} (${worker.adapter}${worker.host ? ` on ${worker.host}` : ''}): ${amount(worker)}`,
    ),
    ...(cost.usd !== undefined && unpriced.length > 0
      ? [`  The dollars leave out ${unpriced.join(', ')}, whose vendor reports none.`]
      : []),
  ];
}

export function reportLines(team: TeamReport): string[] {
  const { name, status, standing, landed, completed, failed, failed_workers, open, waiting, notes } = team;
  const counts = [
    `${landed.length} landed`,
    completed.length > 0 && `${completed.length} completed with no commit`,
    `${failed.length} failed`,
    `${open.length} open`,
  ];
  return [
    `Team ${name} (${status === 'active' ? standing.replace('needs_person', 'needs you') : 'ended'}): ${counts.filter(Boolean).join(', ')}`,
    ...(team.pull_request ? [team.pull_request.text] : []),
    ...section(
      'Waiting for you',
      waiting.map((text) => [oneLine(text, 4 * LINE_CHARS)]),
    ),
    ...section('Failed', [
      ...failed.map((task) => [labelOf(task), ...quoted(task.why)]),
      ...failed_workers.map((worker) => [`The worker ${worker.name}`, ...quoted(worker.why)]),
    ]),
    ...section(
      'Landed',
      landed.map((task) => [
        `${task.commit.slice(0, 10)} ${labelOf(task)}${task.merged ? ', merged' : ''}`,
        ...(task.file_count > 0 ? [`  ${pathList(task.files, task.file_count)}`] : []),
        ...detailsOf(task),
      ]),
    ),
    ...section(
      'Completed with no commit',
      completed.map((task) => [labelOf(task), ...detailsOf(task)]),
    ),
    ...section(
      'Open',
      open.map((task) => [`${labelOf(task)}: ${task.status}${task.waits_for ? `, waits for ${task.waits_for}` : ''}`]),
    ),
    ...section('Unmerged', unmergedEntries(team)),
    ...costLines(team),
    ...notes.map((note) => `Note: ${note}`),
  ];
}
