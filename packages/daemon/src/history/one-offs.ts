// A one-off agent lives only as long as its call, and its record only as long as `retention_days`.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { HomePaths } from '@teamd/shared/paths';
import type { Team } from '../store/teams.ts';
import type { Uses } from '../teams/services.ts';
import { recordRemoval } from '../workers/lifecycle.ts';
import { isExpired } from './retention.ts';

/** Keeps an answer that is too long for a tool result, and returns its path. */
export function keepAnswer(paths: HomePaths, team: Team, requestId: string, text: string): string {
  const folder = join(paths.answers, team.id);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const path = join(folder, `${requestId}.md`);
  writeFileSync(path, text, { mode: 0o600 });
  return path;
}

/** The worker takes no more turns, and keeps its conversation. */
export function dismiss({ store, settings }: Uses<'store' | 'settings'>, team: Team, workerId: number): void {
  store.transaction(() => {
    const worker = store.workers.require(workerId);
    if (worker.state !== 'removed') recordRemoval(store, worker, team.leadMemberId);
    // Its retention counts from now.
    store.teams.update(team.id, {});
  });
  settings.forget(team.id);
}

export function eraseExpired(services: Uses<'store' | 'paths' | 'reader' | 'clock'>): void {
  const { store, paths } = services;
  for (const team of store.teams.oneOffs()) {
    if (store.workers.roster(team.id).length > 0 || !isExpired(services, team)) continue;
    rmSync(join(paths.answers, team.id), { recursive: true, force: true });
    store.teams.markErased(team.id);
  }
  // This also finishes an erase that a crash or a full disk cut short.
  store.eraser.eraseInBackground();
}

/** Nobody waits any more for the agents that the last daemon ran. */
export function recoverOneOffs(services: Uses<'store' | 'settings' | 'retryQueue'>): void {
  const { store, retryQueue } = services;
  for (const team of store.teams.oneOffs()) {
    for (const worker of store.workers.inTeam(team.id)) retryQueue.run(() => dismiss(services, team, worker.id));
  }
}
