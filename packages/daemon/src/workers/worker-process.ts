import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { TeamdError } from '@teamd/shared/errors';
import { type Environment, WORKER_TOKEN_VARIABLE } from '@teamd/shared/names';
import { realPath } from '@teamd/shared/project';
import {
  type Access,
  type Adapter,
  type Input,
  type Session,
  type SessionEvent,
  StartFailure,
  type Trust,
} from '../adapters/contract.ts';
import { redactor } from '../config/environments.ts';
import {
  type Confinement,
  type Exit,
  type Host,
  newRunId,
  type RunId,
  type SandboxSupport,
  type WorkerLaunch,
} from '../hosts/contract.ts';
import { HostLost } from '../hosts/remote/contract.ts';
import { modelText } from '../mail/wording.ts';
import type { Team } from '../store/teams.ts';
import type { Worker } from '../store/workers.ts';
import type { Workspace } from '../store/workspaces.ts';
import { findProgram } from '../support/find-program.ts';
import { environmentIn } from './environment.ts';
import { originOf, placeOf } from './folders.ts';
import { gatesOf } from './gates.ts';
import { chooseAdapter, configuredProgram } from './programs.ts';
import { accessOf, optionsOf, teamToolsOf } from './rights.ts';
import { allowedFor, confinementOf, hostOf, obstacleFor, variablesOn } from './sandbox.ts';
import type { Uses } from './services.ts';
import { describeExit, describeFailure, instructions, onHost } from './wording.ts';

export interface WorkerSession extends Session {
  /** Ends the running turn, and starts the next with this input. */
  preempt(input: Input): void;
}

export class FolderGone extends TeamdError {
  constructor(readonly workspace: Workspace | undefined) {
    super('unavailable', 'Its host has lost its workspace.');
  }
}

/** One life of a worker's CLI. */
export class WorkerProcess {
  readonly token = randomBytes(24).toString('hex');
  readonly adapter: Adapter;
  readonly access: Access;
  readonly teamTools: string[];
  readonly redact: (text: string) => string;
  /** Set once it takes input. */
  session: WorkerSession | undefined;
  readonly hostName: string | null;
  readonly #workspace: Workspace | undefined;
  /** Only for a process on this machine. */
  pid: number | undefined;
  readonly #allowed: Confinement['allowed'] | undefined;
  /** Both are known once it starts. */
  support: SandboxSupport = { separateNetworks: 1 };
  confinedTo: Confinement['kind'] | undefined;
  readonly #run = newRunId();
  #isEnded = false;
  readonly #host: Host;
  readonly #inherited: Environment;
  readonly #launch: WorkerLaunch;
  /** A host knows nothing of the trust that the person has given to their checkout. */
  readonly #findTrust: () => Promise<Trust | undefined> | undefined;

