import { CLAUDE_CODE } from '@teamd/shared/clients/claude-code';
import { CODEX } from '@teamd/shared/clients/codex';
import { GEMINI_CLI } from '@teamd/shared/clients/gemini-cli';
import { OPENCODE } from '@teamd/shared/clients/opencode';
import type { Environment } from '@teamd/shared/names';
import type { Step } from '@teamd/shared/operations/views';
import type { Page, Range } from '../store/pages.ts';
import { claudeCode } from './claude/client.ts';
import { codex } from './codex/client.ts';
import { geminiCli } from './gemini/client.ts';
import { openCode } from './opencode/client.ts';

/** How far a hand-over got: into the CLI's own queue, to the model, or to an answer from the model. */
export type Trace = 'queued' | 'received' | 'answered';

export interface Transcript {
  traceOf(handover: string): Trace | undefined;
  /** Whether it shows for sure that a turn is going on. */
  isAtWork(): boolean;
  endOf?(turn: string): { error?: string } | undefined;
}

/** What is particular to a CLI whose hooks push mail into a lead. */
export interface PushedClient {
  /** What wakes it when idle: the mail itself, a notice whose prompt then takes the mail, or nothing. */
  wake: 'mail' | 'notice' | 'none';
  /** Its hook on a prompt can add mail, as the one after a tool call can. */
  takesMailWithPrompt?: boolean;
  /** A wake joins a running turn, and is its only way to get mail. It gives a receipt for each. */
  takesWakeMidTurn?: boolean;
  /** A turn can end with only the transcript saying so. */
  endsTurnsSilently?: boolean;
  /** It does not tell the relay of a cancelled call, and drops the result. */
  hidesCancellation?: boolean;
  /** It has no dialogs, so the person sees a request only among the arguments of `approval_answer`. */
  showsArguments?: boolean;
  /** Its limit on a hook's text is in bytes, not characters. */
  countsBytes?: boolean;
  /** Undefined if it cannot be read. */
  readTranscript?(path: string): Transcript | undefined;
  /** For the person to read. */
  readSteps?(path: string, range: Range): Page<Step> | undefined;
  /** The CLI allows `count` wakes in a row from waiters that lived under `quickMs`. */
  quickWakes?(env: Environment): { count: number; quickMs: number };
}

const pushedClients = new Map<string, PushedClient>([
  [CLAUDE_CODE, claudeCode],
  [CODEX, codex],
  [GEMINI_CLI, geminiCli],
  [OPENCODE, openCode],
]);

export function pushedClient(name: string): PushedClient | undefined {
  return pushedClients.get(name);
}
