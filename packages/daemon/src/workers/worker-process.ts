import { randomBytes } from 'node:crypto';
import { checkStillInstalled, ownProgram } from '@teamd/shared/client/daemon-program';
import { messageOf, TeamdError } from '@teamd/shared/errors';
import { bundlePath, nodePath } from '@teamd/shared/installation';
import { type Environment, WORKER_MARK_VARIABLE, WORKER_TOKEN_VARIABLE } from '@teamd/shared/names';
import {
  type Access,
  type Adapter,
  type Session,
  type SessionEvent,
  type SessionSpec,
  StartFailure,
} from '../adapters/contract.ts';
import { redactor } from '../config/environments.ts';
import type { AgentProcess } from '../hosts/local/agent-process.ts';
import { openRun, type Run } from '../hosts/local/runs.ts';
import type { Team } from '../store/teams.ts';
import type { Worker } from '../store/workers.ts';
import type { SupervisorContext } from './context.ts';
import { folderOf } from './folders.ts';
import { chooseAdapter, locateProgram } from './programs.ts';
import { accessOf, optionsOf, teamToolsOf } from './rights.ts';
import { describeExit, describeFailure, instructions } from './wording.ts';

export function teammatesOf({ store }: SupervisorContext, worker: Worker): string[] {
  const others = store.workers.roster(worker.teamId).filter(({ id }) => id !== worker.id);
  const running = others.filter(({ state }) => state === 'running' || state === 'starting');
  return [...running, ...store.joined.inTeam(worker.teamId)].map(({ name }) => name);
}

/** One life of a worker's CLI. This is the one place where a worker is launched. */
export class WorkerProcess {
  readonly token = randomBytes(24).toString('hex');
  readonly adapter: Adapter;
  readonly access: Access;
  readonly teamTools: string[];
  readonly redact: (text: string) => string;
  /** The teammates that its model has been told of. */
  teammates: string[];
  /** Set once it takes input. */
  session: Session | undefined;
  readonly #run: Run;
  readonly #spec: SessionSpec;
  #agent: AgentProcess | undefined;

  /** Throws if it cannot be started at all. */
  constructor(context: SupervisorContext, worker: Worker, team: Team, inherited: Environment) {
    checkStillInstalled(ownProgram());
    const { store, settings, paths } = context;
    const explicit = JSON.parse(worker.env) as Environment;
    const env = { ...inherited, ...explicit };
    this.adapter = chooseAdapter(worker.adapter, settings.of(team));
    this.access = accessOf(context, worker, team);
    this.teamTools = teamToolsOf(this.access, team);
    const program = locateProgram(this.adapter, settings.of(team), env);
    const cwd = folderOf(store, team, worker);
    this.redact = redactor(inherited, { ...explicit, [WORKER_TOKEN_VARIABLE]: this.token });
    this.teammates = teammatesOf(context, worker);
    this.#run = openRun(paths);
    const relayEnv = { [WORKER_MARK_VARIABLE]: this.#run.mark, [WORKER_TOKEN_VARIABLE]: this.token };
    this.#spec = {
      ...optionsOf(worker, this.access),
      relayEnv,
      teamTools: this.teamTools,
      program,
      cwd,
      env: { ...env, PWD: cwd, ...relayEnv },
      runFolder: this.#run.folder,
      conversation: worker.conversation ?? undefined,
      instructions: instructions(worker, team, this.teammates, store.worktrees.ofWorker(worker.id)),
      leadMode: store.leads.get(team.leadId ?? 0)?.permissionMode ?? undefined,
      relay: {
        command: nodePath(),
        args: [bundlePath('relay'), '--home', paths.home, `--tools=${this.teamTools}`],
      },
      spawn: (launched, launchedEnv) => {
        this.#agent = this.#run.spawn({ ...launched, cwd, env: launchedEnv });
        return this.#agent;
      },
    };
  }

  get pid(): number | undefined {
    return this.#agent?.pid;
  }

  /** Rejects with a `StartFailure`, a `TeamdError`, or an error that says how the process ended. */
  async start(onEvent: (event: SessionEvent) => void, onExit: (how: string) => void): Promise<void> {
    try {
      this.session = await this.adapter.start(this.#spec, onEvent);
    } catch (error) {
      if (error instanceof TeamdError) throw error;
      if (error instanceof StartFailure) {
        const failure = { ...error.failure, detail: this.redact(error.failure.detail) };
        throw Object.assign(new StartFailure(failure), { message: describeFailure(this.adapter, failure) });
      }
      const how = await Promise.race([this.#agent?.exited, new Promise<void>((resolve) => setTimeout(resolve, 50))]);
      throw new Error(how ? this.#describeExit(how) : this.redact(messageOf(error)));
    }
    void this.#agent?.exited.then((how) => onExit(this.#describeExit(how)));
  }

  async caughtUp(): Promise<void> {
    await this.#agent?.caughtUp();
  }

  end(): Promise<void> {
    return this.#run.end();
  }

  #describeExit(how: string): string {
    return describeExit(how, this.redact(this.#agent?.stderrTail() ?? ''));
  }
}