  /** Throws if it cannot be started at all. */
  constructor(
    services: Uses<'store' | 'settings' | 'host' | 'hosts' | 'paths'>,
    worker: Worker,
    team: Team,
    inherited: Environment,
  ) {
    const { store, settings } = services;
    const explicit = worker.env;
    const { cwd, workspace } = placeOf(store, worker);
    const passed = variablesOn(services, team, worker, inherited);
    const env = { ...(workspace ? environmentIn(workspace, passed) : passed), ...explicit };
    this.adapter = chooseAdapter(worker.adapter, settings.of(team));
    this.access = accessOf(services, worker, team);
    this.teamTools = teamToolsOf(this.access, team);
    const configured = configuredProgram(this.adapter, settings.of(team));
    // The CLI itself may be installed in the person's checkout, which a workspace's PATH leaves out.
    const found =
      workspace?.host === null && !findProgram(configured.command, env) && findProgram(configured.command, inherited);
    const program = { ...configured, command: found || configured.command };
    const hideOwn = redactor(inherited, { ...explicit, [WORKER_TOKEN_VARIABLE]: this.token });
    this.redact = (text) => store.redactorOf(team.id)(hideOwn(text));
    this.#allowed = allowedFor(services, team, { worker, access: this.access, adapter: this.adapter });
    this.hostName = worker.host;
    this.#workspace = workspace;
    this.#host = hostOf(services, worker);
    this.#inherited = passed;
    this.#findTrust = () =>
      worker.host === null ? undefined : this.adapter.trustIn?.(realPath(worker.cwd), inherited);
    this.#launch = {
      ...optionsOf(worker, this.access),
      adapter: this.adapter.name,
      program,
      cwd,
      origin: workspace && originOf(services.paths, workspace, cwd),
      env,
      teamId: team.id,
      token: this.token,
      teamTools: this.teamTools,
      conversation: worker.conversation ?? undefined,
      instructions: instructions(worker, team, workspace, gatesOf(services, team)),
      sandbox: this.#allowed && confinementOf(services.paths, worker, this.#allowed, { cwd, workspace }),
      leadMode: store.leads.get(team.leadId)?.permissionMode ?? undefined,
    };
  }

  /** Rejects with a `StartFailure`, a `TeamdError`, or an error that says how the process ended. */
  async start(onEvent: (event: SessionEvent) => void, onExit: (how: string | HostLost) => void): Promise<void> {
    const [sandbox, trust] = await Promise.all([this.#findSandbox(), this.#findTrust()]);
    if (this.#isEnded) throw new TeamdError('cancelled', 'The worker was stopped as it started.');
    this.confinedTo = sandbox?.kind;
    const start = await this.#host
      .startWorker(this.#run, { ...this.#launch, sandbox, trust }, (event) => {
        if (event.type === 'spawned') this.pid = this.hostName === null ? event.pid : undefined;
        else if (event.type === 'exited') onExit(this.#describeExit(event));
        else if (event.type === 'lost') onExit(event.error);
        else onEvent(event);
      })
      .catch((error: unknown) => {
        const isPlain = error instanceof TeamdError && !(error instanceof HostLost);
        throw isPlain ? new TeamdError(error.code, onHost(this.hostName) + error.message) : error;
      });
    if (start.outcome === 'refused') {
      const failure = { ...start.failure, detail: this.redact(start.failure.detail) };
      throw Object.assign(new StartFailure(failure), {
        message: modelText(describeFailure(this.adapter, failure, this.hostName)),
      });
    }
    if (start.outcome === 'folder_gone') throw new FolderGone(this.#workspace);
    if (start.outcome === 'exited') throw new Error(this.#describeExit(start));
    if (start.outcome === 'broken') throw new Error(this.redact(start.detail));
    this.session = {
      send: (input) => this.#host.tell(this.#run, { type: 'send', input }),
      interrupt: () => this.#host.tell(this.#run, { type: 'interrupt' }),
      preempt: (input) => this.#host.tell(this.#run, { type: 'preempt', input }),
      answer: (approval, decision) => this.#host.tell(this.#run, { type: 'answer', approval, decision }),
      restoreTools: () => this.#host.tell(this.#run, { type: 'restore_tools' }),
    };
  }

  /** In place of `start`, for the person's terminal. Resolves with the file that says what to run there. */
  async prepareTerminal(run: RunId): Promise<string> {
    return this.#host.prepareTerminal(run, { ...this.#launch, teamTools: [], sandbox: await this.#findSandbox() });
  }

  /** Rights are fixed when a process starts, so other rights take another process. */
  hasRightsOf(services: Uses<'store' | 'settings'>, worker: Worker, team: Team): boolean {
    const access = accessOf(services, worker, team);
    const allowed = allowedFor(services, team, { worker, access, adapter: this.adapter });
    return access === this.access && isDeepStrictEqual(allowed, this.#allowed);
  }

  caughtUp(): Promise<void> {
    return this.#host.caughtUp(this.#run);
  }

  end(): Promise<void> {
    this.#isEnded = true;
    return this.#host.end(this.#run);
  }

  async #findSandbox(): Promise<WorkerLaunch['sandbox']> {
    const support = this.access === 'edit' ? await this.#host.sandboxSupport(this.#inherited) : this.support;
    // The person's consent to gates without a sandbox is about this machine.
    if (this.hostName === null) this.support = support;
    return obstacleFor(this.adapter, support) ? undefined : this.#launch.sandbox;
  }

  #describeExit({ how, stderr }: Exit): string {
    return describeExit(how, this.redact(stderr));
  }
}
