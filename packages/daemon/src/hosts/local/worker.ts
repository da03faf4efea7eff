import { join } from 'node:path';
import { checkStillInstalled } from '@teamd/shared/client/daemon-program';
import { messageOf, TeamdError } from '@teamd/shared/errors';
import { bundlePath, nodePath } from '@teamd/shared/installation';
import { WORKER_MARK_VARIABLE, WORKER_TOKEN_VARIABLE } from '@teamd/shared/names';
import type { HomePaths } from '@teamd/shared/paths';
import { realPath } from '@teamd/shared/project';
import {
  type AgentProcess,
  type Input,
  type Session,
  type SessionSpec,
  StartFailure,
} from '../../adapters/contract.ts';
import { adapterNamed } from '../../adapters/registry.ts';
import { leakingInstructions } from '../../sandbox/policy.ts';
import { type Clock, sleep } from '../../support/clock.ts';
import type { Exit, RunId, WorkerEvent, WorkerLaunch, WorkerOrder, WorkerStart } from '../contract.ts';
import { locateCli } from '../locate-cli.ts';
import type { Run } from './runs.ts';
import type { LocalSandbox } from './sandbox/sandbox.ts';
import { folderOf, writeLaunch } from './terminal.ts';

/** An adapter can notice that its process has gone just before the exit is reported. */
const EXIT_WAIT_MS = 50;

/** An adapter's session on this machine. This is the one place where a worker is launched. */
export class LocalWorker {
  #agent: AgentProcess | undefined;
  #session: Session | undefined;

  constructor(
    private readonly run: Run,
    private readonly paths: HomePaths,
    private readonly clock: Clock,
    private readonly sandbox: LocalSandbox,
    private readonly relayHome: string,
  ) {}

  async #specOf(launch: WorkerLaunch, emit: (event: WorkerEvent) => void) {
    checkStillInstalled({ node: nodePath(), bundle: bundlePath('relay') });
    const { adapter: name, token, teamId, sandbox, ...options } = launch;
    const { cwd, env, teamTools } = launch;
    const adapter = adapterNamed(name, [name]);
    if (!adapter) throw new TeamdError('invalid', `There is no adapter "${name}".`);
    const policy =
      sandbox &&
      (await this.sandbox.policy(sandbox, { cwd, env, temp: join(this.paths.scratch, teamId, sandbox.name) }));
    const link = policy && leakingInstructions(policy, realPath(cwd));
    if (link) throw new TeamdError('config', `${link} is a link to a file that the sandbox hides. Remove the link.`);
    const relayEnv = { [WORKER_MARK_VARIABLE]: this.run.mark, [WORKER_TOKEN_VARIABLE]: token };
    const spec: SessionSpec = {
      ...options,
      sandbox: policy,
      program: locateCli(adapter, launch.program, env),
      env: { ...env, PWD: cwd, ...relayEnv },
      runFolder: this.run.folder,
      teamFolder: join(this.paths.scratch, teamId),
      relay: { command: nodePath(), args: [bundlePath('relay'), '--home', this.relayHome, `--tools=${teamTools}`] },
      relayEnv,
      clock: this.clock,
      spawn: (program, programEnv) => {
        this.#agent = this.run.spawn({ ...program, cwd, env: programEnv, teamId });
        if (this.#agent.pid !== undefined) emit({ type: 'spawned', pid: this.#agent.pid });
        return this.#agent;
      },
    };
    return { adapter, spec };
  }

  async prepareTerminal(run: RunId, launch: WorkerLaunch): Promise<string> {
    const { adapter, spec } = await this.#specOf(launch, () => {});
    const { conversation } = launch;
    if (!adapter.terminal || !conversation) throw new Error(`${adapter.name} has nothing to open in a terminal.`);
    const { [WORKER_TOKEN_VARIABLE]: _, ...env } = spec.env;
    // With a worker's mark, teamd's hooks and relay do not take it for a lead. With no token, it is no worker either.
    const relayEnv = { [WORKER_MARK_VARIABLE]: run };
    return writeLaunch(adapter.terminal, {
      ...spec,
      conversation,
      isInTerminal: true,
      env: { ...env, ...relayEnv },
      relayEnv,
      runFolder: folderOf(this.paths, { run, teamId: launch.teamId, adapter: adapter.name }),
    });
  }

  async start(launch: WorkerLaunch, emit: (event: WorkerEvent) => void): Promise<WorkerStart> {
    const { adapter, spec } = await this.#specOf(launch, emit);
    try {
      this.#session = await adapter.start(spec, emit);
    } catch (error) {
      if (error instanceof TeamdError) throw error;
      if (error instanceof StartFailure) return { outcome: 'refused', failure: error.failure };
      const how = await Promise.race([this.#agent?.exited, sleep(this.clock, EXIT_WAIT_MS)]);
      return how ? { outcome: 'exited', ...this.#exit(how) } : { outcome: 'broken', detail: messageOf(error) };
    }
    void this.#agent?.exited.then((how) => emit({ type: 'exited', ...this.#exit(how) }));
    return { outcome: 'ready' };
  }

  tell(order: WorkerOrder): void {
    if (order.type === 'send') this.#session?.send(order.input);
    else if (order.type === 'interrupt') this.#session?.interrupt();
    else if (order.type === 'preempt') this.#preempt(order.input);
    else if (order.type === 'answer') this.#session?.answer(order.approval, order.decision);
    else this.#session?.restoreTools();
  }

  async caughtUp(): Promise<void> {
    await this.#agent?.caughtUp();
  }

  #preempt(input: Input): void {
    this.#agent?.writeTogether(() => {
      this.#session?.interrupt();
      this.#session?.send(input);
    });
  }

  #exit(how: string): Exit {
    return { how, stderr: this.#agent?.stderrTail() ?? '' };
  }
}
