// Asks the user's package managers where they install from.

import type { Environment } from '@teamd/shared/names';
import { runWithin } from '@teamd/shared/run-within';
import { execa } from 'execa';
import { findProgram } from '../../../support/find-program.ts';

const PATIENCE_MS = 20_000;
const ADDRESS = /https?:\/\/[^\s"',|]+/g;
/** pip has no command that prints its default, nor the second host from which that serves the files. */
const ASK_PIP = `
from pip._internal.commands import create_command
from pip._internal.models.index import PyPI
options = create_command('install').parse_args([])[0]
indexes = [options.index_url, *options.extra_index_urls]
print(*indexes, 'https://' + PyPI.file_storage_domain if PyPI.simple_url in indexes else '')`;

/** `lines` picks what counts, where more is printed. */
const QUESTIONS: { command: string; args: string[]; lines?: RegExp }[] = [
  { command: 'npm', args: ['config', 'list', '--json'], lines: /^\s*"(@[^"]+:)?registry":/ },
  { command: 'pnpm', args: ['config', 'get', 'registry'] },
  { command: 'yarn', args: ['config', 'get', 'registry'] },
  { command: 'python3', args: ['-c', ASK_PIP] },
  { command: 'go', args: ['env', 'GOPROXY'] },
  { command: 'gem', args: ['sources'] },
];

/** `cwd` holds no project, whose own settings could name any host. */
export async function askForRegistries(env: Environment, cwd: string): Promise<URL[]> {
  const quiet = { COREPACK_ENABLE_NETWORK: '0', GOTOOLCHAIN: 'local', npm_config_update_notifier: 'false' };
  const options = { cwd, env: { ...env, ...quiet }, extendEnv: false, reject: false };
  const answers = QUESTIONS.map(async ({ command, args, lines = /./ }) => {
    const program = findProgram(command, env);
    if (!program) return [];
    const { stdout = '' } = await runWithin(PATIENCE_MS, (cancelSignal) =>
      execa(program, args, { ...options, stdin: 'ignore', cancelSignal }),
    );
    return stdout.split('\n').flatMap((line) => (lines.test(line) && line.match(ADDRESS)) || []);
  });
  return (await Promise.all(answers)).flat().flatMap((address) => (URL.canParse(address) ? new URL(address) : []));
}
