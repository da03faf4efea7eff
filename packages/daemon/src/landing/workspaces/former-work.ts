// Reads what a git worktree of store format 1 has committed, and the merge that is open in it.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { whyHeldBack } from '../../folders/held-back.ts';
import { applyChange, type Conflict, withPathsFrom } from '../../git/apply.ts';
import { branchRef, Git } from '../../git/git.ts';
import type { Workspace } from '../../store/workspaces.ts';
import type { TeamRepository } from '../team-repository.ts';

type Work = Pick<Workspace, 'base' | 'start' | 'conflicts'>;

interface Files {
  tree: string;
  conflicts: Conflict[];
}

/** That merge left the worker's own version of a binary file, and not the team's. */
const asLeft = (conflict: Conflict): Conflict =>
  conflict.kinds.includes('binary') ? { ...conflict, kinds: ['content'] } : conflict;

/** What merging `other` into `head` put in the folder, so that only the worker's edits since count as a resolution. */
async function openMerge(home: TeamRepository, own: Git, head: string, other: string): Promise<Files> {
  const { repository } = home;
  const base = await repository.git.run(['merge-base', head, other]);
  const applied = await applyChange(repository, { base, commit: head }, await repository.treeOf(other));
  const entries = await own.list(['ls-files', '-z', '--unmerged']);
  const unmerged = new Set(entries.map((entry) => entry.replace(/^.*?\t/, '')));
  const owned = applied.conflicts.filter(({ own }) => own).map(({ path }) => path);
  return {
    tree: owned.length > 0 ? await withPathsFrom(repository, applied.tree, owned, head) : applied.tree,
    conflicts: applied.conflicts.filter(({ path }) => unmerged.has(path)).map(asLeft),
  };
}

/** A commit of the worker's does not excuse a new file from being held back. */
async function withoutDoubtful({ repository }: TeamRepository, folder: string, base: string, tree: string) {
  const adding = ['diff-tree', '-r', '-z', '--name-only', '-M100%', '--diff-filter=A', base, tree];
  const doubtful: string[] = [];
  for (const path of await repository.git.list(adding))
    if (existsSync(join(folder, path)) && (await whyHeldBack(folder, path, []))) doubtful.push(path);
  return doubtful.length > 0 ? withPathsFrom(repository, tree, doubtful, base) : tree;
}

/** Copies it to the team's repository. */
export async function formerWork(home: TeamRepository, { path, gitDir, branch }: Workspace): Promise<Work> {
  const { repository, project } = home;
  const own = gitDir && existsSync(gitDir) && new Git(repository.place, project.path, [`--git-dir=${gitDir}`]);
  const revision = (name: string) => (own ? own.answer(['rev-parse', '--quiet', '--verify', name]) : undefined);
  const formerTip = repository.read('former-tip') ?? home.branch.tip;
  const tip = await project.commitOf(branchRef(branch));
  const head = (await revision('HEAD')) ?? tip ?? formerTip;
  const other = await revision('MERGE_HEAD');
  const merged = other ? [head, other] : [head];
  const base = (await project.git.answer(['merge-base', formerTip, ...merged])) ?? home.branch.base;
  await repository.import(await project.setup(), merged, [home.branch.base]);
  if (tip && (await project.git.contains(head, tip))) repository.mark('ours', tip);

  const files = own && other ? await openMerge(home, own, head, other) : undefined;
  const tree = await withoutDoubtful(home, path, base, files?.tree ?? (await repository.treeOf(head)));
  const hasChanges = tree !== (await repository.treeOf(base));
  return {
    base,
    start: hasChanges ? await repository.commit({ tree, parents: [base], message: 'Work so far' }) : base,
    conflicts: files?.conflicts.length ? { with: 'team', labels: [], files: files.conflicts } : null,
  };
}
