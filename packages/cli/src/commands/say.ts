import type { OutputOf } from '@teamd/shared/operations/table';
import type { Command } from 'commander';
import { callAndShow } from '../daemon-client.ts';
import { print, printJson } from '../output.ts';

function describe(sent: OutputOf<'send_message'>): void {
  print(`Sent ${sent.message.id} to ${sent.matched_recipients.join(', ') || 'the team'}.`);
  for (const hint of [sent.dead_recipients_hint, sent.hint]) if (hint) print(hint);
}

export function registerSay(program: Command): void {
  program
    .command('say')
    .description('send a message as `user`, such as "@alice run the tests"')
    .argument('<text...>')
    .option('--pin', 'for every conversation of the team, now and later; it wakes nobody')
    .option('--team <name>', 'needed only with several teams in this project')
    .option('--json', 'print JSON')
    .showHelpAfterError('Put the whole message in quotes, such as: teamd say "@alice push with --force"')
    .action((words: string[], { team, pin, json }: { team?: string; pin?: boolean; json?: boolean }) =>
      callAndShow('send_message', { team, pin, text: words.join(' ') }, json ? printJson : describe),
    );
}
