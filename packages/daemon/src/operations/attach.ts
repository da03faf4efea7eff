import { TeamdError } from '@teamd/shared/errors';
import { attach } from '../teams/attaching.ts';
import { workerObstacle } from '../teams/obstacles.ts';
import { workerIn } from '../workers/lookup.ts';
import type { Handler } from './call.ts';
import { checkNotUnderWorker, teamOf } from './scope.ts';

export const attachWorker: Handler<
  'worker_attach',
  'clock' | 'host' | 'hosts' | 'paths' | 'processes' | 'settings' | 'supervisor' | 'repositories'
> = async (input, call) => {
  const { store, caller, cancelled, progress } = call;
  checkNotUnderWorker(call, 'attach to a worker');
  const team = teamOf(call, input.team);
  const worker = workerIn(store, team, input.name);
  const command = { pid: caller.pid, startTime: input.started };
  if (!call.processes.isRunning(command))
    throw new TeamdError('invalid', `Run \`teamd attach ${worker.name}\` instead.`);
  const launch = await attach(call, { team, worker, command, isUrgent: input.now === true, cancelled, progress });
  return { team: team.name, adapter: worker.adapter, launch };
};

export const detachWorker: Handler<'worker_detach', 'settings' | 'supervisor'> = async (input, call) => {
  const { store, caller, supervisor } = call;
  const before = workerIn(store, teamOf(call, input.team), input.name);
  const parting = before.attachment?.command.pid === caller.pid ? await supervisor.closeTerminal(before.id) : {};
  const worker = store.workers.require(before.id);
  return {
    is_new_conversation: parting.newConversation !== undefined,
    waiting: worker.pauses.length > 0 ? workerObstacle(call, worker) : undefined,
  };
};
