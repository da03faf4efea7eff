import { AMOUNT_RULES, readAmount } from '@teamd/shared/amounts';
import type { OutputOf } from '@teamd/shared/operations/table';
import { counted, oneLine } from '@teamd/shared/text';
import { type Command, InvalidArgumentError } from 'commander';
import { callAndShow } from '../daemon-client.ts';
import { dollars } from '../figures.ts';
import { columns, print, printJson } from '../output.ts';

type Team = OutputOf<'usage'>['teams'][number];

interface BudgetOptions {
  team?: string;
  tokens?: number;
  usd?: number;
  clear?: boolean;
  json?: boolean;
}

function describeBudget({ tokens, usd }: NonNullable<Team['budget']>): string {
  return [tokens && counted(tokens, 'token'), usd && `$${usd}`].filter(Boolean).join(' and ');
}

function row(label: string, { usage, budget }: Pick<Team, 'usage' | 'budget'>): string[] {
  return [
    label,
    counted(usage.tokens, 'token'),
    usage.usd === undefined ? '' : dollars(usage.usd),
    budget ? `budget: ${describeBudget(budget)}` : '',
  ];
}

function describeUsage({ teams }: OutputOf<'usage'>): void {
  if (teams.length === 0) print('This project has no teams.');
  for (const team of teams) {
    const rows = [
      row(team.status === 'active' ? team.name : `${team.name} (archived)`, team),
      ...team.workers.map((worker) => row(`  ${worker.name} (${worker.adapter})`, worker)),
      ...team.tasks.map((task) => row(`  ${task.id} ${oneLine(task.title, 40)}`, task)),
    ];
    for (const line of columns(rows)) print(line);
    const unpriced = team.workers
      .filter(({ usage }) => usage.tokens > 0 && usage.usd === undefined)
      .map(({ name }) => name);
    if (team.usage.usd !== undefined && unpriced.length > 0)
      print(`  The dollars leave out ${unpriced.join(', ')}, whose vendor reports none.`);
  }
}

const usage = ({ team, json }: BudgetOptions) => callAndShow('usage', { team }, json ? printJson : describeUsage);

function budget(worker: string | undefined, options: BudgetOptions): Promise<void> {
  const { team, tokens, usd, clear, json } = options;
  if (tokens === undefined && usd === undefined && !clear) return usage(options);
  const describe = (result: OutputOf<'budget_set'>) => {
    print(
      `${worker ?? `The team ${result.team}`} now has ${result.budget ? `a budget of ${describeBudget(result.budget)}` : 'no budget'}.`,
    );
    if (result.paused.length > 0)
      print(`Paused at a budget: ${result.paused.join(', ')}. \`teamd usage\` shows which.`);
  };
  return callAndShow('budget_set', { team, worker, budget: { tokens, usd }, clear }, json ? printJson : describe);
}

const amountOf = (unit: keyof typeof AMOUNT_RULES) => (text: string) => {
  const amount = readAmount(text, unit);
  if (amount === undefined) throw new InvalidArgumentError(`Give ${AMOUNT_RULES[unit]}.`);
  return amount;
};

export function registerUsage(program: Command): void {
  program
    .command('usage')
    .description('show the tokens and dollars of each team, worker and task in this project')
    .option('--team <name>', 'only this team')
    .option('--json', 'print JSON')
    .action(usage);
  program
    .command('budget')
    .description("show the budgets, or set the team's or one worker's; paused work goes on")
    .argument('[worker]')
    .option('--team <name>', 'needed only with several teams in this project')
    .option('--tokens <total>', 'the new ceiling, which counts what is used already', amountOf('tokens'))
    .option('--usd <total>', 'the same in dollars', amountOf('usd'))
    .option('--clear', 'remove the budget')
    .option('--json', 'print JSON')
    .action(budget);
}
