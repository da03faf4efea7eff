import type { OutputOf } from '@teamd/shared/operations/table';
import { type Command, InvalidArgumentError } from 'commander';
import { callAndShow } from '../daemon-client.ts';
import { clockTime, print, printJson } from '../output.ts';
import { describeQueue } from './queue.ts';

function describe({ id, from, team, stored_at, recipients }: OutputOf<'why'>): void {
  print(
    `${id} from ${from} in team ${team}, stored on ${new Date(stored_at).toDateString()} at ${clockTime(stored_at)}`,
  );
  for (const { name, state, steps, waiting } of recipients) {
    print(`\nTo ${name}: ${state}`);
    for (const { at, what } of steps) print(`  ${clockTime(at)}  ${what}`);
    if (waiting) print(`  ${waiting}`);
  }
}

function describeTask({ id, team, title, state, waits_for, failure, ...queue }: OutputOf<'why_task'>): void {
  print(`${id} ${JSON.stringify(title)} in team ${team}: ${state.label}`);
  const reason = state.reason ?? (waits_for && `It waits for ${waits_for}.`);
  // Each line is marked, so that a program's output cannot pass for teamd's own words.
  const quoted = failure?.replace(/^/gm, '| ').split('\n');
  for (const line of [...(quoted ?? [reason]), state.remedy]) if (line) print(`  ${line.trimEnd()}`);
  for (const line of describeQueue(queue)) print(`  ${line}`);
}

function withLetter(id: string): string {
  if (!/^\s*\d+\s*$/.test(id)) return id.toLowerCase();
  throw new InvalidArgumentError(`Write t${id} for the task, or m${id} for the message.`);
}

export function registerWhy(program: Command): void {
  program
    .command('why')
    .description("show what a task waits for, or a message's path to each recipient")
    .argument('<id>', 'such as t3 or m12', withLetter)
    .option('--team <name>', 'for a task; needed only with several teams in this project')
    .option('--json', 'print JSON')
    .action((id: string, { json, team }: { json?: boolean; team?: string }) =>
      /^t\d/.test(id)
        ? callAndShow('why_task', { id, team }, json ? printJson : describeTask)
        : callAndShow('why', { id }, json ? printJson : describe),
    );
}
