import { withdrawApprovals } from '../mail/approvals.ts';
import { postNotice } from '../mail/post-office.ts';
import { forModel } from '../mail/wording.ts';
import type { TeamBranch } from '../store/team-branches.ts';
import { retireTeam } from './branch/ending.ts';
import type { Uses } from './services.ts';
import { describeKept } from './workspaces/keeping.ts';
import { retireWorkspace } from './workspaces/retiring.ts';
import { putInOrder } from './workspaces/showing.ts';

type Services = Uses<'store' | 'repositories' | 'retryQueue' | 'log'>;

async function clearTeam(
  { store, repositories, retryQueue }: Services,
  { teamId, mergeAskerId }: TeamBranch,
): Promise<void> {
  if (store.teams.get(teamId)?.status !== 'active') return void (await retireTeam(repositories, teamId));
  const pushAskerId = store.pullRequests.get(teamId)?.askerId ?? null;
  if (pushAskerId !== null) {
    const notice = forModel(
      'A work_merge with pull_request was cut off by a restart. Call it again: nothing is pushed twice.',
      'A push for a pull request was cut off by a restart. It is safe to repeat.',
    );
    retryQueue.run(() =>
      store.transaction(() => {
        store.pullRequests.update(teamId, { askerId: null });
        withdrawApprovals(store, store.members.fixed(teamId, 'lead'), 'teamd was restarted');
        postNotice(store, teamId, notice, { to: pushAskerId });
      }),
    );
  }
  if (mergeAskerId !== null) {
    const notice = forModel(
      'A work_merge was cut off by a restart. Call it again: it says so if the work is merged already.',
      'A merge was cut off by a restart. It is safe to repeat.',
    );
    retryQueue.run(() =>
      store.transaction(() => {
        store.teamBranches.update(teamId, { mergeAskerId: null });
        postNotice(store, teamId, notice, { to: mergeAskerId });
      }),
    );
  }
  for (const workspace of store.workspaces.inTeam(teamId)) {
    const worker = store.workers.get(workspace.workerId);
    const isKept = worker && worker.state !== 'removed';
    // The pass sees to the workspaces of running workers.
    if (isKept && (worker.state === 'running' || workspace.state !== 'linked')) continue;
    const home = await repositories.open(teamId);
    if (isKept) {
      await home.inWorkspace(workspace, async (latest) => latest.state === 'linked' && putInOrder(home, latest));
      continue;
    }
    const kept = await retireWorkspace(home, workspace);
    if (kept.length > 0) home.notify(describeKept(worker?.name ?? 'a removed worker', kept), workspace.ownerId);
  }
}

/** Call once all that the last daemon ran has ended. */
export function clearLeftovers(services: Services): void {
  for (const branch of services.store.teamBranches.all())
    clearTeam(services, branch).catch((error: unknown) => services.log.error('removing a workspace', error));
}
