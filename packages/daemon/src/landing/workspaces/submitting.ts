import { relative, sep } from 'node:path';
import { TeamdError } from '@teamd/shared/errors';
import { realPath } from '@teamd/shared/project';
import { forModel, modelText, type Wording, words } from '../../mail/wording.ts';
import type { NewSubmission } from '../../store/submissions.ts';
import type { Workspace } from '../../store/workspaces.ts';
import { fileList } from '../../support/file-list.ts';
import { KEPT_SUBJECTS } from '../branch/messages.ts';
import type { TeamRepository } from '../team-repository.ts';
import { openConflictsIn } from './conflicts.ts';
import { isLost, MADE_ANEW } from './restoring.ts';
import { putInOrder } from './showing.ts';
import { commitSnapshot, noteSaved, readingOf } from './snapshot.ts';

/** Fixes the workspace's files as one commit, or rejects with why they cannot be handed in. Call in the workspace's turn. */
export async function takeSubmission(
  home: TeamRepository,
  known: Workspace,
  names: string[] = [],
): Promise<NewSubmission> {
  const { workspaces, workers } = home.services.store;
  const wasLost = await isLost(home, known);
  const workspace = await putInOrder(home, known);
  if (wasLost) throw new TeamdError('conflict', modelText(MADE_ANEW));
  const { base, path, checkout, conflicts, workerId } = workspace;
  const { tree, included, heldBack, ignored } = await home.folderOf(workspace).submit(readingOf(home, workspace), {
    names,
    from: relative(checkout, realPath(workers.require(workerId).cwd)).replaceAll(sep, '/'),
    checkout,
    inConflict: conflicts?.files.map((file) => file.path) ?? [],
  });
  noteSaved(home, workspace, tree);
  const open = await openConflictsIn(home.repository, workspace, tree, included);
  if (open) throw new TeamdError('conflict', open);
  // They count for its later tries too.
  workspaces.update(path, { included });
  return {
    base,
    commitId: await commitSnapshot(home, workspace, tree, KEPT_SUBJECTS.submission),
    files: await home.repository.changedFiles(base, tree),
    heldBack,
    ignored,
  };
}

/** What a worker must know of the files that are not in its submission. */
export function describeLeftOut({ heldBack, ignored }: NewSubmission): Wording | undefined {
  const reasons = [...new Set(heldBack.map(({ why }) => why))].map(
    (reason) =>
      `Held back, since each ${reason}: ${fileList(heldBack.filter(({ why }) => why === reason).map(({ path }) => path))}.`,
  );
  if (ignored.length > 0) reasons.push(`Left out, since git ignores them: ${fileList(ignored)}.`);
  return reasons.length > 0
    ? words`${reasons.join(' ')}${forModel(' If the work needs any of those, complete it again with them in `include`.')}`
    : undefined;
}
