import { awake } from '@teamd/shared/awake-time';
import { TeamdError } from '@teamd/shared/errors';
import type { OutputOf } from '@teamd/shared/operations/table';
import { printable } from '@teamd/shared/text';
import type { Command } from 'commander';
import { withDaemon } from '../daemon-client.ts';
import { print } from '../output.ts';
import { continued, suggested, type TeamOption, teamCommand, wholeNumber } from './conventions.ts';

const DEFAULT_TIMEOUT_S = 3_600;

interface Options extends TeamOption {
  wait?: boolean;
  timeout?: number;
  json?: boolean;
}

type Message = OutputOf<'member_receive'>['messages'][number];

function describe(message: Message, options: Options): string {
  const { id, from, to, content, task, needs_decision, possible_repeat } = message;
  const repeat = possible_repeat && '  (You may have had this before.)';
  const lines = task
    ? [
        `[task ${task.id}] ${task.status} from ${from}`,
        `  Title: ${continued(task.title)}`,
        `  Body: ${continued(task.body)}`,
        task.builds_on && `  Builds on: ${continued(task.builds_on)}`,
        task.notes && `  Earlier tries: ${continued(task.notes)}`,
        repeat,
        task.status === 'queued' && `  → Take it: ${suggested('task ack', options)} ${to} ${task.id}`,
        ['queued', 'acked'].includes(task.status) &&
          `  → When done: ${suggested('task complete', options)} ${to} ${task.id} --summary "<what you did>"`,
      ]
    : [
        `[from ${from}] ${continued(content)}`,
        repeat,
        needs_decision && `  → Decide: teamd approve m${id}, or teamd deny m${id} "<reason>"`,
        from !== 'system' &&
          `  → If it needs a reply: ${suggested('send', options)} --reply-to ${id} ${to} ${from} "<text>"`,
      ];
  return lines.filter(Boolean).join('\n');
}

const written = (text: string) =>
  new Promise<boolean>((resolve) => process.stdout.write(printable(text), (error) => resolve(!error)));

async function receive(name: string, options: Options): Promise<void> {
  const { team, wait, json, timeout = DEFAULT_TIMEOUT_S } = options;
  if (options.timeout !== undefined && !wait) throw new TeamdError('invalid', '--timeout needs --wait. Add it.');
  const hadMail = await withDaemon(async (ask) => {
    const deadline = awake.uptime() + timeout * 1000;
    // A time and not a span, so that a restart of the daemon does not begin the wait anew. A sleep moves that time.
    const next = () =>
      ask('member_receive', {
        team,
        name,
        wait_until: wait ? Math.ceil(Date.now() + deadline - awake.uptime()) : undefined,
      });
    let page = await awake.within(timeout * 1000, async (late) => {
      for (;;) {
        const found = await next();
        if (!wait || late.aborted || found.messages.length > 0) return found;
      }
    });
    if (page.messages.length === 0) return false;
    for (;;) {
      const lines = page.messages.map((message) => `${json ? JSON.stringify(message) : describe(message, options)}\n`);
      const isPrinted = await written(lines.join(''));
      page.confirm(isPrinted);
      if (!isPrinted || !page.more) return true;
      page = await ask('member_receive', { team, name });
    }
  });
  if (json) return;
  const again = `\`${suggested('receive', options)} ${name} --wait\``;
  if (hadMail) print(`  → Afterwards, wait for more with ${again}.`);
  else print(`No new messages${wait ? ` (timed out after ${timeout}s)` : ''}. Wait for some with ${again}.`);
}

export function registerReceive(program: Command): void {
  teamCommand(program, 'receive <id>', "print a joined member's unread mail, which then counts as read")
    .option('--wait', 'wait until there is some')
    .option('--timeout <seconds>', `with --wait (default: ${DEFAULT_TIMEOUT_S})`, wholeNumber)
    .option('--json', 'print one JSON object per line')
    .action(receive);
}
