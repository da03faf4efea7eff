// GitHub's own CLI has the person's login, so teamd never holds a token.
import { TeamdError } from '@teamd/shared/errors';
import { type Environment, WORKER_MARK_VARIABLE } from '@teamd/shared/names';
import * as z from 'zod';
import { type Host, type ProgramResult, runUntil } from '../hosts/contract.ts';
import type { Clock } from '../support/clock.ts';
import { withDeadline } from '../support/deadline.ts';
import { findProgram } from '../support/find-program.ts';

const PATIENCE_MS = 120_000;
const NO_LOGIN_STATUS = 4;
/** They would colour what gh prints, log requests, or turn it to another repository. */
const DROPPED_VARIABLES = /^(GH_FORCE_TTY|CLICOLOR_FORCE|GH_DEBUG|DEBUG|GH_REPO|GIT_DIR|GIT_WORK_TREE)$/i;

/** Where, and as whom, gh runs. */
export interface GhPlace {
  host: Host;
  clock: Clock;
  cwd: string;
  env(): Environment;
}

export const noLogin = (server = 'github.com') =>
  new TeamdError(
    'config',
    `gh has no valid login. The user must run \`gh auth login${server === 'github.com' ? '' : ` --hostname ${server}`}\`, or set GH_TOKEN.`,
  );

export const unreachable = (why: string) =>
  new TeamdError('unavailable', `GitHub did not answer. Try again later. ${why.slice(-500)}`);

export async function gh(place: GhPlace, args: string[], cancelled?: AbortSignal, input?: string) {
  const { host, clock, cwd } = place;
  const inherited = Object.fromEntries(Object.entries(place.env()).filter(([name]) => !DROPPED_VARIABLES.test(name)));
  if (!findProgram('gh', inherited)) {
    const fix = 'The user must install it (https://cli.github.com), and run `gh auth login`.';
    throw new TeamdError('config', `GitHub's CLI, gh, is not on PATH. ${fix}`);
  }
  const env = { ...inherited, GH_PROMPT_DISABLED: '1', GH_NO_UPDATE_NOTIFIER: '1', NO_COLOR: '1' };
  const result: ProgramResult = await withDeadline(clock, PATIENCE_MS, cancelled, (signal) =>
    runUntil(host, signal, (run) =>
      host.runProgram(run, { command: 'gh', args, cwd, env: { ...env, [WORKER_MARK_VARIABLE]: run }, input }),
    ),
  );
  cancelled?.throwIfAborted();
  if (result.status === undefined) throw unreachable('gh was ended as it waited.');
  return result;
}

/** The address of the repository that gh takes for this folder's: for a fork, mostly the one that it was forked from. */
export async function repositoryUrl(place: GhPlace, cancelled?: AbortSignal): Promise<string> {
  const { status, stdout, stderr } = await gh(place, ['repo', 'view', '--json', 'url'], cancelled);
  if (status === 0) return z.object({ url: z.url() }).parse(JSON.parse(stdout)).url;
  if (status === NO_LOGIN_STATUS || /HTTP 401/.test(stderr)) throw noLogin();
  if (/no git remotes|not a git repository/.test(stderr))
    throw new TeamdError(
      'config',
      `${place.cwd} has no git remote. The user must add one: \`git remote add origin URL\`.`,
    );
  if (/known GitHub host|GH_HOST/.test(stderr)) {
    const fix = 'For GitHub Enterprise, the user must run `gh auth login --hostname HOST`.';
    throw new TeamdError('config', `No remote of ${place.cwd} is on GitHub. ${fix}`);
  }
  if (/Could not resolve to a Repository|HTTP 40[34]/.test(stderr) && !/rate limit/i.test(stderr))
    throw new TeamdError(
      'config',
      `gh's login cannot see the repository. See \`gh auth status\`. ${stderr.slice(-500)}`,
    );
  throw unreachable(stderr);
}
