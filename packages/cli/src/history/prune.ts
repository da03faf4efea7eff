import { TeamdError } from '@teamd/shared/errors';
import type { Leftover } from '@teamd/shared/operations/aftermath';
import { counted, printable } from '@teamd/shared/text';
import { type Command, Option } from 'commander';
import { askWithoutResuming as ask } from '../daemon-client.ts';
import { print, printJson } from '../output.ts';
import { askYesOrNo } from '../question.ts';

interface Options {
  team?: string;
  all?: boolean;
  yes?: boolean;
  discard?: string[];
  dryRun?: boolean;
  json?: boolean;
}

const HEADINGS = {
  spare: 'Can go, and nothing is lost:',
  unmerged: 'Unmerged work:',
  yours: 'Yours, and so never removed:',
};

const inState = (leftovers: Leftover[], wanted: string) => leftovers.filter(({ state }) => state === wanted);

function list(leftovers: Leftover[], { all }: Options): void {
  if (leftovers.length === 0) print('Ended teams have left nothing.');
  for (const [state, heading] of Object.entries(HEADINGS)) {
    const lines = inState(leftovers, state).map(
      ({ name, repository, why }) => `  ${name}${all && repository ? ` in ${repository}` : ''}: ${why}`,
    );
    if (lines.length > 0) print([heading, ...lines].join('\n'));
  }
}

function named(leftovers: Leftover[], name: string): Leftover {
  const [match, another] = leftovers.filter((one) => one.name === name && one.state !== 'yours');
  if (match && !another) return match;
  const problem = another ? 'is in several repositories. Leave out --all' : 'is not listed as one that can be removed';
  throw new TeamdError('invalid', `Nothing was removed, since ${JSON.stringify(name)} ${problem}.`);
}

/** Unmerged work is chosen only by its own question, or by its name. */
async function choose(leftovers: Leftover[], { yes, discard }: Options): Promise<Leftover[]> {
  const spare = inState(leftovers, 'spare');
  if (yes || discard)
    return [...new Set([...(yes ? spare : []), ...(discard ?? []).map((one) => named(leftovers, one))])];
  if (leftovers.every(({ state }) => state === 'yours')) return [];
  if (!process.stdin.isTTY) {
    const fix = 'Add --yes for what can go, or --discard NAME for a piece of unmerged work.';
    throw new TeamdError('invalid', `Nothing was removed, since there is no terminal to ask in. ${fix}`);
  }
  const chosen = spare.length > 0 && (await askYesOrNo(`Remove the ${spare.length} that can go?`)) ? spare : [];
  for (const one of inState(leftovers, 'unmerged'))
    if (await askYesOrNo(printable(`${one.name} has unmerged work. Discard it?`))) chosen.push(one);
  return chosen;
}

async function prune(options: Options): Promise<void> {
  const scope = { team: options.team, all: options.all };
  const { leftovers, notes } = await ask('prune_list', scope);
  if (options.json) return printJson({ leftovers, notes });
  list(leftovers, options);
  for (const note of notes) print(`Note: ${note}`);
  if (options.dryRun) return;
  const chosen = await choose(leftovers, options);
  const { removed = [], failed = [] } = chosen.length > 0 ? await ask('prune', { ...scope, leftovers: chosen }) : {};
  for (const { name, commit } of removed)
    print(`Removed ${name}${commit ? `, which was at ${commit.slice(0, 12)}` : ''}.`);
  if (removed.some(({ kind }) => kind === 'ending')) print('Run this again for the work that was kept.');
  const left = inState(leftovers, 'unmerged').filter((one) => !chosen.includes(one)).length;
  if (left > 0) print(`Kept ${counted(left, 'piece')} of unmerged work.`);
  if (failed.length > 0)
    throw new TeamdError('conflict', failed.map(({ name, why }) => `${name} was not removed. ${why}`).join('\n'));
}

export function registerPrune(program: Command): void {
  program
    .command('prune')
    .description("list the branches and folders that this project's ended teams left, ask, and remove them")
    .option('--team <name>', 'only those of this team')
    .addOption(new Option('--all', 'those of every project').conflicts('team'))
    .option('-y, --yes', 'remove what holds no unmerged work, and ask nothing')
    .option('--discard <name...>', 'remove these branches or folders although they hold unmerged work')
    .option('--dry-run', 'only list')
    .addOption(new Option('--json', 'only list, as JSON').conflicts(['yes', 'discard']))
    .action(prune);
}
