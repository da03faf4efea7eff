// Reads a repository that may be a stranger's: git must run no program that it names, and write nothing.

import { devNull } from 'node:os';
import { TeamdError } from '@teamd/shared/errors';
import type { InputOf } from '@teamd/shared/operations/table';
import { shorten } from '@teamd/shared/text';
import { NO_FETCHING, withSettings } from './git.ts';
import { type GitOptions, git } from './run.ts';

type Question = Omit<InputOf<'git_read'>, 'offset'>;

const SETTINGS = [
  'core.fsmonitor=',
  `core.hooksPath=${devNull}`,
  'core.quotePath=false',
  'color.ui=false',
  // It would write the index, even with optional locks off.
  'diff.autoRefreshIndex=false',
  // `remerge` would run merge drivers.
  'log.diffMerges=separate',
  'status.submoduleSummary=false',
];

const VARIABLES = { ...NO_FETCHING, GIT_OPTIONAL_LOCKS: '0', LC_ALL: 'C' };

/** To look into a submodule, git starts another git, which follows that submodule's settings. */
const NO_SUBMODULES = '--ignore-submodules=dirty';
const DIFF = ['--no-ext-diff', '--no-textconv', '--no-color', '--submodule=short', NO_SUBMODULES];
/** A format of the repository's could ask for signatures, which runs its gpg.program. */
const COMMITS = ['--no-show-signature', '--pretty=medium', '--date=iso', '--decorate'];

function argumentsOf({ command, rev, path }: Question, top: string): string[] {
  // After "--" a path is no flag, and before it a revision is no path.
  const subject = [...(rev ? [rev] : []), '--', ...(path ? [path] : [])];
  switch (command) {
    case 'status':
      if (rev) throw new TeamdError('invalid', 'status takes no `rev`. Leave it out, or use diff.');
      return ['status', '--short', '--branch', '--untracked-files=normal', NO_SUBMODULES, ...subject];
    case 'diff':
      // With only two words here, git would compare them as files if one lay outside the repository.
      return ['diff', ...DIFF, '--stat', '--patch', rev || 'HEAD', '--', path || top];
    case 'log':
      return ['log', ...DIFF, ...COMMITS, ...subject];
    case 'show':
      return ['show', ...DIFF, ...COMMITS, '--stat', '--patch', ...subject];
    case 'blame':
      if (!path) throw new TeamdError('invalid', 'blame needs a `path`. Pass the file.');
      return ['blame', '--no-textconv', '--no-progress', ...subject];
  }
}

/** Filters run whenever git reads a working file. No flag stops them, so each is switched off by name. */
function withoutFilters(keys: string): string[] {
  const filters = [...new Set(keys.split('\0').filter((key) => key.startsWith('filter.')))];
  // Such a name would not survive the command line, and its filter would stay on.
  if (filters.some((key) => /[^ -~]|=/.test(key))) {
    throw new TeamdError(
      'forbidden',
      'The repository\'s settings have a filter whose name holds "=" or is not ASCII, so it cannot be switched off. Read the files directly.',
    );
  }
  return filters.map((key) => `${key}=`);
}

export async function readGit(question: Question, { enoughBytes, ...options }: GitOptions): Promise<string> {
  const run = async (args: string[], settings: string[] = [], enough?: number) => {
    const overrides = withSettings(...SETTINGS, ...settings);
    const { status, stdout, stderr } = await git(['--no-pager', '--literal-pathspecs', ...overrides, ...args], {
      ...options,
      variables: VARIABLES,
      enoughBytes: enough,
    });
    if (status === 0) return stdout;
    if (options.signal?.aborted) throw new TeamdError('limit', 'git took too long. Narrow it with `rev` or `path`.');
    throw new TeamdError('invalid', `git ${question.command} failed: ${shorten(stderr, 1_000)}`);
  };
  const top = (await run(['rev-parse', '--show-cdup'])).trim() || '.';
  const keys = await run(['config', '--list', '--name-only', '--null']);
  return run(argumentsOf(question, top), withoutFilters(keys), enoughBytes);
}
