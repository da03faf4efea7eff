import { TeamdError } from '@teamd/shared/errors';
import type { Worker } from '../../store/workers.ts';
import { workerObstacle } from '../../teams/obstacles.ts';
import { interrupt, pauseOne, resumeAll, resumeOne, stopAll } from '../../teams/steering.ts';
import { workerIn } from '../../workers/lookup.ts';
import type { Call, Handler } from '../call.ts';
import { teamOf } from '../scope.ts';
import { mayBeResumed } from './member-state.ts';

function commitOk(call: Call, change: () => void) {
  return call.commit(() => {
    change();
    return { ok: true };
  });
}

export const interruptWorker: Handler<'worker_interrupt', 'supervisor'> = (input, call) => {
  const worker = workerIn(call.store, teamOf(call, input.team), input.name);
  if (!worker.inTurn) throw new TeamdError('conflict', `${worker.name} is not in a turn, so nothing was interrupted.`);
  return commitOk(call, () => interrupt(call, worker));
};

export const pauseWorker: Handler<'worker_pause'> = (input, call) => {
  const team = teamOf(call, input.team);
  return commitOk(call, () => pauseOne(call.store, team, workerIn(call.store, team, input.name)));
};

export const resumeWorker: Handler<'worker_resume', 'settings'> = (input, call) => {
  const team = teamOf(call, input.team);
  const worker = workerIn(call.store, team, input.name);
  if (!mayBeResumed(worker)) throw new TeamdError('conflict', `${workerObstacle(call, worker)}.`);
  return commitOk(call, () => resumeOne(call.store, team, worker));
};

export const stopTeam: Handler<'team_stop', 'supervisor'> = async (input, call) => {
  const team = teamOf(call, input.team);
  const running: Worker[] = [];
  const result = commitOk(call, () => running.push(...stopAll(call.store, team)));
  const [failure] = await call.supervisor.end(running);
  if (failure) throw new TeamdError('unavailable', `Not all of ${failure.member} ended. ${failure.reason}`);
  return result;
};

export const resumeTeam: Handler<'team_resume'> = (input, call) =>
  commitOk(call, () => resumeAll(call.store, teamOf(call, input.team)));
