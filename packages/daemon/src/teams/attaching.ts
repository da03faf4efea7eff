// Hands a worker's conversation to the person's terminal, once its own process and teamd's work in its folder are over.
import { TeamdError } from '@teamd/shared/errors';
import type { ProcessIdentity } from '@teamd/shared/process-identity';
import { newRunId } from '../hosts/contract.ts';
import type { Store } from '../store/store.ts';
import type { Team } from '../store/teams.ts';
import type { Worker } from '../store/workers.ts';
import { sleep } from '../support/clock.ts';
import { placeOf } from '../workers/folders.ts';
import { recordProcessEnd } from '../workers/lifecycle.ts';
import { chooseAdapter } from '../workers/programs.ts';
import { moveWorker, pauseWorker } from '../workers/transitions.ts';
import { awaitsFolder, isFolderInWork } from '../workers/wait.ts';
import { WorkerProcess } from '../workers/worker-process.ts';
import type { Uses } from './services.ts';

type Services = Uses<
  'store' | 'clock' | 'host' | 'hosts' | 'paths' | 'processes' | 'settings' | 'supervisor' | 'repositories'
>;

const LOOK_MS = 50;

export interface Visit {
  team: Team;
  worker: Worker;
  command: ProcessIdentity;
  /** Its running step is not waited for. */
  isUrgent: boolean;
  cancelled: AbortSignal;
  progress(text: string): void;
}

export function checkNotAttached({ name, attachment }: Worker): void {
  if (!attachment) return;
  throw new TeamdError(
    'conflict',
    `The user has ${name} open with \`teamd attach\` (pid ${attachment.command.pid}). Try again once they have quit that.`,
  );
}

function checkCanOpen({ settings }: Services, team: Team, worker: Worker): void {
  const { name, state } = worker;
  const adapter = chooseAdapter(worker.adapter, settings.of(team));
  const refuse = (why: string) => new TeamdError('conflict', why);
  const fix = `Write to it with \`teamd say "@${name} ..."\`, or in \`teamd top\`.`;
  if (worker.host !== null) {
    const why = `${name} runs on ${worker.host}, with its conversation and files, and teamd opens a terminal only on this machine.`;
    throw new TeamdError('invalid', `${why} ${fix}`);
  }
  if (!adapter.terminal) {
    throw new TeamdError('invalid', `teamd cannot open a conversation of ${adapter.name} in a terminal. ${fix}`);
  }
  if (state === 'starting') throw refuse(`${name} is starting. Try again in a moment.`);
  if (state !== 'running') throw refuse(`${name} is ${state}. worker_add with on_existing "reuse" brings it back.`);
  if (worker.isLeaving) throw refuse(`${name} is leaving the team. Add it again with on_existing "reuse" first.`);
  if (worker.conversation === null)
    throw refuse(`${name} has no conversation yet. It has one once its model has answered a message or a task.`);
  if (!settings.environment(team.id))
    throw refuse(
      "The team's environment is never stored, and is not known now. Resume its lead, or run `teamd start`.",
    );
}

function hold(store: Store, { worker, command, isUrgent }: Visit): void {
  // A call is repeated if the daemon ends during it.
  if (worker.attachment?.command.pid === command.pid) return;
  checkNotAttached(worker);
  if (isUrgent) recordProcessEnd(store, worker, 'the user attached to it');
  const attachment = { run: newRunId(), command, isOpen: false };
  moveWorker(store, worker.id, 'attach', { attachment, stops: worker.stops + Number(isUrgent) });
  pauseWorker(store, worker.id, 'attached');
}

function obstacleTo({ store, supervisor }: Services, worker: Worker): string | undefined {
  if (supervisor.runner(worker.id).live)
    return worker.inTurn ? `Waiting for ${worker.name} to end its present step. --now does not wait.` : '';
  const isInWork = (worker.inTurn ? isFolderInWork : awaitsFolder)(store, worker);
  return isInWork ? `Waiting for the folder of ${worker.name} to be made ready.` : undefined;
}

async function open(services: Services, { team, worker: { id }, cancelled, progress }: Visit) {
  const { store, clock, supervisor, repositories, settings } = services;
  const latest = () => store.workers.require(id);
  const tryToOpen = async () => {
    const worker = latest();
    checkCanOpen(services, team, worker);
    if (!worker.attachment) throw new TeamdError('cancelled', 'The command has ended.');
    const attachment = { ...worker.attachment, isOpen: true };
    if (obstacleTo(services, worker) !== undefined) return undefined;
    return { attachment, worker: store.transaction(() => moveWorker(store, id, 'attach', { attachment })) };
  };
  for (let said = ''; ; await sleep(clock, LOOK_MS)) {
    cancelled.throwIfAborted();
    const obstacle = latest().state === 'running' ? obstacleTo(services, latest()) : undefined;
    if (obstacle && obstacle !== said) progress(obstacle);
    said = obstacle || said;
    if (obstacle !== undefined) continue;
    await supervisor.runner(id).predecessorEnded;
    const { workspace } = placeOf(store, latest());
    const home = repositories.find(team.id);
    // Behind whatever is changing its files just now.
    const opened = await (workspace && home ? home.inFolder(workspace.path, tryToOpen) : tryToOpen());
    if (!opened) continue;
    const process = new WorkerProcess(services, opened.worker, team, settings.environment(team.id) ?? {});
    return process.prepareTerminal(opened.attachment.run);
  }
}

/** Resolves with the file that says what to start. If it rejects, the worker goes on as before. */
export async function attach(services: Services, visit: Visit): Promise<string> {
  const { store, supervisor, processes } = services;
  const { id } = visit.worker;
  const { attachment } = visit.worker;
  // A command that was killed a moment ago must not keep the next one out.
  if (attachment && !processes.isRunning(attachment.command)) await supervisor.closeTerminal(id);
  const worker = store.workers.require(id);
  checkCanOpen(services, visit.team, worker);
  store.transaction(() => hold(store, { ...visit, worker }));
  try {
    await store.synced();
    return await open(services, visit);
  } catch (error) {
    const held = store.workers.get(id)?.attachment;
    // A daemon that is stopping cancels the call too, and the command repeats it.
    if (held?.command.pid === visit.command.pid && !visit.cancelled.aborted) {
      store.transaction(() => moveWorker(store, id, 'attach', { attachment: { ...held, isOpen: false } }));
      await supervisor.closeTerminal(id);
    }
    throw error;
  }
}
