import { messageOf, TeamdError } from '@teamd/shared/errors';
import type { Command } from 'commander';
import { askOnce } from '../daemon-client.ts';
import { readInput } from '../input.ts';
import { print } from '../output.ts';
import { type TeamOption, teamCommand, wholeNumber } from './conventions.ts';

interface Options extends TeamOption {
  file?: string;
  taskId?: string;
  replyTo?: number;
}

export async function readMessage(file: string): Promise<string> {
  try {
    return await readInput(file, 'a message may have 1 MiB. Send the path of the file instead');
  } catch (error) {
    throw new TeamdError('invalid', `Cannot send ${file === '-' ? 'the input' : file}: ${messageOf(error)}.`);
  }
}

async function send(from: string, to: string, words: string[], { team, file, taskId, replyTo }: Options) {
  if ((file === undefined) === (words.length === 0)) {
    throw new TeamdError('invalid', 'Give the message either as words after <to>, or with --file before <from>.');
  }
  const text = file === undefined ? words.join(' ') : await readMessage(file);
  const reply_to = replyTo === undefined ? undefined : `m${replyTo}`;
  const sent = await askOnce('member_send', { team, from, to, text, task_id: taskId, reply_to });
  const names = sent.matched_recipients;
  print(to === '@all' ? `Broadcast to ${names.length} agents: ${names.join(', ')}` : `Sent to ${names.join(', ')}.`);
  if (sent.dead_recipients) print(`Warning: not running, so it waits for them: ${sent.dead_recipients.join(', ')}.`);
  if (sent.hint) print(from === 'user' ? sent.hint : `Warning: ${sent.hint}`);
}

export function registerSend(program: Command): void {
  teamCommand(program, 'send <from> <to> [words...]', 'send a message as a joined member, to a name or @all')
    .option('--task-id <id>', 'the task that it is about')
    .option('--reply-to <id>', 'the message that it answers', (id) => wholeNumber(id.replace(/^m/, '')))
    .option('--file <path>', 'read the message from a file, or from stdin with -')
    // Options come first, so that the words may hold anything.
    .passThroughOptions()
    .action(send);
}
