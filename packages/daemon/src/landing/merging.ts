// The one place that changes the person's checkout. The merge is made and checked elsewhere, and only then moved in.
import { existsSync, realpathSync } from 'node:fs';
import { join, relative } from 'node:path';
import { TeamdError } from '@teamd/shared/errors';
import type { OutputOf } from '@teamd/shared/operations/table';
import { branchRef, type Checkout } from '../git/checkout.ts';
import type { Team } from '../store/teams.ts';
import type { Worker } from '../store/workers.ts';
import { fileList } from '../tasks/wording.ts';
import { teamBranchOf } from '../workers/branches.ts';
import { type GateServices, runGate } from './gate-runs.ts';
import type { Uses } from './services.ts';

const UNFINISHED = ['MERGE_HEAD', 'rebase-merge', 'rebase-apply', 'CHERRY_PICK_HEAD', 'REVERT_HEAD'];

type Merge = OutputOf<'work_merge'>;

const refuse = (why: string) => new TeamdError('conflict', `Nothing was merged. ${why}`);

/** The branch and commit that the person is on. */
async function positionOf(checkout: Checkout): Promise<string> {
  const gitDir = await checkout.run('rev-parse', '--absolute-git-dir');
  if (UNFINISHED.some((name) => existsSync(join(gitDir, name)))) {
    throw refuse(`A merge, rebase or the like is under way in ${checkout.path}. Finish or abort it first.`);
  }
  const { status, stdout } = await checkout.attempt('symbolic-ref', '--quiet', 'HEAD');
  if (status !== 0) throw refuse(`${checkout.path} is on no branch. Switch to the branch that is to get the work.`);
  return `${stdout.trim()} ${await checkout.head()}`;
}

async function checkUndisturbed(checkout: Checkout, commit: string): Promise<void> {
  const touched = new Set(
    (await checkout.run('diff', '--name-only', '-z', '--no-renames', 'HEAD', commit)).split('\0'),
  );
  const disturbed = (await checkout.uncommittedFiles()).filter((file) => touched.has(file));
  if (disturbed.length > 0)
    throw refuse(
      `It would disturb uncommitted changes in: ${fileList(disturbed)}. The user must commit or stash them first.`,
    );
}

async function sourceBranch(
  { store, worktrees }: Uses<'store' | 'worktrees'>,
  team: Team,
  worker: Worker | undefined,
): Promise<string> {
  const worktree = store.worktrees.ofWorker(worker?.id ?? null);
  if (!worker || !worktree?.branch) return worker ? worktrees.branchOf(team, worker) : teamBranchOf(team);
  await worktrees.queues.run(worktree.path, async () => {
    const own = worktrees.open(worktree);
    const unresolved = await own.unresolvedFiles();
    if (unresolved.length > 0) throw refuse(`${worker.name} has conflicts to resolve in: ${fileList(unresolved)}.`);
    await own.commitAll(`Work of ${worker.name}`);
  });
  return worktree.branch;
}

function nothingToMerge({ store }: Uses<'store'>, team: Team, worker: Worker | undefined): Merge {
  const isolated = store.workers.inTeam(team.id).filter(({ isIsolated }) => isIsolated);
  const fix =
    !worker && isolated.length > 0
      ? " Only tasks land on the team's branch. For a worker's other work, pass its name."
      : '';
  return { merged: false, hint: `The user's branch has all of that already.${fix}` };
}

export function mergeWork(
  services: GateServices & Uses<'worktrees'>,
  team: Team,
  worker: Worker | undefined,
  askerId: number,
  cancelled: AbortSignal,
): Promise<Merge> {
  const { worktrees } = services;
  return worktrees.queues.run(team.id, async () => {
    cancelled.throwIfAborted();
    const checkout = await worktrees.checkoutFor(team);
    const position = await positionOf(checkout);
    const branch = await sourceBranch(services, team, worker);
    const tip = await checkout.commitOf(branchRef(branch));
    if (!tip || (await checkout.contains('HEAD', tip))) return nothingToMerge(services, team, worker);

    const worktree = await worktrees.scratch(team, checkout, await checkout.head(), askerId);
    try {
      const scratch = worktrees.open(worktree);
      const conflicts = await scratch.merge(branch);
      if (conflicts.length > 0) {
        return {
          merged: false,
          conflicts: conflicts.slice(0, 200),
          hint: `The user's checkout is untouched. \`git merge ${branch}\` there shows the conflicts.`,
        };
      }
      const commit = await scratch.head();
      await checkUndisturbed(checkout, commit);
      const subject = {
        team,
        cwd: join(worktree.path, relative(checkout.path, realpathSync.native(team.cwd))),
        worker,
      };
      for (const gate of ['worktree_setup', 'task_completed'] as const) {
        const failure = await runGate(services, gate, subject, cancelled);
        if (failure) throw refuse(failure);
      }
      cancelled.throwIfAborted();
      if ((await positionOf(checkout)) !== position)
        throw refuse("The user's branch moved while the gate ran. Call work_merge again.");
      const { status, stderr } = await checkout.attempt(
        'merge',
        '--ff-only',
        '--no-overwrite-ignore',
        '--quiet',
        commit,
      );
      if (status !== 0) throw refuse(`git said: ${stderr.slice(-1_500)}`);
      return { merged: true, commit };
    } finally {
      await worktrees.retire(worktree);
    }
  });
}
