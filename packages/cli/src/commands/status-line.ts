// One line for Claude Code's status line, which runs it again and again and shows nothing of a command that fails.
import { connectToAny } from '@teamd/shared/client/connect';
import type { MemberView, TeamView } from '@teamd/shared/operations/views';
import { projectOf } from '@teamd/shared/project';
import { counted, oneLine } from '@teamd/shared/text';
import { ask, personClient } from '../daemon-client.ts';
import { cost } from '../figures.ts';
import { print } from '../output.ts';

const PATIENCE_MS = 3_000;
const MOST_CHARS = 80;
const NAME_CHARS = 20;

/** What needs the person comes first, since the end may be cut. A worker that waits is counted by its request. */
const COUNTED: [string, (MemberView['activity'] | 'stuck')[]][] = [
  ['dead', ['dead', 'failed']],
  ['stuck', ['stuck']],
  ['paused', ['paused']],
  ['working', ['working', 'starting']],
  ['idle', ['idle', 'asleep']],
];

const standingOf = ({ activity, state }: MemberView) =>
  state.kind === 'stuck' && (activity === 'idle' || activity === 'asleep') ? 'stuck' : activity;

const sum = (counts: (number | undefined)[]) => counts.reduce((total: number, count) => total + (count ?? 0), 0);

function describe(teams: TeamView[]): string {
  const [first, second] = teams;
  if (!first) return 'teamd: no team';
  const members = teams.flatMap((team) => team.members).filter(({ kind }) => kind !== 'lead');
  const asks = teams.flatMap((team) => team.asks);
  const tasks = sum(teams.map((team) => team.open_tasks));
  const usages = teams.map(({ usage }) => usage);
  const usage = {
    tokens: sum(usages.map(({ tokens }) => tokens)),
    usd: sum(usages.map(({ usd }) => usd)) || undefined,
  };
  const parts = [
    asks[0] && (asks[1] ? `${asks.length} requests` : `${oneLine(asks[0].worker, NAME_CHARS)} asks (${asks[0].id})`),
    members.length === 0 && 'no workers',
    ...COUNTED.map(([word, activities]) => {
      const { length } = members.filter((member) => activities.includes(standingOf(member)));
      return length > 0 && `${length} ${word}`;
    }),
    tasks > 0 && counted(tasks, 'task'),
    cost(second ? { usage } : first),
  ];
  const name = second ? counted(teams.length, 'team') : oneLine(first.name, NAME_CHARS);
  return `teamd ${name}: ${parts.filter(Boolean).join(' · ')}`;
}

async function read(): Promise<string> {
  // It runs unasked in any conversation, whose environment must not become that of a team that waits for one.
  const client = { ...personClient(), keepsEnvironment: true };
  const { connection } = (await connectToAny(client)) ?? {};
  if (!connection) return 'teamd: not running';
  const { teams } = await ask(connection, 'overview', {});
  const project = projectOf(client.cwd, client.paths.home);
  return describe(teams.filter((team) => team.project === project));
}

export async function statusLine(): Promise<void> {
  const trouble = 'teamd: no answer; run `teamd doctor`';
  const late = new Promise<string>((resolve) => setTimeout(resolve, PATIENCE_MS, trouble));
  print(oneLine(await Promise.race([read().catch(() => trouble), late]), MOST_CHARS));
  process.stdout.write('', () => process.exit(0));
}
