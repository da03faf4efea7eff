import { wishOf } from '@teamd/shared/asks';
import { TeamdError } from '@teamd/shared/errors';
import type { ArgumentsOf, OutputOf } from '@teamd/shared/operations/table';
import { projectName } from '@teamd/shared/project-names';
import type { Command } from 'commander';
import { askOnce, callAndShow, withDaemon } from '../daemon-client.ts';
import { columns, print, printJson } from '../output.ts';

function decide(decision: ArgumentsOf<'decide'>): Promise<void> {
  return callAndShow('decide', decision, ({ request }: OutputOf<'decide'>) =>
    print(`${decision.allow ? 'Approved' : 'Denied'} ${decision.id}${request ? `: ${request}` : '.'}`),
  );
}

function printWaiting(): Promise<void> {
  return withDaemon(async (ask) => {
    const { teams } = await ask('overview', {});
    const hasSeveralProjects = new Set(teams.map(({ project }) => project)).size > 1;
    const waiting = teams.flatMap((team) => team.asks.map((one) => ({ ...one, team })));
    for (const { id, kind, worker, subject, team } of waiting) {
      const [message] = (await ask('chat', { team: team.id, ids: [id], whole: true })).messages;
      const place = hasSeveralProjects ? `${team.name} in ${projectName(team.project, teams)}` : team.name;
      print(`${id}: ${worker} of ${place} ${kind === 'plan' ? 'has a plan' : `asks to ${wishOf(subject)}`}`);
      // Indented, so that no line of it can pass for another request.
      print(`${message?.text.replace(/^/gm, '    ')}\n`);
    }
    print(
      waiting.length > 0
        ? '`teamd approve ID` allows one, and `teamd deny ID` denies it.'
        : 'Nothing waits for an answer.',
    );
  });
}

function describe({ id, team, subject, request, prefix }: OutputOf<'allowance_withdraw'>): string[] {
  return [id, team ? `team ${team}` : 'project', wishOf(subject), `${JSON.stringify(request)}${prefix ? ' …' : ''}`];
}

async function allowed({ withdraw, json }: { withdraw?: string; json?: boolean }): Promise<void> {
  if (withdraw !== undefined) {
    const gone = await askOnce('allowance_withdraw', { id: withdraw });
    return json ? printJson(gone) : print(`Withdrawn: ${describe(gone).join('  ')}`);
  }
  const { allowances } = await askOnce('allowance_list', {});
  if (json) return printJson({ allowances });
  print(columns(allowances.map(describe)).join('\n') || 'Nothing is allowed for good in this project.');
}

export function registerDecide(program: Command): void {
  program
    .command('approve')
    .description("allow a worker's request, or approve its plan")
    .argument('[id]', 'of the message that asks, such as m12; without it, those that wait are printed whole')
    .option('--always', 'also allow this exact request in this team from now on')
    .option('--prefix [words]', 'also allow every command that starts with these words (default: the whole command)')
    .option('--project', 'allow this request, or that prefix, in every team of the project from now on')
    .option('--reason <text>', 'a note that the worker gets with your answer')
    .action(
      (
        id: string | undefined,
        options: { always?: boolean; prefix?: string | true; project?: boolean; reason?: string },
      ) => {
        if (id) return decide({ id, allow: true, ...options, prefix: options.prefix === true ? '' : options.prefix });
        if (Object.keys(options).length === 0) return printWaiting();
        throw new TeamdError(
          'invalid',
          'Say which request, as in `teamd approve m12 --always`. `teamd approve` alone lists them.',
        );
      },
    );
  program
    .command('allowed')
    .description('list what is allowed for good in this project and its teams')
    .option('--withdraw <id>', 'take one back')
    .option('--json', 'print JSON')
    .action(allowed);
  program
    .command('deny')
    .description("deny a worker's request, or reject its plan")
    .argument('<id>', 'of the message that asks, such as m12')
    .argument('[reason...]', 'what the worker is told')
    .option('--reason <text>', 'the same')
    .action((id: string, words: string[], { reason }: { reason?: string }) =>
      decide({ id, allow: false, reason: reason ?? (words.join(' ') || undefined) }),
    );
}
