// The states of a team's workers, with what its lead may still be expected to do for them.
import type { State } from '@teamd/shared/operations/state';
import type { Team } from '../store/teams.ts';
import type { Worker } from '../store/workers.ts';
import { type StateServices, workerState } from '../teams/worker-state.ts';
import { isTeamQuiet } from '../workers/wait.ts';
import { leadAtWork } from './lead.ts';

export interface MemberStates {
  /** Nothing for one that is simply at work, or has nothing to do. */
  ofWorker(worker: Worker): State | undefined;
  /** Whether what is left to the lead can be expected of it. As for `teamd wait`, it is the person's once all is at rest. */
  mayLeadAct(): boolean;
}

/** Call it once for a request. It works out each answer only once. */
export function memberStates(services: StateServices, team: Team): MemberStates {
  const { store, leads } = services;
  let mayAct: boolean | undefined;
  const mayLeadAct = () => {
    mayAct ??= leads.ownerStatus(team) === 'alive' && (!isTeamQuiet(store, team.id) || !!leadAtWork(services, team));
    return mayAct;
  };
  const known = new Map<number, State | undefined>();
  const ofWorker = (worker: Worker) => {
    if (!known.has(worker.id)) known.set(worker.id, workerState(services, team, worker, mayLeadAct));
    return known.get(worker.id);
  };
  return { ofWorker, mayLeadAct };
}
