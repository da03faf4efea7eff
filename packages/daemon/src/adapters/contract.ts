// What the supervisor needs from a vendor's CLI. Nothing above this floor names a vendor.
import type { Environment } from '@teamd/shared/names';
import type { Policy } from '../sandbox/policy.ts';
import type { Clock } from '../support/clock.ts';

export interface Program {
  command: string;
  args: string[];
}

/** A process that speaks one JSON object per line. */
export interface AgentProcess {
  readonly pid: number | undefined;
  /** Resolves, after its last message, with how it ended. */
  readonly exited: Promise<string>;
  write(message: object): void;
  /** What `work` writes reaches the process in one piece. */
  writeTogether(work: () => void): void;
  onMessage(listener: (message: Record<string, unknown>) => void): void;
  /** All of stdout as it comes, also what is no message. Returns the way to stop listening. */
  onOutput(listener: (chunk: Buffer) => void): () => void;
  /** Resolves when the messages that it has printed so far have been passed on. */
  caughtUp(): Promise<void>;
  stderrTail(): string;
}

export type Access = 'read-only' | 'edit' | 'full';

/** What was asked of a worker. */
export interface WorkerOptions {
  /** `read-only` must be enforced by the vendor's tool list or sandbox, whatever the user's own rules allow. */
  access: Access;
  /** A role's list of tools, in Claude Code's names. It narrows the worker, and the team tools stay. */
  tools?: string[];
  model?: string;
  effort?: string;
}

/** What the person has told a CLI about a folder. */
export type Trust = 'trusted' | 'untrusted';

export interface SessionSpec extends WorkerOptions {
  /** The CLI, with `command` resolved to a path. */
  program: Program;
  cwd: string;
  /** The folder of the person's checkout that `cwd` is a copy of. */
  origin?: string;
  /** On a host, `origin` is a stand-in that its CLI has never seen. This is the person's answer for the real one. */
  trust?: Trust;
  /** The whole environment of the process, with the worker's mark and token. */
  env: Environment;
  /** Private to this process, and removed with it. For what must not go on a command line. */
  runFolder: string;
  /** Like `runFolder`, but it lasts as long as the team, and may not exist yet. */
  teamFolder: string;
  /** The conversation to resume. */
  conversation?: string;
  /** The worker's standing instructions, added to the vendor's own. */
  instructions: string;
  /** The permission mode of the lead's own CLI. */
  leadMode?: string;
  /** The MCP server with the team tools. It finds its token in the environment. */
  relay: Program;
  /** The part of `env` that the relay needs, for a CLI that does not pass its own on. Never for a command line. */
  relayEnv: Record<string, string>;
  /** The tools that the relay lists. They run unasked at every level of access. */
  teamTools: string[];
  /**
   * In a workspace it holds all commands and file tools, which then run unasked. In a shared folder it is for a command
   * that is allowed as `confined`.
   */
  sandbox?: Policy;
  /** The CLI is to run in the person's terminal, with no team tools and nobody but them to ask. */
  isInTerminal?: boolean;
  clock: Clock;
  /** Starts the process. The host watches its exit and ends it. */
  spawn(program: Program, env: Environment): AgentProcess;
}

export type FailureCause =
  | 'login'
  /** A plan's allowance, a quota or the credit is used up. */
  | 'usage_limit'
  /** The API is throttled, down or out of reach, and that passes. */
  | 'overloaded'
  | 'model'
  | 'context_full'
  | 'conversation_gone'
  /** The API calls the request invalid, as it does when the history holds something that it will not take. */
  | 'conversation_refused'
  | 'api'
  | 'other';

export interface Failure {
  cause: FailureCause;
  /** The vendor's own words. */
  detail: string;
  /** When a usage limit or a throttle ends, in epoch milliseconds. */
  resetsAt?: number;
  /** Another process, started a moment later, may not meet it. */
  isWorthRestart?: boolean;
  /** The CLI has dropped the turn's inputs from its conversation. */
  isInputLost?: boolean;
}

/** What the vendor says of a subscription while requests still succeed. */
export interface PlanNews {
  state: 'near_limit' | 'paid_extra';
  /** Which of the plan's limits, such as "five hour". */
  limit?: string;
  usedPercent?: number;
  resetsAt?: number;
}

export type TurnResult =
  { outcome: 'completed'; text: string } | { outcome: 'interrupted' } | ({ outcome: 'failed' } & Failure);

export interface Request {
  tool: string;
  /** `outside` is a command that would leave the sandbox. */
  kind: 'command' | 'outside' | 'host' | 'edit' | 'other';
  /** The exact shell command, the host's name, the path and diff, or the tool's whole input. */
  request: string;
}

