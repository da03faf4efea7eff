// What sets one ACP agent apart from the others.
import type { Adapter, Failure, LoginQuery, SessionSpec, TerminalSpec } from '../contract.ts';
import type { Call } from './calls.ts';
import type { Choice } from './choices.ts';

/** What a profile learns of a turn by other ways than the protocol's. */
export interface Observer {
  used(tokens: number, usd: number): void;
  /** The API refused a request with this HTTP status. */
  refused(status: number): void;
  /** This message sums up the agent's context, and is no word of the worker's. */
  summarising(messageId: string): void;
  /** The agent will repeat a failed request at this time, in epoch milliseconds. */
  retrying(detail: string, at: number): void;
}

/** A second connection to a running agent. It counts the tokens itself. */
export interface SideChannel {
  restoreTools(): void;
  /** A second way to answer the request that this call waits on, for an agent that may lose the first. */
  findRequest(sessionId: string, toolCallId: string): Promise<((isAllowed: boolean) => void) | undefined>;
}

/** One start of an agent. */
export interface Launch {
  /** They follow those of the user's config. */
  args: string[];
  env: SessionSpec['env'];
  /** Readies the conversation to load once the agent runs, and gives its id. Also in place of asking for a new one. */
  conversation?(): string;
  /** The mode to select once the session is open. */
  mode?: string;
  /** The model to select once the session is open, given the agent's list. */
  chooseModel?(choice: Choice | undefined): string | undefined;
  /** Whether the agent has the instructions from its launch. Otherwise they go with a prompt. */
  hasInstructions?: boolean;
  openSideChannel?(conversation: string, observer: Observer): Promise<SideChannel>;
  /** For an agent that is made to ask about every read: of what, and whether a rule of the user's asks too. */
  readOf?(call: Call): { path: string; isUsers: boolean };
  /** For an agent that is left to ask about every command: whether a rule of the user's may be about this one. */
  mayHaveRule?(command: string): boolean;
  /** Undoes what the agent wrote into its folder as it started, whether or not that went well. */
  tidyUp?(): void;
}

/** How an agent runs its shell, for one that can be given another. */
export interface Shell {
  /** A test in shell, which holds when the agent runs something other than a model's command. */
  isForOtherUse?: string;
  /** The model's command, out of the script that the agent has put around it. */
  commandIn?(script: string): string | undefined;
}

export interface Profile extends Omit<Adapter, 'start' | 'confinement' | 'findLogin' | 'terminal'> {
  /** The login that the user's settings choose, for this model or the default one. */
  paysWith?(query: LoginQuery, model?: string): string | undefined;
  shell?: Shell;
  /** Throws a `TeamdError` for an access that the agent cannot be held to. `shell` is the one that it is to use. */
  launch(spec: SessionSpec, shell?: string): Launch | Promise<Launch>;
  /** The arguments that open a conversation in its interactive CLI, given the launch for that. */
  terminalArgs?(spec: TerminalSpec, launch: Launch): string[];
  /** For an agent that wants `authenticate` although the user has logged in. */
  authMethod?: string;
  /** What the agent prints in place of an answer when it waits for a person to log in. */
  loginPrompt?: RegExp;
  /** What the agent prints on stderr as it ends, when the port of its launch has been taken in the meantime. */
  portTaken?: RegExp;
  /** Answers to requests of the agent's own making. */
  answers?: Record<string, object>;
  /** The team tool that a call is for, where the agent does not put the server's name in the title. */
  teamToolOf?(call: Call): string | undefined;
  /** The team tool that a request is about, for an agent that cannot be told to run them unasked. */
  teamToolAskedFor?(call: Call): string | undefined;
  /** Whether a request is only the first of two for its call, and the second shows more. */
  isPreliminary?(request: Call, call: Call): boolean;
  /** The text that a call gives a whole file, for an agent that reports no diff of that. */
  writtenBy?(call: Call): { text: string; existed: boolean } | undefined;
  /** Reads a retry from a thought, for an agent that reports them so. */
  retryIn?(thought: string): { detail: string; waitMs: number } | undefined;
  /** Stop reasons that have a meaning of their own. */
  stopReasons?: Record<string, Failure>;
  /** It ends its prompt by itself when a request is rejected. */
  stopsOnDenial?: boolean;
  /** Each `usage_update` stands for one model request. */
  reportsEachRequest?: boolean;
}
