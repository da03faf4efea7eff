// A host is somewhere to run a program. Every argument, event and result here is plain JSON, and a run is known by
// its id alone, so that the calls could cross a wire. A rejection is a `TeamdError`, which has a code and a message.
import { randomBytes } from 'node:crypto';
import type { Environment } from '@teamd/shared/names';
import type { Decision, Failure, Input, Program, SessionEvent, Trust, WorkerOptions } from '../adapters/contract.ts';
import type { SandboxSettings } from '../config/schema.ts';
import type { Denial } from '../sandbox/denials.ts';
import type { HostLost } from './remote/contract.ts';

/** Names one life of a worker's process, or one command, with all that it starts. */
export type RunId = string;

export const newRunId = (): RunId => randomBytes(12).toString('hex');

/** What the sandbox is to allow. The host adds what depends on its machine. */
export interface Confinement {
  teamId: string;
  /** A worker's own clone, a clone in which set-up or a gate runs, or the person's folder. */
  kind: 'workspace' | 'check' | 'shared';
  folder: string;
  isWritable: boolean;
  /** teamd's own folders that it must read. */
  reveal: string[];
  /** What the config names. */
  allowed: Required<Omit<SandboxSettings, 'enabled'>>;
}

export type SandboxSupport =
  | { obstacle: { detail: string; fix: string } }
  /** `separateNetworks`: how many commands are worth running at once, each with ports of its own. */
  | { obstacle?: undefined; separateNetworks: number };

export interface WorkerLaunch extends WorkerOptions {
  teamId: string;
  adapter: string;
  /** Looked up on the PATH of `env`. */
  program: Program;
  cwd: string;
  origin?: string;
  trust?: Trust;
  env: Environment;
  /** What its relay says to be known as this worker. */
  token: string;
  conversation?: string;
  instructions: string;
  leadMode?: string;
  teamTools: string[];
  /** `name` is that of its temporary folder, which outlasts the process. */
  sandbox?: Confinement & { name: string };
}

/** A worker's CLI in the person's terminal. */
export interface Terminal {
  run: RunId;
  teamId: string;
  adapter: string;
}

export interface Parting {
  /** One that the person began there, and last spoke in. */
  newConversation?: string;
}

export interface Exit {
  /** "status 1", "signal SIGKILL", or why it never ran. */
  how: string;
  stderr: string;
}

export type WorkerEvent =
  | SessionEvent
  | { type: 'spawned'; pid: number }
  /** The last event of a worker that had become ready. */
  | ({ type: 'exited' } & Exit)
  /** In its place, when the link to the worker's host has ended. */
  | { type: 'lost'; error: HostLost };

export type WorkerStart =
  | { outcome: 'ready' }
  | { outcome: 'refused'; failure: Failure }
  | ({ outcome: 'exited' } & Exit)
  /** It runs, and does not speak as its adapter expects. */
  | { outcome: 'broken'; detail: string }
  /** Its host no longer has its workspace. */
  | { outcome: 'folder_gone' };

export type WorkerOrder =
  | { type: 'send'; input: Input }
  | { type: 'interrupt' }
  /** Both at once. In a gap between them, older input that waits would start the next turn alone. */
  | { type: 'preempt'; input: Input }
  | { type: 'answer'; approval: string; decision: Decision }
  | { type: 'restore_tools' };

export interface ShellCommand {
  /** The person's own words, from a config file. Nothing is ever put into it. */
  script: string;
  cwd: string;
  env: Environment;
  input: string;
  sandbox?: Confinement;
}

export interface ShellResult {
  ending: string;
  passed: boolean;
  /** The start and the end of stdout and stderr together. */
  output: string;
  /** What the sandbox denied to a command that failed. */
  denials?: Denial[];
}

export interface ProgramCommand extends Program {
  cwd: string;
  env: Environment;
  input?: string;
  /** For bytes that are no text: the files that stand in for its stdin and stdout. */
  files?: { input?: string; output?: string };
  /** It is ended once it has printed this much, and that counts as success. */
  enoughBytes?: number;
}

export interface ProgramResult {
  /** Absent if a signal ended it, or if its input or output failed. */
  status?: number;
  stdout: string;
  stderr: string;
  /** It was ended once it had printed `enoughBytes`. */
  isCut?: true;
}

export interface Host {
  /** Resolves once the worker takes input, or cannot. In either case the caller ends the run. */
  startWorker(run: RunId, launch: WorkerLaunch, emit: (event: WorkerEvent) => void): Promise<WorkerStart>;
  tell(run: RunId, order: WorkerOrder): void;
  /** Resolves when all that the worker has printed so far has been emitted. */
  caughtUp(run: RunId): Promise<void>;
  /** Resolves with the path of a `TerminalLaunch`. Whoever reads that starts the run, which outlasts a daemon. */
  prepareTerminal(run: RunId, launch: WorkerLaunch): Promise<string>;
  /** Resolves when nothing of it is left. */
  closeTerminal(terminal: Terminal): Promise<Parting>;
  /** Resolves when the command and all that it started have ended. */
  runShell(run: RunId, command: ShellCommand): Promise<ShellResult>;
  /** What a shell command has printed so far, if it is running. */
  outputOf(run: RunId): Promise<string | undefined>;
  /** Runs a program with no shell and no terminal. */
  runProgram(run: RunId, command: ProgramCommand): Promise<ProgramResult>;
  /** Nothing may be given a `sandbox` where this names an obstacle. */
  sandboxSupport(env: Environment): Promise<SandboxSupport>;
  /** Whether nothing listens on any of these ports. */
  arePortsFree(first: number, count: number): Promise<boolean>;
  /** Starts a program that is the person's to end, such as their browser. */
  openForPerson(program: Program, env: Environment): void;
  /** Resolves when nothing of the run is left. Rejects with what will not end. */
  end(run: RunId): Promise<void>;
  /** Ends the runs that an earlier daemon left. Called once, before anything is started. */
  endSurvivors(): Promise<void>;
}

/** Runs a command under a new id, and ends it if `signal` aborts. */
export async function runUntil<Result>(
  host: Host,
  signal: AbortSignal | undefined,
  start: (run: RunId) => Promise<Result>,
): Promise<Result> {
  signal?.throwIfAborted();
  const run = newRunId();
  const end = () => void host.end(run).catch(() => {});
  signal?.addEventListener('abort', end);
  try {
    return await start(run);
  } finally {
    signal?.removeEventListener('abort', end);
  }
}
