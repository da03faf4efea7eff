// The end of a worker, and of a team.
import { retireTeam } from '../landing/branch/ending.ts';
import { describeKept, type Kept } from '../landing/workspaces/keeping.ts';
import { retireWorkspace } from '../landing/workspaces/retiring.ts';
import { postNotice } from '../mail/post-office.ts';
import type { Member } from '../store/members.ts';
import type { Team } from '../store/teams.ts';
import type { Worker } from '../store/workers.ts';
import { recordRemoval } from '../workers/lifecycle.ts';
import { moveWorker } from '../workers/transitions.ts';
import { FAREWELL } from '../workers/wording.ts';
import { send } from './sending.ts';
import type { Uses } from './services.ts';

/** It is asked for its last words, and leaves once it is quiet. Call within a transaction. */
export function askToLeave(
  { store, settings }: Uses<'store' | 'settings'>,
  team: Team,
  worker: Worker,
  by: Member,
): void {
  if (worker.isLeaving) return;
  send(store, settings.of(team), by, { text: FAREWELL, mentions: [worker.name] });
  moveWorker(store, worker.id, 'start_leaving');
}

/** Ends a removed worker's process, and keeps what its workspaces hold. */
export async function endWorker(
  { store, supervisor, repositories }: Uses<'store' | 'supervisor' | 'repositories'>,
  worker: Worker,
) {
  const [failure] = await supervisor.end([worker]);
  const kept: Kept[] = [];
  for (const purpose of ['work', 'review'] as const) {
    const workspace = store.workspaces.ofWorker(worker.id, purpose);
    if (workspace && store.workers.get(worker.id)?.state === 'removed')
      kept.push(...(await retireWorkspace(await repositories.open(worker.teamId), workspace)));
  }
  return { failure, kept: kept.length > 0 ? kept : undefined };
}

export async function endOnceItHasLeft(
  services: Uses<'store' | 'supervisor' | 'repositories' | 'retryQueue'>,
  worker: Worker,
): Promise<void> {
  const { store, retryQueue } = services;
  const hasLeft = () => !store.workers.get(worker.id)?.isLeaving;
  if (!hasLeft()) await store.events.next(({ memberId }) => memberId === worker.id && hasLeft());
  if (store.workers.get(worker.id)?.state !== 'removed') return;
  const { kept } = await endWorker(services, worker);
  if (!kept) return;
  retryQueue.run(() => postNotice(store, worker.teamId, describeKept(worker.name, kept), { wake: 'never' }));
}

/** Its lead's environment is about to be forgotten, and may have chosen how long its transcripts are kept. */
function keepRetention({ store, settings, reader }: Uses<'store' | 'settings' | 'reader'>, team: Team): void {
  const retentionDays = settings.of(team).retention_days;
  if (retentionDays !== reader.lastGood(team.project, {}).retention_days)
    store.teams.update(team.id, { retentionDays });
}

/** What its workers had said is sent, so that its history has that. Call within a transaction, and `disband` after it. */
export function archive(services: Uses<'store' | 'settings' | 'reader'>, team: Team): void {
  const { store } = services;
  keepRetention(services, team);
  for (const worker of store.workers.inTeam(team.id)) recordRemoval(store, worker, team.leadMemberId);
  store.teams.update(team.id, { status: 'archived' });
  for (const { id } of store.joined.inTeam(team.id)) store.members.setLead(id, null);
  store.members.setLead(team.leadMemberId, null);
  store.events.append('team.archived', { teamId: team.id });
}

/** For a team that has been archived or erased. */
export async function disband(
  services: Uses<'store' | 'supervisor' | 'settings' | 'leads' | 'repositories'>,
  team: Team,
  workers: Worker[],
) {
  const { store, supervisor, settings, leads, repositories } = services;
  const ending = supervisor.end(workers);
  // Its gates end too.
  store.changes.note(team.id);
  leads.refresh();
  const failures = await ending;
  const kept = await retireTeam(repositories, team.id);
  settings.forget(team.id);
  supervisor.forget(workers.map(({ id }) => id));
  return { failures, kept: kept.length > 0 ? kept : undefined };
}
