import type { Environment } from '@teamd/shared/names';
import type { HomePaths } from '@teamd/shared/paths';
import { execa } from 'execa';
import type { Program } from '../../adapters/contract.ts';
import type { Clock } from '../../support/clock.ts';
import {
  type Host,
  newRunId,
  type ProgramCommand,
  type RunId,
  type ShellCommand,
  type Terminal,
  type WorkerEvent,
  type WorkerLaunch,
  type WorkerOrder,
} from '../contract.ts';
import { runProgram, runShell } from './commands.ts';
import { arePortsFree } from './ports.ts';
import { Printed } from './printed.ts';
import { endRecordedRuns, openRun, type Run } from './runs.ts';
import { LocalSandbox } from './sandbox/sandbox.ts';
import { closeTerminal } from './terminal.ts';
import { LocalWorker } from './worker.ts';

/** The machine that the daemon runs on. */
export class LocalHost implements Host {
  readonly #runs = new Map<RunId, Run>();
  readonly #workers = new Map<RunId, LocalWorker>();
  readonly #printed = new Map<RunId, Printed>();
  readonly #sandbox: LocalSandbox;

  constructor(
    private readonly paths: HomePaths,
    private readonly clock: Clock,
    /** The folder in which workers' relays find the socket. */
    private readonly relayHome = paths.home,
  ) {
    this.#sandbox = new LocalSandbox(paths);
  }

  async startWorker(id: RunId, launch: WorkerLaunch, emit: (event: WorkerEvent) => void) {
    const worker = new LocalWorker(this.#open(id), this.paths, this.clock, this.#sandbox, this.relayHome);
    this.#workers.set(id, worker);
    return worker.start(launch, emit);
  }

  tell(id: RunId, order: WorkerOrder): void {
    this.#workers.get(id)?.tell(order);
  }

  async caughtUp(id: RunId): Promise<void> {
    await this.#workers.get(id)?.caughtUp();
  }

  /** What an adapter has to ask its CLI first is a run of its own. */
  async prepareTerminal(id: RunId, launch: WorkerLaunch) {
    const asking = newRunId();
    const worker = new LocalWorker(this.#open(asking), this.paths, this.clock, this.#sandbox, this.relayHome);
    return worker.prepareTerminal(id, launch).finally(() => this.end(asking));
  }

  closeTerminal(terminal: Terminal) {
    return closeTerminal(this.paths, terminal, this.clock);
  }

  async runShell(id: RunId, command: ShellCommand) {
    const [run, printed] = [this.#open(id), new Printed()];
    this.#printed.set(id, printed);
    return runShell(run, command, this.clock, this.#sandbox, printed).finally(() => {
      this.#runs.delete(id);
      this.#printed.delete(id);
    });
  }

  async outputOf(id: RunId) {
    return this.#printed.get(id)?.soFar();
  }

  async runProgram(id: RunId, command: ProgramCommand) {
    return runProgram(this.#open(id), command).finally(() => this.#runs.delete(id));
  }

  sandboxSupport(env: Environment) {
    return this.#sandbox.support(env);
  }

  readonly arePortsFree = arePortsFree;

  /** The opener may become the browser, so nobody waits for it, and it outlives the daemon. */
  openForPerson({ command, args }: Program, env: Environment): void {
    execa(command, args, { env, extendEnv: false, stdio: 'ignore', detached: true, reject: false }).unref();
  }

  async end(id: RunId): Promise<void> {
    this.#workers.delete(id);
    await this.#runs.get(id)?.end();
    this.#runs.delete(id);
  }

  endSurvivors(): Promise<void> {
    return endRecordedRuns(this.paths, this.clock);
  }

  #open(id: RunId): Run {
    const run = openRun(this.paths, id, this.clock);
    this.#runs.set(id, run);
    return run;
  }
}
