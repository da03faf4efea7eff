import { connect } from '@teamd/shared/client/connect';
import { TeamdError } from '@teamd/shared/errors';
import type { OutputOf } from '@teamd/shared/operations/table';
import type { Command } from 'commander';
import { ask, callAndShow, personClient } from '../daemon-client.ts';
import { print, printError } from '../output.ts';
import { askYesOrNo } from '../question.ts';

type Shown = OutputOf<'gates_show'>;
type Wordings = Shown['configured'];

interface Options {
  yes?: boolean;
  outside?: string[];
  inside?: string[];
}

const HOOKS = ['pre-commit', 'commit-msg'];

/** Each line is marked, so that a command of several lines cannot pass for anything else. */
const quoted = (command: string) => command.trimEnd().replace(/^/gm, '  | ');

/** Returns whether anything differs. */
function show(title: string, configured: Wordings, accepted: Wordings): boolean {
  const names = Object.keys({ ...configured, ...accepted });
  if (names.length > 0) print(title);
  for (const name of names) {
    const [now, before] = [configured[name], accepted[name]];
    const state =
      now === before ? 'accepted' : now === undefined ? 'removed' : before === undefined ? 'new' : 'changed';
    print(`\n${name} (${state})\n${quoted((now ?? before) || 'whatever this git hook says')}`);
    if (state === 'changed') print(`  was\n${quoted(before ?? '')}`);
  }
  return names.some((name) => configured[name] !== accepted[name]);
}

const asWordings = (settings: object) =>
  Object.fromEntries(Object.entries(settings).map(([key, value]) => [key, JSON.stringify(value)]));

/** A gate whose wording has changed goes back inside, unless it is named again. */
function chooseOutside({ own, configured, outside: before }: Shown, { outside = [], inside = [] }: Options): Wordings {
  const all: Wordings = { ...own, ...configured, ...Object.fromEntries(HOOKS.map((name) => [name, ''])) };
  const unknown = [...outside, ...inside].find((name) => !Object.hasOwn(all, name));
  if (unknown !== undefined)
    throw new TeamdError('invalid', `There is no gate "${unknown}". Name one of ${Object.keys(all).join(', ')}.`);
  const isOutside = (name: string) => outside.includes(name) || (before[name] === all[name] && !inside.includes(name));
  return Object.fromEntries(Object.entries(all).filter(([name]) => isOutside(name)));
}

async function confirm(): Promise<void> {
  if (!process.stdin.isTTY)
    throw new TeamdError('invalid', 'Nothing was accepted, since there is no terminal to ask in. Add --yes to accept.');
  if (!(await askYesOrNo('Accept them?'))) throw new TeamdError('cancelled', 'Nothing was accepted.');
}

async function trust(options: Options): Promise<void> {
  const connection = await connect(personClient());
  const shown = await ask(connection, 'gates_show', {}).finally(() => connection.close());
  const { configured, accepted, project, sandbox, obstacle } = shown;
  for (const warning of shown.warnings ?? []) printError(warning);
  const outside = chooseOutside(shown, options);
  if (Object.keys({ ...configured, ...accepted }).length === 0)
    print(`${project} has no gates. They go under \`gates:\` in .teamd/config.yaml.`);
  const changes = [
    show(`The gates of ${project}:`, configured, accepted),
    show('\nIts sandbox settings:', asWordings(sandbox.configured), asWordings(sandbox.accepted)),
    show("\nOutside the sandbox, with all your rights, on workers' code:", outside, shown.outside),
    obstacle?.isAccepted === false,
  ];
  if (obstacle) {
    const state = obstacle.isAccepted ? 'You have accepted' : 'Otherwise, you accept';
    print(`\n${obstacle.detail} ${obstacle.fix}`);
    print(`${state} that gates, set-up and git hooks run workers' code outside any sandbox, with all your rights.`);
  }
  if (!changes.includes(true)) return;
  if (!options.yes) await confirm();
  const input = { gates: configured, sandbox: sandbox.configured, outside, without_sandbox: obstacle !== undefined };
  await callAndShow('gates_accept', input, () => print('\nAccepted. Only this wording will run.'));
}

export function registerTrust(program: Command): void {
  program
    .command('trust')
    .description("show this project's gates and sandbox settings, and accept their wording")
    .option('--outside <gate...>', 'let these gates or git hooks run outside the sandbox')
    .option('--inside <gate...>', 'take that back')
    .option('-y, --yes', 'accept without asking')
    .action(trust);
}
