import type { ArgumentsOf, OutputOf } from '@teamd/shared/operations/table';
import { type Command, Option } from 'commander';
import { askOnce, withDaemon } from '../daemon-client.ts';
import { print, printJson } from '../output.ts';
import { asSquadCommand, continued, type TeamOption, teamCommand } from './conventions.ts';

type Task = OutputOf<'member_tasks'>['tasks'][number];

async function create(from: string, assignee: string, options: TeamOption & { title: string; body?: string }) {
  const { task, warning } = await askOnce('member_task_create', { from, assignee, ...options });
  print(`Created task ${task?.id} for ${assignee}: ${task?.title}`);
  if (warning) print(`Warning: ${warning}`);
}

async function update(args: ArgumentsOf<'member_task_update'>, done: (status: string) => string): Promise<void> {
  const { task, hint } = await askOnce('member_task_update', args);
  print(done(task.status));
  if (hint) print(hint);
}

function complete(from: string, id: string, { team, summary }: TeamOption & { summary: string }) {
  return update({ team, from, id, action: 'complete', summary }, (status) =>
    status === 'completed'
      ? `Completed task ${id}: ${summary}`
      : `Handed in task ${id}${status === 'in_review' ? ' for review' : ''}.`,
  );
}

function describe(task: Task): string {
  const isExpired = task.lease_expires_at !== null && task.lease_expires_at * 1000 < Date.now();
  return [
    `[task ${task.id}] ${task.status}`,
    `  assigned_to: ${task.assigned_to ?? 'unassigned'}`,
    `  lease_owner: ${task.lease_owner ?? 'unleased'}${isExpired ? ' (expired)' : ''}`,
    `  title: ${continued(task.title)}`,
    `  created_by: ${task.created_by}`,
    `  body: ${continued(task.body)}`,
    ...(task.result_summary === null ? [] : [`  result: ${continued(task.result_summary)}`]),
  ].join('\n');
}

function list({ json, ...filter }: ArgumentsOf<'member_tasks'> & { json?: boolean }): Promise<void> {
  return withDaemon(async (ask) => {
    for (let after: number | undefined = 0; after !== undefined; ) {
      const page: OutputOf<'member_tasks'> = await ask('member_tasks', { ...filter, after });
      if (after === 0 && page.tasks.length === 0 && !json) print('No tasks found.');
      for (const task of page.tasks) json ? printJson(task) : print(describe(task));
      after = page.next;
    }
  });
}

export function registerTask(program: Command): void {
  const task = asSquadCommand(program.command('task')).description("use the team's board as a joined member");

  teamCommand(task, 'create <from> <to>', 'give a member a task')
    .requiredOption('--title <title>', 'one line')
    .option('--body <body>', 'the details')
    .action(create);

  teamCommand(task, 'ack <agent> <task>', 'take a queued task').action(
    (from: string, id: string, { team }: TeamOption) =>
      update({ team, from, id, action: 'claim' }, () => `Acked task ${id}.`),
  );

  teamCommand(task, 'complete <agent> <task>', 'hand in an acked task')
    .requiredOption('--summary <text>', 'what was done')
    .action(complete);

  teamCommand(task, 'requeue <task>', 'put a task back on the board, as the user')
    .option('--to <agent>', 'its new assignee')
    .action((id: string, { team, to }: TeamOption & { to?: string }) =>
      update(
        { team, from: 'user', id, action: 'requeue', assignee: to },
        () => `Requeued task ${id}${to ? ` to ${to}` : ''}.`,
      ),
    );

  teamCommand(task, 'approve <agent> <task>', 'pass a task that you review')
    .option('--assignee <worker>', 'whose attempt is to land')
    .action((from: string, id: string, { team, assignee }: TeamOption & { assignee?: string }) =>
      update({ team, from, id, action: 'approve', assignee }, () => `Approved task ${id}.`),
    );

  teamCommand(task, 'reject <agent> <task>', 'send back a task that you review')
    .requiredOption('--summary <text>', 'the reason')
    .action((from: string, id: string, { team, summary }: TeamOption & { summary: string }) =>
      update({ team, from, id, action: 'reject', summary }, () => `Rejected task ${id}.`),
    );

  teamCommand(task, 'list', 'list the tasks')
    .option('--agent <id>', 'only those of this member')
    .addOption(new Option('--status <status>').choices(['queued', 'acked', 'in_review', 'completed', 'cancelled']))
    .option('--json', 'print one JSON object per line')
    .action(list);
}