export type SessionEvent =
  /** The conversation can be resumed under this id from now on. */
  | { type: 'conversation'; id: string }
  /** Precedes every other event of a turn. Also for a turn that a background command starts. */
  | { type: 'turn_started' }
  /** The model has been given this input. At the latest just before the end of the turn that took it. */
  | { type: 'received'; id: string }
  | { type: 'text'; text: string }
  /**
   * The model ended an answer with this text, which the turn's result will not hold: a stop hook, mail or a compaction
   * makes the turn go on, or it fails or is interrupted. Each is also a `text`.
   */
  | { type: 'final_text'; text: string }
  /** An edit has a `diff`, of lines that start with + and -, in its call or in its result. */
  | { type: 'tool_call'; id: string; name: string; input: string; purpose: 'message' | 'todo' | 'work'; diff?: string }
  | { type: 'tool_result'; id: string; text: string; isError: boolean; diff?: string }
  /** A tool has changed these files. Each path is absolute, or starts from `cwd`. */
  | { type: 'edited'; paths: string[] }
  /** The CLI waits for `answer`. */
  | ({ type: 'approval'; id: string } & Request)
  /** The CLI no longer waits for that answer. The end of the turn says the same of all. */
  | { type: 'approval_withdrawn'; id: string }
  /** What was used since the last such event. */
  | { type: 'usage'; tokens: number; usd?: number }
  /** How many tokens the conversation holds, and how many its model takes. */
  | { type: 'context'; used: number; size?: number }
  /** The login that its requests are billed to, in a few words with no secret. Once, as it starts, if that is known. */
  | { type: 'login'; paysWith: string }
  | ({ type: 'plan' } & PlanNews)
  /** The API is overloaded, and the CLI will try again by itself. */
  | { type: 'throttled' }
  /** Where a command's end starts a turn, it is counted until that turn has started. */
  | { type: 'background'; commands: number }
  /** A sign of life with nothing to record. */
  | { type: 'activity' }
  /** Exactly one for each `turn_started`, unless the process ends first. */
  | { type: 'turn_ended'; result: TurnResult };

export interface Input {
  /** A UUID. */
  id: string;
  text: string;
}

/** `confined`: a command in a shared folder is to run in the sandbox. */
export type Decision = { allow: true; confined?: boolean } | { allow: false; reason: string };

export interface Session {
  /** Starts a turn, or joins the running one at its next step. */
  send(input: Input): void;
  /** Ends the running turn. What is sent after this call starts a new one. */
  interrupt(): void;
  answer(approval: string, answer: Decision): void;
  /** Has the CLI start its relay again. */
  restoreTools(): void;
}

/** A session that could not start, for a cause that the adapter knows. */
export class StartFailure extends Error {
  constructor(readonly failure: Failure) {
    super(failure.detail);
  }
}

/** What it takes to ask a CLI about its login. The caller ends the process. */
export type LoginQuery = Pick<SessionSpec, 'program' | 'cwd' | 'env' | 'clock' | 'spawn'>;

export type TerminalSpec = SessionSpec & { conversation: string };

/** How a worker's conversation is opened in the vendor's interactive CLI. */
export interface TerminalUse {
  /** All the arguments and variables for `spec.program`. What it spawns to find them out is ended for it. */
  prepare(spec: TerminalSpec): Promise<{ args: string[]; env: Environment }>;
  /** From what the CLI left in its `runFolder`: a conversation that the person began there, and last spoke in. */
  newConversation?(runFolder: string): string | undefined;
}

export interface Adapter {
  name: string;
  /** The command that is looked up on PATH. */
  command: string;
  installHint: string;
  loginHint: string;
  /** Whether its `usage` events carry dollars. */
  reportsUsd: boolean;
  /** Whether a conversation can be resumed in another `cwd`, with its memory and with its tools acting there. */
  resumesElsewhere: boolean;
  /** It drops a prompt from its history that ends before a tool has run or the answer is complete. */
  forgetsUnanswered?: boolean;
  /**
   * How it holds its CLI to a `sandbox`: with the machine's programs, asking about each other host, or with the CLI's
   * own, which takes its hosts as it starts and confines all commands in a shared folder too.
   */
  confinement: 'none' | 'machine' | 'own';
  /** Absent if its conversations cannot be opened by the person. */
  terminal?: TerminalUse;
  /** What a `login` event would say, with no model call. Rejects with a `StartFailure` where no worker could work. */
  findLogin?(query: LoginQuery): Promise<string | undefined>;
  /** From the person's own settings, with no process. Absent if the CLI asks for no trust. */
  trustIn?(folder: string, env: Environment): Promise<Trust | undefined>;
  /** One short sentence for each of these options that the vendor cannot apply in full. */
  limitations(options: WorkerOptions): string[];
  /**
   * Resolves once the session takes input. Rejects with a `StartFailure`, or with another error if the process ended
   * or did not answer in time.
   */
  start(spec: SessionSpec, emit: (event: SessionEvent) => void): Promise<Session>;
}
