import { devNull } from 'node:os';
import { TeamdError } from '@teamd/shared/errors';
import type { Environment } from '@teamd/shared/names';
import { bothEnds } from '@teamd/shared/output';
import type { Host, ProgramResult } from '../hosts/contract.ts';
import { type Clock, sleep } from '../support/clock.ts';
import { type GitOptions, git } from './run.ts';

/** git does what it is asked and no more: no hook, no signing, no upkeep. */
const PLAIN = [
  `core.hooksPath=${devNull}`,
  'core.fsmonitor=false',
  // A workspace lies deeper than the checkout, and Git for Windows stops at 260 characters.
  'core.longpaths=true',
  'core.quotePath=false',
  'commit.gpgSign=false',
  'log.showSignature=false',
  'merge.verifySignatures=false',
  'merge.autoStash=false',
  'submodule.recurse=false',
  'gc.auto=0',
  'maintenance.auto=false',
];
/** Another git, such as an editor's, holds its lock for a moment only. */
const LOCK_RETRIES_MS = [100, 400, 1_500];
const HELD_LOCK = /'([^']+\.lock)': File exists/;

/** A partial clone would fetch what it lacks, with a program that its remote names. Older gits know only the second. */
export const NO_FETCHING = { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '' };

/** With these, `git fetch` copies objects and changes no ref. */
export const OBJECTS_ONLY = ['--quiet', '--no-tags', '--no-write-fetch-head', '--no-recurse-submodules', '--no-prune'];

export const branchRef = (branch: string) => `refs/heads/${branch}`;
export const withSettings = (...settings: string[]) => settings.flatMap((setting) => ['-c', setting]);
export const nulSeparated = (items: string[]) => items.map((item) => `${item}\0`).join('');

export interface GitPlace {
  host: Host;
  clock: Clock;
  env(): Environment;
}

export type RunOptions = Pick<GitOptions, 'variables' | 'input' | 'files' | 'signal' | 'enoughBytes'>;

/** git in one folder, with arguments that go before each command. */
export class Git {
  constructor(
    readonly place: GitPlace,
    readonly cwd: string,
    private readonly leading: string[] = [],
  ) {}

  /** With no setting overridden, for a command that only tells what the settings are. */
  asConfigured(args: string[], options: RunOptions = {}): Promise<ProgramResult> {
    const variables = { LC_ALL: 'C', GIT_OPTIONAL_LOCKS: '0', ...options.variables };
    const where = { host: this.place.host, env: this.place.env(), cwd: this.cwd };
    return git([...this.leading, ...args], { ...where, ...options, variables });
  }

  async attempt(args: string[], options?: RunOptions): Promise<ProgramResult> {
    const once = () => this.asConfigured([...withSettings(...PLAIN), ...args], options);
    let result = await once();
    for (const ms of LOCK_RETRIES_MS) {
      if (result.status === 0 || !HELD_LOCK.test(result.stderr)) break;
      await sleep(this.place.clock, ms);
      result = await once();
    }
    return result;
  }

  async run(args: string[], options?: RunOptions): Promise<string> {
    const result = await this.attempt(args, options);
    if (result.status === 0) return result.stdout.replace(/\n$/, '');
    throw this.failure(result);
  }

  /** For output whose entries end in NUL. */
  async list(args: string[], options?: RunOptions): Promise<string[]> {
    return (await this.run(args, options)).split('\0').filter(Boolean);
  }

  async lines(args: string[], options?: RunOptions): Promise<string[]> {
    return (await this.run(args, options)).split('\n').filter(Boolean);
  }

  async succeeds(args: string[], options?: RunOptions): Promise<boolean> {
    return (await this.attempt(args, options)).status === 0;
  }

  /** Undefined if the command fails. */
  async answer(args: string[], options?: RunOptions): Promise<string | undefined> {
    const { status, stdout } = await this.attempt(args, options);
    return status === 0 ? stdout.replace(/\n$/, '') : undefined;
  }

  /** Whether the commit `outer` has all of `inner`. */
  async contains(outer: string, inner: string): Promise<boolean> {
    return outer === inner || this.succeeds(['merge-base', '--is-ancestor', inner, outer]);
  }

  /** Its start, if it is longer than `enoughBytes`. Undefined if a commit or the folder is gone. */
  async diff(revisions: string[], paths: string[], enoughBytes: number): Promise<string | undefined> {
    const plain = ['--no-ext-diff', '--no-textconv', '--no-color', '--ignore-submodules=dirty', '--submodule=short'];
    const { status, stdout } = await this.attempt(['diff', ...plain, ...revisions, '--', ...paths], { enoughBytes });
    return status === 0 ? stdout : undefined;
  }

  failure({ stdout, stderr }: ProgramResult): TeamdError {
    const lock = HELD_LOCK.exec(stderr)?.[1];
    return new TeamdError(
      'conflict',
      lock
        ? `git is locked by the file ${lock}. If no git command is running there, the user must delete that file.`
        : `git failed in ${this.cwd}: ${bothEnds(stderr || stdout, 1_500)}`,
    );
  }
}
