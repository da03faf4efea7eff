import type { HomePaths } from '@teamd/shared/paths';
import { adapterNamed } from '../../../packages/daemon/src/adapters/registry.ts';
import type {
  Host,
  ProgramCommand,
  RunId,
  SandboxSupport,
  ShellCommand,
  ShellResult,
  WorkerEvent,
  WorkerLaunch,
  WorkerStart,
} from '../../../packages/daemon/src/hosts/contract.ts';
import { LocalHost } from '../../../packages/daemon/src/hosts/local/host.ts';
import { locateCli } from '../../../packages/daemon/src/hosts/locate-cli.ts';
import { systemClock } from '../../../packages/daemon/src/support/clock.ts';
import type { Activity } from './activity.ts';
import type { Switchboard } from './client.ts';
import type { FakeProcesses } from './fake-processes.ts';
import { ScriptedWorker } from './scripted-worker.ts';
import type { Stage } from './stage.ts';
import { errorOverWire, never, overWire } from './wire.ts';
import { WorkerRun } from './worker-run.ts';

type Verdict = { passed: boolean; output?: string };

/** Stands in for a shell command. `ended` aborts if teamd ends the command first. */
export type ShellScript = (command: ShellCommand, ended: AbortSignal) => Verdict | Promise<Verdict>;

interface Parts {
  paths: HomePaths;
  activity: Activity;
  stage: Stage;
  processes: FakeProcesses;
  switchboard: Switchboard;
  isByHand(worker: string): boolean;
}

const untilAborted = (signal: AbortSignal) =>
  new Promise<void>((resolve) => signal.addEventListener('abort', () => resolve()));

/** Runs workers in this process, and git and unscripted commands on the machine. Its runs outlive a daemon. */
export class ScriptedHost {
  /** The workers' runs that have not been ended. */
  readonly workers = new Map<RunId, WorkerRun>();
  /** The CLIs that are open in the person's terminals. A test may begin a conversation in one. */
  readonly terminals = new Map<RunId, { launch: WorkerLaunch; newConversation?: string }>();
  /** Called when a real program has ended, before the core hears of it. */
  afterProgram: (command: ProgramCommand) => void = () => {};
  /** The rules are tested on any machine, so a command is given its sandbox and runs without it. */
  sandbox: SandboxSupport = { separateNetworks: 1 };
  readonly #shells = new Map<RunId, AbortController>();

  constructor(
    private readonly parts: Parts,
    /** By the command's wording. */
    readonly shellScripts = new Map<string, ShellScript>(),
  ) {}

  /** The host of one daemon. Everything passes through JSON, and nothing passes once that daemon is gone. */
  hostFor(isGone: AbortSignal): Host {
    const local = new LocalHost(this.parts.paths, systemClock);
    const { activity } = this.parts;
    const answered = async <Result>(work: () => Promise<Result>): Promise<Result> => {
      if (isGone.aborted) return never;
      try {
        const result = await work();
        return isGone.aborted ? never : overWire(result);
      } catch (error) {
        if (isGone.aborted) return never;
        throw errorOverWire(error);
      }
    };
    return {
      startWorker: (run, launch, emit) =>
        answered(() => this.#startWorker(run, overWire(launch), (event) => isGone.aborted || emit(overWire(event)))),
      tell: (run, order) => {
        const sent = overWire(order);
        if (!isGone.aborted) queueMicrotask(() => this.workers.get(run)?.obey(sent));
      },
      caughtUp: () => answered(async () => {}),
      prepareTerminal: (run, launch) =>
        answered(async () => {
          this.terminals.set(run, { launch: overWire(launch) });
          return `launch of ${run}`;
        }),
      closeTerminal: ({ run }) =>
        answered(async () => {
          const { newConversation } = this.terminals.get(run) ?? {};
          this.terminals.delete(run);
          return { newConversation };
        }),
      runShell: (run, command) =>
        answered(() => {
          const script = this.shellScripts.get(command.script);
          const sent = overWire(command);
          return script
            ? this.#runScript(run, script, sent)
            : activity.track(local.runShell(run, { ...sent, sandbox: undefined }));
        }),
      outputOf: (run) => answered(() => local.outputOf(run)),
      runProgram: (run, command) =>
        answered(() =>
          activity.track(local.runProgram(run, overWire(command)).finally(() => this.afterProgram(command))),
        ),
      sandboxSupport: () => answered(async () => this.sandbox),
      arePortsFree: (first, count) => answered(() => activity.track(local.arePortsFree(first, count))),
      openForPerson() {},
      end: (run) => answered(async () => (this.#end(run) ? undefined : activity.track(local.end(run)))),
      endSurvivors: () =>
        answered(() => {
          this.endAll();
          return activity.track(local.endSurvivors());
        }),
    };
  }

  endAll(): void {
    for (const run of [...this.workers.keys(), ...this.#shells.keys()]) this.#end(run);
  }

  #end(run: RunId): boolean {
    const worker = this.workers.get(run);
    const shell = this.#shells.get(run);
    this.workers.delete(run);
    // A process does not end within the call that asks for it.
    if (worker) queueMicrotask(() => worker.exit('signal SIGTERM'));
    if (worker) queueMicrotask(() => worker.end());
    shell?.abort();
    return Boolean(worker ?? shell);
  }

  async #startWorker(id: RunId, launch: WorkerLaunch, emit: (event: WorkerEvent) => void): Promise<WorkerStart> {
    const { stage, switchboard, processes, isByHand } = this.parts;
    const adapter = adapterNamed(launch.adapter, [launch.adapter]);
    if (adapter) locateCli(adapter, launch.program, launch.env);
    let isReady = false;
    const run = new WorkerRun(
      launch,
      (event) => (isReady || event.type !== 'exited') && emit(event),
      switchboard,
      processes,
    );
    this.workers.set(id, run);
    stage.record(run, 'start', { ...launch, conversation: run.conversation, resumed: Boolean(launch.conversation) });
    await undefined;
    run.emit({ type: 'spawned', pid: run.pid });
    const killed: WorkerStart = { outcome: 'exited', how: 'signal SIGTERM', stderr: '' };
    if (run.ended.aborted) return killed;
    const start: WorkerStart = isByHand(run.name)
      ? { outcome: 'ready' }
      : await Promise.race([new ScriptedWorker(run, stage).start(), untilAborted(run.ended).then(() => killed)]);
    isReady = start.outcome === 'ready';
    if (isReady) run.connect();
    return start;
  }

  async #runScript(run: RunId, script: ShellScript, command: ShellCommand): Promise<ShellResult> {
    const life = new AbortController();
    this.#shells.set(run, life);
    try {
      const ended = untilAborted(life.signal);
      const verdict = await Promise.race([script(command, life.signal), ended]);
      if (!verdict) return { ending: 'signal SIGTERM', passed: false, output: '' };
      return { ending: `status ${verdict.passed ? 0 : 1}`, passed: verdict.passed, output: verdict.output ?? '' };
    } finally {
      this.#shells.delete(run);
    }
  }
}
