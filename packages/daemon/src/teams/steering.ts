// The person steps in. The lead is told with its next delivery, and cannot undo a pause. Call within a transaction.

import { postNotice } from '../mail/post-office.ts';
import type { Store } from '../store/store.ts';
import type { Team } from '../store/teams.ts';
import type { Worker } from '../store/workers.ts';
import { leaveInterrupted } from '../tasks/follow-up.ts';
import { resumeRejected } from '../tasks/rejections.ts';
import { releaseWorkerTasks } from '../tasks/worker-tasks.ts';
import { recordProcessEnd, recordStop } from '../workers/lifecycle.ts';
import { liftRepeatPause } from '../workers/repeats.ts';
import { pauseWorker, resumeWorker } from '../workers/transitions.ts';
import type { Uses } from './services.ts';

function tellLead(store: Store, team: Team, text: string): void {
  if (team.leadId !== null) postNotice(store, team.id, text, { wake: 'never' });
}

function letGo(store: Store, worker: Worker): void {
  resumeWorker(store, worker.id, 'user');
  resumeWorker(store, worker.id, 'peer_messages');
  liftRepeatPause(store, worker);
}

function setStopped(store: Store, team: Team, isStopped: boolean, notice: string): void {
  if (team.isStopped === isStopped) return;
  tellLead(store, team, notice);
  store.teams.update(team.id, { isStopped });
  store.events.append(isStopped ? 'team.stopped' : 'team.resumed', { teamId: team.id });
}

/** Its CLI ends the turn if it can, and else its process is ended. */
export function interrupt({ store, supervisor }: Uses<'store' | 'supervisor'>, worker: Worker): void {
  const user = store.members.fixed(worker.teamId, 'user');
  leaveInterrupted(store, worker);
  if (supervisor.runner(worker.id).live?.conversation.interrupt(user)) return;
  recordStop(store, worker, {
    notice: `${worker.name} was interrupted by the user before it reported.`,
    causedBy: user.id,
  });
}

export function pauseOne(store: Store, team: Team, worker: Worker): void {
  if (!worker.pauses.includes('user'))
    tellLead(store, team, `The user paused ${worker.name}. Its mail waits until they resume it.`);
  pauseWorker(store, worker.id, 'user');
}

/** A stopped team stays stopped. */
export function resumeOne(store: Store, team: Team, worker: Worker): void {
  if (worker.pauses.includes('user')) tellLead(store, team, `The user resumed ${worker.name}.`);
  letGo(store, worker);
  resumeRejected(store, team.id, [worker.id]);
}

/** Returns the workers whose processes must be ended. */
export function stopAll(store: Store, team: Team): Worker[] {
  setStopped(store, team, true, 'The user stopped the team. All work waits until they resume it.');
  const workers = store.workers.inTeam(team.id);
  for (const { id } of workers) pauseWorker(store, id, 'user');
  const running = workers.filter(({ state }) => state === 'running');
  for (const worker of running) recordProcessEnd(store, worker, 'the user stopped the team');
  return running;
}

export function resumeAll(store: Store, team: Team): void {
  setStopped(store, team, false, 'The user resumed the team.');
  for (const worker of store.workers.inTeam(team.id)) letGo(store, worker);
  resumeRejected(store, team.id);
  releaseWorkerTasks(store, team.id);
}
