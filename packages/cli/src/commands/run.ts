import type { OutputOf } from '@teamd/shared/operations/table';
import { type Command, InvalidArgumentError } from 'commander';
import { callAndShow, refuseInsideWorker } from '../daemon-client.ts';
import { readInput } from '../input.ts';
import { print, printError, printJson } from '../output.ts';

interface Options {
  cwd: string;
  session?: string;
  adapter?: string;
  timeout?: number;
  json?: boolean;
}

function seconds(text: string): number {
  if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('Give a number of seconds above 0.');
}

/** Only the agent's own words go to stdout. */
function describe({ result, status, error, denied = [], hint, session_id }: OutputOf<'run_agent'>): void {
  if (status !== 'error') print(result);
  for (const line of [error, ...denied.map((request) => `denied ${request}`), hint]) if (line) printError(line);
  if (session_id) printError(`go on with --session ${session_id}`);
}

async function run(agent: string, words: string[], { cwd, session, adapter, timeout, json }: Options): Promise<void> {
  refuseInsideWorker();
  const typed = words.join(' ');
  const prompt =
    typed === '-'
      ? await readInput('-', 'The prompt is over the limit of 1 MiB. Put it in a file, and name that file.')
      : typed;
  if (timeout) process.env.EXECUTION_TIMEOUT_MS = String(Math.ceil(timeout * 1000));
  const args = { agent, prompt, cwd, session_id: session, adapter };
  await callAndShow('run_agent', args, json ? printJson : describe, process.stderr.isTTY ? printError : undefined);
}

export function registerRun(program: Command): void {
  program
    .command('run')
    .description('run one role on one prompt, with no team, and print its answer')
    .argument('<agent>', 'one of `teamd roles`')
    .argument('<prompt...>', '"-" reads it from stdin')
    .option('--cwd <folder>', 'where it works', '.')
    .option('--session <id>', 'go on with that conversation, or begin one under that id')
    .option('--adapter <name>', 'such as codex')
    .option('--timeout <seconds>', 'default: 300', seconds)
    .option('--json', 'print JSON')
    .action(run);
}
