import { TeamdError } from '@teamd/shared/errors';
import type { Command } from 'commander';
import { askOnce } from '../daemon-client.ts';
import { print } from '../output.ts';
import { askYesOrNo } from '../question.ts';
import { type TeamOption, teamCommand } from './conventions.ts';

async function clean({ team: chosen, yes }: TeamOption & { yes?: boolean }): Promise<void> {
  const { team, agents } = await askOnce('member_list', { team: chosen });
  if (!team) return print('This project has no team, so there is nothing to clean.');
  const members = agents.map(({ id }) => id).join(', ') || 'none';
  print(`This erases the team "${team}" with its mail and tasks, and ends its workers. Members: ${members}.`);
  if (!yes && !process.stdin.isTTY) {
    throw new TeamdError('invalid', 'Nothing was erased, since there is no terminal to ask in. Add --yes to erase it.');
  }
  if (!yes && !(await askYesOrNo('Erase it?'))) throw new TeamdError('cancelled', 'Nothing was erased.');
  const { kept, shutdown_failures } = await askOnce('team_delete', { name: team, permanent: true });
  print(`Erased the team "${team}". Roles, templates and config are kept.`);
  if (kept) print(`Unmerged work is kept: ${JSON.stringify(kept)}`);
  if (shutdown_failures.length > 0) throw new Error(shutdown_failures.map(({ reason }) => reason).join(' '));
}

export function registerClean(program: Command): void {
  teamCommand(program, 'clean', "erase this project's team with its mail and tasks, after asking")
    .option('-y, --yes', 'do not ask')
    .action(clean);
}
