// Runs the person's own commit hooks on a change, as `git commit` would have.
import { accessSync, constants } from 'node:fs';
import { join } from 'node:path';
import { readTextFile } from '@teamd/shared/text-file';
import { placedIn } from '../../folders/placed.ts';
import { put, remove } from '../../support/files.ts';
import type { TeamRepository } from '../team-repository.ts';
import { describeFailure, type Failure, type GateSubject, runCommand } from './gate-runs.ts';
import { hideOverlay, layOverHookFiles } from './hook-files.ts';
import type { Checkout } from './pool.ts';

const NAMES = ['pre-commit', 'commit-msg'];
const MESSAGE_FILE = '.git/COMMIT_EDITMSG';
/** What a shell ends with when it cannot find or start a program, and what git says. */
const COULD_NOT_RUN = { ending: /status 12[67]$/, output: /^(error|fatal): cannot (run|exec|spawn) /m };

export interface Hooks {
  folder: string;
  names: string[];
}

export interface HookOutcome {
  failure?: string;
  /** No worker can fix it. */
  isForLead?: boolean;
  /** The one that was accepted, as the hook left it. */
  message?: string;
  /** The files that were replaced by the person's. */
  laidOver: string[];
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    // git passes over such a hook too.
    return false;
  }
}

export async function hooksOf({ project }: TeamRepository): Promise<Hooks> {
  const { hooks: folder } = await project.layout();
  return { folder, names: NAMES.filter((name) => isProgram(join(folder, name))) };
}

function refusal(name: string, failure: Failure, advice = ''): Omit<HookOutcome, 'laidOver'> {
  const isForLead = COULD_NOT_RUN.ending.test(failure.ending) || COULD_NOT_RUN.output.test(failure.output);
  const cause = isForLead
    ? 'could not run. The user must fix it, or have worktree_setup install what it needs. It'
    : `refused the commit. ${advice}It`;
  return { failure: describeFailure(`The user's ${name} hook ${cause}`, failure), isForLead };
}

/** The checkout holds the change. Afterwards its HEAD is at `parent`. */
export async function runHooks(
  home: TeamRepository,
  checkout: Checkout,
  { folder, names }: Hooks,
  { parent, messages }: { parent: string; messages: string[] },
  subject: GateSubject,
  cancelled: AbortSignal,
): Promise<HookOutcome> {
  const { clone, path: cwd } = checkout;
  const run = (name: string, args = '') => {
    const script = `git -c core.hooksPath="$TEAMD_HOOKS" hook run ${name}${args}`;
    return runCommand(
      home.services,
      { name, script, cwd, input: '', variables: { TEAMD_HOOKS: folder, GIT_EDITOR: ':' } },
      subject,
      cancelled,
    );
  };
  const laidOver = await layOverHookFiles(checkout, folder, names);
  await clone.pointAt({ commit: parent, branch: home.branch.name });
  await hideOverlay(checkout, laidOver);
  const refused = names.includes('pre-commit') && (await run('pre-commit'));
  if (refused) return { ...refusal('pre-commit', refused), laidOver };

  let last: Failure | undefined;
  for (const message of names.includes('commit-msg') ? messages : []) {
    await put(join(cwd, MESSAGE_FILE), `${message}\n`);
    last = await run('commit-msg', ` -- ${MESSAGE_FILE}`);
    if (!last) return { message: readTextFile(join(cwd, MESSAGE_FILE)).trim() || message, laidOver };
  }
  const advice = subject.task ? 'To reword the subject, begin the summary with a line that the hook accepts. ' : '';
  return { ...(last && refusal('commit-msg', last, advice)), laidOver };
}

/** For hooks that have changed no tracked file. What set-up made stays, since the gate needs it. */
export async function undoHooks(
  home: TeamRepository,
  { clone }: Checkout,
  commit: string,
  laidOver: string[],
): Promise<void> {
  const { made, copied } = placedIn(clone);
  for (const path of await clone.untracked())
    if (!made.has(path) && !copied.has(path)) await remove(join(clone.path, path));
  await clone.restore(laidOver.length > 0 ? await clone.git.list(['ls-files', '-z', '--', ...laidOver]) : []);
  await clone.pointAt({ commit, branch: home.branch.name });
}
