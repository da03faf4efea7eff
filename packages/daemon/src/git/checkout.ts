import { existsSync, realpathSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { TeamdError } from '@teamd/shared/errors';
import type { Environment } from '@teamd/shared/names';
import type { Host, ProgramResult } from '../hosts/contract.ts';
import { type Clock, sleep } from '../support/clock.ts';
import { git } from './run.ts';

/** Workers can write the files that hooks run, and nobody is there to unlock a signing key. */
const SETTINGS = [
  `core.hooksPath=${devNull}`,
  'core.fsmonitor=false',
  // A worktree lies deeper than the checkout, and Git for Windows stops at 260 characters.
  'core.longpaths=true',
  'commit.gpgSign=false',
  'merge.verifySignatures=false',
  'merge.autoStash=false',
  'rerere.enabled=false',
  'submodule.recurse=false',
  'gc.auto=0',
  'maintenance.auto=false',
].flatMap((setting) => ['-c', setting]);
const STAND_IN_IDENTITY = ['-c', 'user.name=teamd', '-c', 'user.email=teamd@localhost'];
/** Another git, such as an editor's, holds its lock for a moment only. */
const LOCK_RETRIES_MS = [100, 400, 1_500];
const CONFLICT_MARKER = /^(<{7}|>{7}) /m;

export const branchRef = (branch: string) => `refs/heads/${branch}`;

export interface GitPlace {
  host: Host;
  clock: Clock;
  env: Environment;
}

/** One working tree of a repository. */
export class Checkout {
  constructor(
    readonly path: string,
    private readonly where: GitPlace,
    private readonly gitDir?: string | null,
  ) {}

  /** The checkout that holds `folder`, which must have a commit to branch from. */
  static async around(folder: string, where: GitPlace): Promise<Checkout> {
    const { status, stdout } = await new Checkout(folder, where).attempt('rev-parse', '--show-toplevel');
    if (status !== 0) {
      throw new TeamdError(
        'invalid',
        `${folder} is not in a git repository, so it can have no worktree. Run \`git init\` there and commit, or leave out \`isolation\`.`,
      );
    }
    const checkout = new Checkout(realpathSync.native(stdout.replace(/\n$/, '')), where);
    if (await checkout.commitOf('HEAD')) return checkout;
    throw new TeamdError(
      'invalid',
      `The git repository ${checkout.path} has no commit yet, so no worktree can branch from it. Make a first commit.`,
    );
  }

  async attempt(...args: string[]): Promise<ProgramResult> {
    const place = this.gitDir ? [`--git-dir=${this.gitDir}`, `--work-tree=${this.path}`] : [];
    const options = { ...this.where, cwd: this.path, variables: { LC_ALL: 'C', GIT_OPTIONAL_LOCKS: '0' } };
    let result = await git([...SETTINGS, ...place, ...args], options);
    for (const ms of LOCK_RETRIES_MS) {
      if (result.status === 0 || !result.stderr.includes(".lock': File exists")) break;
      await sleep(this.where.clock, ms);
      result = await git([...SETTINGS, ...place, ...args], options);
    }
    return result;
  }

  async run(...args: string[]): Promise<string> {
    const { status, stdout, stderr } = await this.attempt(...args);
    if (status === 0) return stdout.replace(/\n$/, '');
    throw new TeamdError('conflict', `git failed in ${this.path}: ${(stderr || stdout).slice(-1_500)}`);
  }

  async commitOf(revision: string): Promise<string | undefined> {
    return (await this.attempt('rev-parse', '--quiet', '--verify', `${revision}^{commit}`)).stdout.trim() || undefined;
  }

  head(): Promise<string> {
    return this.run('rev-parse', 'HEAD');
  }

  /** Whether `outer` has all of `inner`. */
  async contains(outer: string, inner: string): Promise<boolean> {
    return (await this.attempt('merge-base', '--is-ancestor', inner, outer)).status === 0;
  }

  /** Its start, if it is longer than `enoughBytes`. Undefined if a commit or the folder is gone. */
  async diff(from: string, to: string, enoughBytes: number): Promise<string | undefined> {
    const args = [...SETTINGS, 'diff', '--no-ext-diff', '--no-textconv', '--no-color', from, to, '--'];
    const { status, stdout } = await git(args, { ...this.where, cwd: this.path, enoughBytes });
    return status === 0 ? stdout : undefined;
  }

  async uncommittedFiles(): Promise<string[]> {
    const entries = await this.run('status', '--porcelain', '-z', '--no-renames', '--untracked-files=all');
    return entries.split('\0').flatMap((entry) => entry.slice(3) || []);
  }

  /** The files of a merge that still hold conflict markers. A worker resolves a conflict by editing alone. */
  async unresolvedFiles(): Promise<string[]> {
    const marked: string[] = [];
    for (const file of await this.#conflicts()) {
      const path = join(this.path, file);
      if (existsSync(path) && CONFLICT_MARKER.test(await readFile(path, 'latin1').catch(() => ''))) marked.push(file);
    }
    return marked;
  }

  /** Also concludes a merge. */
  async commitAll(message: string): Promise<void> {
    await this.run('add', '--all');
    const hasChanges = (await this.attempt('diff', '--cached', '--quiet')).status !== 0;
    if (!hasChanges && !(await this.commitOf('MERGE_HEAD'))) return;
    await this.run(
      ...(await this.#identity()),
      'commit',
      '--quiet',
      '--no-verify',
      `--message=${message.replaceAll('\0', '')}`,
    );
  }

  /** Resolves with the files in conflict, and leaves such a merge open. */
  async merge(branch: string): Promise<string[]> {
    const args = [
      ...(await this.#identity()),
      'merge',
      '--ff',
      '--no-edit',
      `--message=Merge ${branch}`,
      branchRef(branch),
    ];
    const { status, stdout, stderr } = await this.attempt(...args);
    const conflicts = status === 0 ? [] : await this.#conflicts();
    if (status === 0 || conflicts.length > 0) return conflicts;
    throw new TeamdError('conflict', `git cannot merge ${branch} in ${this.path}: ${(stderr || stdout).slice(-1_500)}`);
  }

  /** False if the branch was not at `from`. An empty `from` stands for a branch that does not exist. */
  async moveBranch(branch: string, from: string, to: string): Promise<boolean> {
    const { status, stderr } = await this.attempt('update-ref', branchRef(branch), to, from);
    if (status === 0 || ((await this.commitOf(branchRef(branch))) ?? '') !== from) return status === 0;
    throw new TeamdError('conflict', `git cannot move the branch ${branch}: ${stderr}`);
  }

  async #conflicts(): Promise<string[]> {
    return (await this.run('diff', '--name-only', '-z', '--diff-filter=U')).split('\0').filter(Boolean);
  }

  async #identity(): Promise<string[]> {
    const { status } = await this.attempt('-c', 'user.useConfigOnly=true', 'var', 'GIT_COMMITTER_IDENT');
    return status === 0 ? [] : STAND_IN_IDENTITY;
  }
}
