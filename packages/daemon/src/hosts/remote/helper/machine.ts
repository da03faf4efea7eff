// Turns what the daemon asks for into what it means on this machine.
import { existsSync, mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { TeamdError } from '@teamd/shared/errors';
import type { Environment } from '@teamd/shared/names';
import type { HomePaths } from '@teamd/shared/paths';
import { realPath } from '@teamd/shared/project';
import { canEdit } from '../../../adapters/role-tools.ts';
import { findProgram } from '../../../support/find-program.ts';
import type {
  Confinement,
  Host,
  ProgramCommand,
  RunId,
  ShellCommand,
  WorkerEvent,
  WorkerLaunch,
} from '../../contract.ts';

/** `worktrees/TEAM/NAME` and `repositories/TEAM/NAME`. */
const TOP_LEVELS = 3;

const folderGone = () => new TeamdError('not_found', 'The folder is no longer on the host.');

export class Machine {
  constructor(
    private readonly host: Host,
    private readonly paths: HomePaths,
    private readonly env: Environment,
    /** The machine is itself the sandbox. */
    private readonly isConfined: boolean,
  ) {}

  async startWorker(run: RunId, launch: WorkerLaunch, emit: (event: WorkerEvent) => void) {
    if (!this.#enter(launch.cwd)) return { outcome: 'folder_gone' } as const;
    // Nothing here could keep the shell of a role that may not edit from writing, so that one still asks.
    const isFree = this.isConfined && launch.access === 'edit' && canEdit(launch.tools);
    const origin = launch.origin && this.#here(launch.origin);
    const placed = this.#placed(launch);
    // The config's path to a CLI is one on the person's machine, and may be another here.
    const { command, args } = launch.program;
    const program = { command: findProgram(command, placed.env) ? command : basename(command), args };
    return this.host.startWorker(run, { ...placed, program, origin, ...(isFree && { access: 'full' }) }, emit);
  }

  async runShell({ run, command }: { run: RunId; command: ShellCommand }) {
    if (!this.#enter(command.cwd)) throw folderGone();
    return this.host.runShell(run, this.#placed(command));
  }

  async runProgram({ run, command }: { run: RunId; command: ProgramCommand }) {
    if (!this.#enter(command.cwd)) throw folderGone();
    return this.host.runProgram(run, { ...this.#placed(command), files: undefined });
  }

  async sandboxSupport({ env }: { env: Environment }) {
    return this.isConfined ? { separateNetworks: 1 } : this.host.sandboxSupport({ ...this.env, ...env });
  }

  #here(path: string): string {
    return realPath(join(this.paths.home, path));
  }

  /** git keeps no empty folder, so one below the top is made. */
  #enter(cwd: string): boolean {
    if (!existsSync(this.#here(cwd.split('/').slice(0, TOP_LEVELS).join('/')))) return false;
    mkdirSync(this.#here(cwd), { recursive: true });
    return true;
  }

  #placed<Given extends { cwd: string; env: Environment; sandbox?: Confinement }>(given: Given): Given {
    const sandbox = this.isConfined ? undefined : given.sandbox;
    return {
      ...given,
      cwd: this.#here(given.cwd),
      env: { ...this.env, ...given.env },
      sandbox: sandbox && {
        ...sandbox,
        folder: this.#here(sandbox.folder),
        reveal: sandbox.reveal.map((path) => this.#here(path)),
      },
    };
  }
}
