import { TeamdError } from '@teamd/shared/errors';
import type { OutputOf } from '@teamd/shared/operations/table';
import { counted, oneLine } from '@teamd/shared/text';
import { type Command, Option } from 'commander';
import { type Ask, withDaemon } from '../daemon-client.ts';
import { suggested } from '../members/conventions.ts';
import { readMessage } from '../members/send.ts';
import { columns, print, printJson } from '../output.ts';
import { failIfOutputCloses, timeoutOption, waitForTeam } from '../wait/command.ts';
import { type BacklogOptions, backlogOptions, readBacklog } from './backlog.ts';
import { describePullRequest, planPullRequest } from './pull-request.ts';
import { printParts } from './show.ts';

type Plan = OutputOf<'template_plan'>;

interface Options extends BacklogOptions {
  goal?: string;
  goalFile?: string;
  team?: string;
  overwrite?: boolean;
  pullRequest?: boolean;
  wait?: boolean;
  timeout?: number;
  dryRun?: boolean;
  json?: boolean;
}

function describePlan({ team, exists, template }: Plan, goal: string | undefined): void {
  print(`Would ${exists ? 'add to' : 'start'} the team "${team}" from ${template.name} (${template.source}):`);
  printParts(template);
  if (goal !== undefined) print(`Goal: ${oneLine(goal, 200)}`);
  print('Dry run: nothing was started.');
}

async function describeStart(
  ask: Ask,
  { team, exists, template }: Plan,
  isGiven: boolean,
  hint?: string,
): Promise<void> {
  const { teams } = await ask('team_list', {});
  const choice = { team: teams.filter(({ status }) => status === 'active').length > 1 ? team : undefined };
  const count = counted(template.members.length, 'worker');
  const parts = template.tasks.length > 0 ? `${count} and ${counted(template.tasks.length, 'task')}` : count;
  print(exists ? `Added ${parts} to the team "${team}".` : `Started the team "${team}" with ${parts}.`);
  printParts({ ...template, notes: [] });
  if (hint) print(hint);
  const hasWork = isGiven || template.tasks.length > 0;
  const steps = [
    [hasWork ? 'Write:' : 'Give the goal:', `${suggested('say', choice)} "@${template.manager ?? 'all'} <text>"`],
    ['Wait for mail:', `${suggested('receive', choice)} user --wait`],
    ['Watch:', `${suggested('top', choice)}, ${suggested('panes', choice)} or teamd ui`],
    ['End it:', `teamd call team_delete --name ${team}`],
  ];
  print(`\n${columns(steps).join('\n')}`);
}

/** Resolves with the team's name. */
async function start(template: string, { team, overwrite, dryRun, json, ...given }: Options): Promise<string> {
  if (given.goalFile === '-' && given.tasks === '-')
    throw new TeamdError('invalid', 'Only one of --goal-file and --tasks can read stdin. Give the other a file.');
  const goal = given.goalFile === undefined ? given.goal : await readMessage(given.goalFile);
  if (goal?.trim() === '') throw new TeamdError('invalid', 'The goal is empty. Write it, or leave the option out.');
  const backlog = await readBacklog(given);
  return withDaemon(async (ask) => {
    const plan = await ask('template_plan', { template, name: team, overwrite, goal, backlog });
    if (dryRun) json ? printJson(plan) : describePlan(plan, goal);
    if (plan.problems.length > 0) {
      throw new TeamdError('config', `"${plan.template.name}" cannot be started.\n${plan.problems.join('\n')}`);
    }
    const push = given.pullRequest ? await planPullRequest(ask, plan) : undefined;
    if (push && !json) describePullRequest(push);
    if (dryRun) return plan.team;
    const started = await ask('template_start', { template, name: plan.team, overwrite, goal, backlog });
    if (push) await ask('pull_request_allow', { team: plan.team, commit: push.commit });
    if (json) printJson(started);
    else {
      if (started.kept) print(`The old team's unmerged work is kept: ${JSON.stringify(started.kept)}`);
      await describeStart(ask, plan, (goal ?? backlog) !== undefined, started.hint);
    }
    return plan.team;
  });
}

async function up(template: string, options: Options): Promise<void> {
  const { wait, timeout, dryRun, json } = options;
  if (timeout !== undefined && !wait) throw new TeamdError('invalid', '--timeout needs --wait. Add it.');
  if (wait && !dryRun) failIfOutputCloses();
  const team = await start(template, options);
  if (wait && !dryRun) await waitForTeam({ team, timeout, json });
}

export function registerUp(program: Command): void {
  const command = program
    .command('up')
    .description('start a team from a template, with you as its lead')
    .argument('<template>', '`teamd teams` lists them')
    .option('--goal <text>', 'what the team is to do')
    .addOption(new Option('--goal-file <path>', 'read the goal from a file, or from stdin with -').conflicts('goal'));
  for (const option of backlogOptions()) command.addOption(option);
  command
    .option('--pull-request', 'when the work is over, push it and open a draft pull request')
    .option('--wait', 'then wait for it, as `teamd wait` does')
    .addOption(timeoutOption())
    .option('--team <name>', "default: the template's name. A team that exists gets what it lacks")
    .option('--overwrite', 'archive the team of that name first')
    .option('--dry-run', 'check it all, show what would start, and start nothing')
    .option('--json', 'print JSON')
    .action(up);
}
