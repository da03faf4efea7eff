// The person steps in. The lead is told with its next delivery, and cannot undo a pause.
import { TeamdError } from '@teamd/shared/errors';
import { postNotice } from '../../mail/post-office.ts';
import type { Store } from '../../store/store.ts';
import type { Team } from '../../store/teams.ts';
import { isHalted, type Worker } from '../../store/workers.ts';
import { leaveInterrupted } from '../../tasks/follow-up.ts';
import { recordProcessEnd, recordStop } from '../../workers/lifecycle.ts';
import type { Handler } from '../call.ts';
import { teamOf, workerIn } from '../scope.ts';
import { workerObstacle } from '../waiting.ts';

function tellLead(store: Store, team: Team, text: string): void {
  if (team.leadId !== null) postNotice(store, team.id, text, { wake: 'never' });
}

export function hold(store: Store, worker: Worker): void {
  if (worker.isHeld) return;
  store.workers.update(worker.id, { isHeld: 1 });
  store.events.about(worker, 'worker.paused', { why: 'user' });
}

function release(store: Store, worker: Worker): void {
  if (!worker.isHeld && !worker.pause) return;
  store.workers.update(worker.id, { isHeld: 0, pause: null, peerMessages: 0 });
  store.events.about(worker, 'worker.resumed', { why: 'user' });
}

function setStopped(store: Store, team: Team, isStopped: 0 | 1): void {
  if (team.isStopped === isStopped) return;
  store.teams.update(team.id, { isStopped });
  store.events.append(isStopped ? 'team.stopped' : 'team.resumed', { teamId: team.id });
}

export const interruptWorker: Handler<'worker_interrupt'> = (input, call) => {
  const { store, supervisor } = call;
  const team = teamOf(call, input.team);
  const worker = workerIn(call, team, input.name);
  if (!worker.inTurn) throw new TeamdError('conflict', `${worker.name} is not in a turn, so nothing was interrupted.`);
  const runner = supervisor.runner(worker.id);
  const user = store.members.fixed(team.id, 'user');
  const isEndedByItsCli = runner.live?.conversation.interrupt(user);
  return call.commit(() => {
    leaveInterrupted(store, worker);
    if (isEndedByItsCli) return { ok: true };
    recordStop(store, worker, {
      notice: `${worker.name} was interrupted by the user before it reported.`,
      causedBy: user.id,
    });
    store.afterCommit(() => runner.restart());
    return { ok: true };
  });
};

export const pauseWorker: Handler<'worker_pause'> = (input, call) => {
  const team = teamOf(call, input.team);
  const worker = workerIn(call, team, input.name);
  return call.commit(() => {
    if (!worker.isHeld)
      tellLead(call.store, team, `The user paused ${worker.name}. Its mail waits until they resume it.`);
    hold(call.store, worker);
    return { ok: true };
  });
};

export const resumeWorker: Handler<'worker_resume'> = (input, call) => {
  const { store } = call;
  const team = teamOf(call, input.team);
  const worker = workerIn(call, team, input.name);
  if (!worker.isHeld && isHalted(worker)) throw new TeamdError('conflict', `${workerObstacle(call, worker)}.`);
  return call.commit(() => {
    if (worker.isHeld) tellLead(store, team, `The user resumed ${worker.name}.`);
    release(store, worker);
    setStopped(store, team, 0);
    return { ok: true };
  });
};

export const stopTeam: Handler<'team_stop'> = async (input, call) => {
  const { store, supervisor } = call;
  const team = teamOf(call, input.team);
  const workers = store.workers.inTeam(team.id);
  const running = workers.filter(({ state }) => state === 'running');
  call.commit(() => {
    if (!team.isStopped) tellLead(store, team, 'The user stopped the team. All work waits until they resume it.');
    setStopped(store, team, 1);
    for (const worker of workers) hold(store, worker);
    for (const worker of running) recordProcessEnd(store, worker, 'the user stopped the team');
    return { ok: true };
  });
  const [failure] = await supervisor.end(running);
  if (failure) throw new TeamdError('unavailable', `Not all of ${failure.member} ended. ${failure.reason}`);
  return { ok: true };
};

export const resumeTeam: Handler<'team_resume'> = (input, call) => {
  const { store } = call;
  const team = teamOf(call, input.team);
  return call.commit(() => {
    if (team.isStopped) tellLead(store, team, 'The user resumed the team.');
    setStopped(store, team, 0);
    for (const worker of store.workers.inTeam(team.id)) release(store, worker);
    return { ok: true };
  });
};
