// A remote of the person's repository, reached with their own settings and keys.

import { TeamdError } from '@teamd/shared/errors';
import { bothEnds } from '@teamd/shared/output';
import { withDeadline } from '../support/deadline.ts';
import { branchRef, OBJECTS_ONLY, withSettings } from './git.ts';
import type { Project } from './project.ts';
import { withoutLogin } from './settings.ts';

/** A pre-push hook may run a whole test suite. */
const PATIENCE_MS = { read: 300_000, push: 1_800_000 };
const TRANSPORT_VARIABLES =
  /^GIT_(SSH(_COMMAND|_VARIANT)?|ASKPASS|SSL_\w+|PROXY_\w+|CONFIG_(COUNT|KEY_\d+|VALUE_\d+))$/i;
/** What may be over in a minute. */
const PASSING =
  /Could not resolve|Connection (timed out|refused|reset|closed)|Operation timed out|Network is unreachable|Failed to connect|returned error: 5\d\d|^ ! \[rejected\].*\((fetch first|non-fast-forward)\)/m;

/** It is read where it pushes, which may be a fork, unless `side` says otherwise. */
export class Remote {
  constructor(
    private readonly project: Project,
    readonly name: string,
    private readonly cancelled: AbortSignal,
    private readonly side: 'fetch' | 'push' = 'push',
  ) {}

  /** As git uses it, after `insteadOf`. It may hold a token. */
  async address(side = this.side): Promise<string> {
    return (
      await this.#run('read', ['remote', 'get-url', ...(side === 'push' ? ['--push'] : []), '--', this.name])
    ).trim();
  }

  /** All that a push goes to, less any login in them. */
  async shownAddresses(): Promise<string[]> {
    const listing = await this.#run('read', ['remote', 'get-url', '--push', '--all', '--', this.name]);
    return listing.trim().split('\n').map(withoutLogin);
  }

  /** Where those of these branches are that it has. */
  async tips(branches: string[]): Promise<Map<string, string>> {
    const listing = await this.#run('read', [
      'ls-remote',
      '--heads',
      '--',
      await this.#source(),
      ...branches.map(branchRef),
    ]);
    return new Map([...listing.matchAll(/^(\w+)\trefs\/heads\/(.+)$/gm)].map(([, tip = '', name = '']) => [name, tip]));
  }

  /** Copies a commit in, and changes no ref. */
  async fetch(commit: string): Promise<void> {
    if (await this.project.commitOf(commit)) return;
    await this.#run('read', ['fetch', ...OBJECTS_ONLY, '--no-auto-gc', '--', await this.#source(), commit]);
  }

  /** One branch and nothing else, whatever the settings say, and never by force. The person's pre-push hook runs. */
  async push(commit: string, branch: string): Promise<void> {
    const only = ['--no-force', '--no-follow-tags', '--recurse-submodules=no'];
    const settings = withSettings('advice.pushUpdateRejected=false');
    await this.#run('push', [...settings, 'push', ...only, '--', this.name, `${commit}:${branchRef(branch)}`]);
  }

  /** Notes where a branch is there. In a clone of one branch, git would not. */
  async track(branch: string, commit: string): Promise<void> {
    const ref = `refs/remotes/${this.name}/${branch}`;
    await this.project.git.run(['update-ref', ref, commit]);
  }

  /** By its name if that leads there, so that its settings hold. */
  async #source(): Promise<string> {
    const address = this.side === 'push' && (await this.address());
    return address && address !== (await this.address('fetch')) ? address : this.name;
  }

  async #run(kind: keyof typeof PATIENCE_MS, args: string[]): Promise<string> {
    const { git } = this.project;
    const variables = Object.fromEntries(
      Object.entries(git.place.env()).filter(([name]) => TRANSPORT_VARIABLES.test(name)),
    );
    const { status, stdout, stderr } = await withDeadline(
      git.place.clock,
      PATIENCE_MS[kind],
      this.cancelled,
      (signal) => git.asConfigured(args, { variables, signal }),
    );
    if (status === 0) return stdout;
    this.cancelled.throwIfAborted();
    const said = status === undefined ? 'It timed out.' : bothEnds(`${stdout}${stderr}`, 2_500);
    throw new TeamdError(
      status === undefined || PASSING.test(stderr) ? 'unavailable' : 'conflict',
      `git could not ${kind === 'push' ? 'push to' : 'read'} the remote ${this.name}: ${said}`,
    );
  }
}
