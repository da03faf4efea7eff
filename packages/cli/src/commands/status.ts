import { connectToAny } from '@teamd/shared/client/connect';
import type { Connection } from '@teamd/shared/client/connection';
import { version } from '@teamd/shared/installation';
import type { OutputOf } from '@teamd/shared/operations/table';
import { explain } from '@teamd/shared/states';
import { counted, shortList } from '@teamd/shared/text';
import { type Command, Option } from 'commander';
import { ask, personClient } from '../daemon-client.ts';
import { columns, print, printJson } from '../output.ts';
import { describeQueue } from './queue.ts';
import { statusLine } from './status-line.ts';

const EXIT_NOT_RUNNING = 3;

const NAMED = 8;

type Team = OutputOf<'status'>['teams'][number] & Partial<OutputOf<'holdups'>>;

function describeHoldups({ holdups = [], more }: Team): string[] {
  const lines = holdups.map(({ state, workers, tasks }) => {
    const names = shortList([...workers, ...tasks], NAMED);
    return `  ${names || 'The team'} (${state.label}): ${explain(state)}`;
  });
  return lines.length > 0 ? ['Held up:', ...lines, ...(more ? [`  and ${more} more`] : [])] : [];
}

async function readStatus(connection: Connection) {
  const daemon = await ask(connection, 'status', {});
  const teams: Team[] = [];
  for (const team of daemon.teams)
    teams.push({ ...team, ...(team.id && (await ask(connection, 'holdups', { team: team.id }))) });
  return { ...daemon, teams };
}

function describeLead({ lead, ownerStatus }: Team): string {
  if (ownerStatus === 'orphan') return 'its lead has gone';
  if (!lead) return 'no lead';
  return `led by ${lead.client} (pid ${lead.pid}), ${counted(lead.unread, 'unread message')}`;
}

function describeTeam(team: Team): string[] {
  const workers = team.workers.map(({ name, sessionState, activity, state, pid, host }) => [
    name,
    state?.label ?? (sessionState === 'running' ? activity : sessionState),
    host ? `on ${host}` : pid === null ? '' : `pid ${pid}`,
  ]);
  const members = (team.members ?? []).map(({ name, presence, last_seen }) => [
    name,
    presence,
    `joined, last seen ${new Date(last_seen).toLocaleString()}`,
  ]);
  const details = [
    ...(team.waiting ? [`Waiting: ${team.waiting}`] : []),
    ...columns([...workers, ...members]),
    ...describeHoldups(team),
    ...describeQueue(team),
  ];
  return ['', `${team.name} in ${team.project}: ${describeLead(team)}`, ...details.map((line) => `  ${line}`)];
}

async function status({ json, line }: { json?: boolean; line?: boolean }): Promise<void> {
  if (line) return statusLine();
  const client = personClient();
  const { connection } = (await connectToAny(client)) ?? {};
  if (!connection) {
    if (json) printJson({ running: false, pid: null, version: version(), socket: client.paths.socket, teams: [] });
    else print('teamd is not running. Any tool call starts it, and so does `teamd start`.');
    process.exitCode = EXIT_NOT_RUNNING;
    return;
  }
  const daemon = await readStatus(connection).finally(() => connection.close());
  if (json) return printJson(daemon);
  print(`teamd ${daemon.version} is running (pid ${daemon.pid}), with ${counted(daemon.teams.length, 'team')}.`);
  if (daemon.damage) print(`\n${daemon.damage} Delete it to end this notice.`);
  for (const line of daemon.teams.flatMap(describeTeam)) print(line);
}

export function registerStatus(program: Command): void {
  program
    .command('status')
    .description('show the daemon, its teams and their workers; exits 3 when it is not running')
    .option('--json', 'print JSON')
    .addOption(
      new Option(
        '--line',
        "print one line about this project, for Claude Code's status line; always exits 0",
      ).conflicts('json'),
    )
    .action(status);
}
