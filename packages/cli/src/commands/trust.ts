import { connect } from '@teamd/shared/client/connect';
import { TeamdError } from '@teamd/shared/errors';
import type { OutputOf } from '@teamd/shared/operations/table';
import type { Command } from 'commander';
import { ask, callAndShow, personClient } from '../daemon-client.ts';
import { print } from '../output.ts';
import { askYesOrNo } from '../question.ts';

/** Each line is marked, so that a command of several lines cannot pass for anything else. */
const quoted = (command: string) => command.trimEnd().replace(/^/gm, '  | ');

function show({ project, configured, accepted }: OutputOf<'gates_show'>): void {
  print(`The gates of ${project}:`);
  for (const gate of new Set([...Object.keys(configured), ...Object.keys(accepted)])) {
    const [now, before] = [configured[gate], accepted[gate]];
    const state =
      now === before ? 'accepted' : now === undefined ? 'removed' : before === undefined ? 'new' : 'changed';
    print(`\n${gate} (${state})\n${quoted(now ?? before ?? '')}`);
    if (state === 'changed') print(`  was\n${quoted(before ?? '')}`);
  }
}

async function confirm(): Promise<void> {
  if (!process.stdin.isTTY)
    throw new TeamdError('invalid', 'Nothing was accepted, since there is no terminal to ask in. Add --yes to accept.');
  if (!(await askYesOrNo('Accept them?'))) throw new TeamdError('cancelled', 'Nothing was accepted.');
}

async function trust({ yes }: { yes?: boolean }): Promise<void> {
  const connection = await connect(personClient());
  const gates = await ask(connection, 'gates_show', {}).finally(() => connection.close());
  const { configured, accepted, project } = gates;
  const names = Object.keys({ ...configured, ...accepted });
  if (names.length === 0) return print(`${project} has no gates. They go under \`gates:\` in .teamd/config.yaml.`);
  show(gates);
  if (names.every((gate) => configured[gate] === accepted[gate])) return;
  print('\nGates run with your rights and outside any sandbox, on code that workers have written.');
  if (!yes) await confirm();
  await callAndShow('gates_accept', { gates: configured }, () => print('Accepted. Only this wording will run.'));
}

export function registerTrust(program: Command): void {
  program
    .command('trust')
    .description("show this project's gates, and accept their wording")
    .option('-y, --yes', 'accept without asking')
    .action(trust);
}
