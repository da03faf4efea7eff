import type { Worker } from '../../store/workers.ts';
import { follow } from '../branch/following.ts';
import type { TeamRepository } from '../team-repository.ts';
import { checkAndSign } from './checking.ts';
import { checkUndisturbed, moveDestination, refuse } from './destination.ts';
import { noteLooseWorkMerged } from './loose-work.ts';
import { type Delivery, deliveryOf, type MergeRequest, type Plan, planMerge } from './plan.ts';
import { conflictResult, type Merge, resultOf } from './results.ts';
import { markOfPlan, NOT_AS_SEEN } from './seen.ts';

function record(
  home: TeamRepository,
  { view, destination, start, line }: Plan,
  ids: string[],
  worker: Worker | undefined,
): boolean {
  const { store } = home.services;
  const { teamId } = home;
  const { branch } = destination;
  // A team whose target is gone goes on with the branch that got its work.
  const isTarget = branch === home.branch.target || view.newest === undefined;
  store.transaction(() => {
    if (isTarget) store.teamBranches.update(teamId, { target: branch });
    for (const { id } of isTarget ? store.landings.unmerged(teamId) : []) {
      // After a squash, each task keeps a commit of its own to show.
      const index =
        ids.length === line.applied.length
          ? line.applied.findIndex(({ entry }) => 'id' in entry && entry.id === id)
          : -1;
      const delivered = index >= 0 && { commitId: ids[index], parent: ids[index - 1] ?? start };
      store.landings.update(id, { isMerged: true, ...delivered });
    }
    store.events.append('work.merged', { teamId, memberId: worker?.id }, { commit: ids.at(-1), branch });
  });
  return isTarget;
}

async function merge(home: TeamRepository, request: MergeRequest, cancelled: AbortSignal): Promise<Merge> {
  const { repository, project } = home;
  const { into, squash, dry_run, worker, seen } = request;
  cancelled.throwIfAborted();
  const plan = await planMerge(home, request);
  if (seen !== undefined && seen !== markOfPlan(plan)) throw refuse(NOT_AS_SEEN);
  const { destination, start, line, loose } = plan;
  if (line.stop) return conflictResult(home, plan, line.stop, dry_run);
  const files = await repository.changedFiles(start, line.tip);
  const result = (merged: boolean, delivery: Delivery) => resultOf(home, plan, { merged, files, worker }, delivery);
  if (line.applied.length === 0) return result(false, { commits: [], ids: [] });
  const draft = await deliveryOf(home, plan, squash);
  await checkUndisturbed(project, destination, files);
  if (dry_run) return result(false, draft);

  const occasion = { what: `the merge into ${destination.branch}`, worker, refuse };
  const { commits, ids } = await checkAndSign(home, plan, draft, occasion, cancelled);
  await moveDestination(home, destination, into, ids.at(-1) ?? '');
  if (record(home, plan, ids, worker)) {
    if (worker && loose) await noteLooseWorkMerged(home, worker, loose);
    // The work is merged, whatever comes of this. The next task tries again.
    await follow(home).catch(() => {});
  }
  return result(true, { commits, ids });
}

/** A row says that it is under way, so that whoever asked hears of a restart that cuts it off. */
export function mergeWork(
  home: TeamRepository,
  request: MergeRequest,
  askerId: number,
  stopping: AbortSignal,
): Promise<Merge> {
  const { store, retryQueue } = home.services;
  return home.onBranch(async () => {
    store.teamBranches.update(home.teamId, { mergeAskerId: askerId });
    store.changes.note(home.teamId);
    try {
      return await merge(home, request, home.ended);
    } finally {
      if (!stopping.aborted) retryQueue.run(() => store.teamBranches.update(home.teamId, { mergeAskerId: null }));
    }
  });
}
