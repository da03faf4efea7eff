import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { postNotice } from '../mail/post-office.ts';
import type { Worktree } from '../store/worktrees.ts';
import type { Uses } from './services.ts';

type Services = Uses<'store' | 'worktrees' | 'retryQueue' | 'log'>;

async function retireLeftover({ store, worktrees, retryQueue }: Services, worktree: Worktree): Promise<void> {
  const kept = await worktrees.retire(worktree);
  const isMerge = worktree.workerId === null;
  const notice = isMerge
    ? 'A work_merge was cut off by a restart. Call it again: it says so if the work is merged already.'
    : kept.length > 0 && `Unmerged work of a removed worker is kept: ${JSON.stringify(kept)}`;
  retryQueue.run(() => {
    if (notice && store.teams.get(worktree.teamId)?.status === 'active')
      postNotice(store, worktree.teamId, notice, { to: worktree.ownerId, wake: isMerge ? 'now' : 'never' });
  });
}

/** Call once all that the last daemon ran has ended, since a lock may be that of a git which still runs. */
export function clearLeftovers(services: Services): void {
  const { store, log } = services;
  for (const worktree of store.worktrees.all()) {
    if (worktree.gitDir) rmSync(join(worktree.gitDir, 'index.lock'), { force: true });
    const state = store.workers.get(worktree.workerId)?.state;
    if (state !== undefined && state !== 'removed') continue;
    retireLeftover(services, worktree).catch((error: unknown) => log.error('removing a worktree', error));
  }
}
