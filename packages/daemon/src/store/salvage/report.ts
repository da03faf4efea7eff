// Says what a salvage lost, and where the work is, to the person and to each lead.
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { counted, shortList } from '@teamd/shared/text';
import type Sqlite from 'better-sqlite3';
import type { Losses } from './copy.ts';
import type { Row } from './damaged-table.ts';

const MOST_NAMED = 12;

const OTHER_LOSSES: Record<string, string> = {
  leads: 'who leads some teams (team_create with the name resumes one)',
  members: 'the names of some former members',
  joined: 'the roles of some members who joined',
  deliveries: 'whether some messages were read or answered',
  reports: 'whom some answers were for (the lead gets them)',
  draws: 'parts of answers that were waiting',
  report_peers: 'parts of answers that were waiting',
  final_texts: 'parts of answers that were waiting',
  gathers: 'which answers were to come together',
  task_bodies: 'the descriptions of some tasks (check the open ones)',
  task_files: 'which files some tasks change',
  dependencies: 'possibly some dependencies of tasks',
  approvals: 'some requests for approval',
  allowances: 'some commands that were always allowed',
  project_allowances: 'some commands and hosts that were allowed for a project',
  trust: 'which gates were accepted (run `teamd trust` again)',
  worktrees: 'which workspace belongs to which worker',
  workspaces: 'which workspace belongs to which worker',
  team_branches: 'which branch some teams began on',
  submissions: 'what was handed in for some tasks (they must be completed again)',
  landings: "which commits on a team's branch belong to which task",
  requests: 'the kept results of some past calls',
  browsers: 'the sign-ins of browsers',
  web_port: "the web page's port",
};

const listed = (names: string[]) => shortList(names, MOST_NAMED);

function describeLoss(table: string, rows: Row[], sqlite: Sqlite.Database): string {
  const teamOf = (id: unknown) =>
    sqlite.prepare('SELECT name FROM teams WHERE id = ?').pluck().get(id) ?? 'a lost team';
  const named = (what: string, name: (row: Row) => unknown) =>
    rows.length > 0 ? `${what} ${listed(rows.map((row) => String(name(row))))}` : `${what} that cannot be named`;
  if (table === 'messages') return named('the text of messages', ({ id }) => `m${id}`);
  if (table === 'tasks')
    return `${named('tasks', (row) => `t${row.number} of ${teamOf(row.teamId)}`)} (cancelled, if not known to be complete)`;
  if (table === 'teams' && rows.length === 0) return 'the settings of some teams, and perhaps whole teams';
  if (table === 'teams') return named('the folder, budget and stop of teams', ({ id }) => teamOf(id));
  if (table === 'events')
    return `${rows.length > 0 ? counted(rows.length, 'line') : 'lines'} of the log and of transcripts`;
  if (table !== 'workers') return OTHER_LOSSES[table] ?? `some ${table}`;
  const workers = `SELECT m.name || ' of ' || t.name FROM workers w JOIN members m USING (id) JOIN teams t ON t.id = teamId
    WHERE adapter = 'unknown' AND status = 'active'`;
  const names = listed(sqlite.prepare(workers).pluck().all().map(String));
  return names ? `workers ${names} (add them again with worker_add)` : 'former workers';
}

/** From the disk, since the rows that name these folders may be among the lost. */
function describeWork(store: string): string {
  const foldersIn = (folder: string) =>
    readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
      entry.isDirectory() ? join(folder, entry.name) : [],
    );
  const root = join(dirname(store), 'worktrees');
  const folders = existsSync(root) ? foldersIn(root).flatMap(foldersIn) : [];
  const workspaces = folders.length > 0 ? `, and in the workspaces ${listed(folders)}` : '';
  return `The work itself is not kept in the store: it is in each project's folder, on its branches (\`git branch --list "teamd/*"\`)${workspaces}.`;
}

/** Without `losses`, nothing could be read. */
export function describeSalvage(store: string, losses: Losses | undefined, sqlite: Sqlite.Database): string {
  if (!losses || (losses.has('teams') && !sqlite.prepare('SELECT 1 FROM teams').get()))
    return `The store was damaged beyond reading, so all teams, mail and tasks are lost. ${describeWork(store)}`;
  const lost = new Set([...losses].map(([table, rows]) => describeLoss(table, rows, sqlite)));
  const teams = listed(
    sqlite.prepare(`SELECT name FROM teams WHERE status = 'active' AND NOT isOneOff`).pluck().all().map(String),
  );
  return [
    'The store was damaged, and what could be read was carried over.',
    lost.size > 0 ? `Lost: ${[...lost].join('; ')}.` : 'Nothing was lost.',
    `Teams that go on: ${teams || 'none'}.`,
    describeWork(store),
  ].join(' ');
}
