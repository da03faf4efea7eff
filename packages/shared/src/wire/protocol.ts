// What travels on the socket, one JSON object per line. Old relays outlive an upgrade, so this only ever grows.
import type { ErrorCode } from '../errors.ts';
import type { Environment } from '../names.ts';
import type { ProcessIdentity } from '../process-identity.ts';

export interface LeadIdentity extends ProcessIdentity {
  client: string;
  conversation?: string;
}

export type Speaker = { role: 'lead'; lead: LeadIdentity } | { role: 'worker'; token: string } | { role: 'user' };

export interface Hello {
  speaker: Speaker;
  pid: number;
  cwd: string;
  env: Environment;
}

export const LEAD_MOMENTS = [
  /** A conversation begins or is resumed, with no turn running. */
  'opened',
  /** A turn begins, or takes in a wake. */
  'prompted',
  /** A tool call has ended and the turn goes on. */
  'stepped',
  'finished',
  'failed',
  'interrupted',
  /** Says nothing about the turn. */
  'other',
] as const;

/** What a hook reports about its lead, in no vendor's words. */
export interface LeadSignal {
  moment: (typeof LEAD_MOMENTS)[number];
  /** When the hook started. Hooks run side by side, so signals may arrive out of order. */
  at: number;
  conversation?: string;
  turn?: string;
  transcript?: string;
  /** The hand-overs that the prompt holds. */
  receipts?: string[];
  /** Why the turn failed, or why the waiter's last notice did not get through. */
  error?: string;
  /** The client does not end until its waiter does. */
  headless?: boolean;
  /** The client ends with its turn, and takes no notice of a waiter. */
  cannotWake?: boolean;
  /** From a client whose steps in between are the subagent's, and look like the lead's own. */
  subagent?: 'began' | 'ended';
  permissionMode?: string;
}

/** Mail on its way to a model. The client confirms `handover` once it has passed the text on. */
export interface Push {
  text?: string;
  handover?: string;
  /** Who wrote and what about, for the person. */
  headline?: string;
  /** Mail is waiting, and goes with the next prompt. */
  isDue?: boolean;
}

export interface DaemonProgram {
  node: string;
  bundle: string;
}

/** What a relay says of its CLI, or a view of itself. It holds until the connection closes. */
export interface Attendance {
  /** The relay asks for questions, and its CLI shows them. */
  hasDialogs?: boolean;
  /** No person sits at the CLI. */
  isHeadless?: boolean;
  /** An editor runs the CLI, which then ends its relay first and stays for as long as it has a waiter. */
  isInEditor?: boolean;
  /** The teams whose requests the view shows. */
  teamIds?: string[];
}

/** A worker's request, for a dialog. Its texts hold no control characters. */
export interface Question {
  id: string;
  title: string;
  request: string;
  /** The ways to allow it. There are none if `request` is only its beginning. */
  choices: string[];
}

export interface QuestionAnswer {
  id: string;
  /** `put_off`: the person closed the dialog. `unshown`: the CLI did, by itself. */
  answer: 'allow' | 'deny' | 'put_off' | 'unshown';
  choice?: string;
}

type Nothing = Record<string, never>;

export interface Methods {
  /** Comes before `hello`, which holds secrets. */
  prove: { params: { challenge: string }; result: { proof: string } };
  /** `isStranded`: its Node or its bundle is gone, so it can start no worker. */
  hello: { params: Hello; result: { version: string; pid: number; isStranded?: boolean } };
  call: {
    params: { name: string; args: unknown; requestId: string };
    result: { value: Record<string, unknown>; handover?: string };
  };
  confirm: { params: { handover: string; delivered: boolean }; result: Nothing };
  /** Answers at once, with mail if the signal is a step. */
  signal: { params: LeadSignal; result: Push };
  /** Answers when there is mail, or with none when the waiter is no longer needed. */
  wait: { params: LeadSignal; result: Push };
  brief: { params: LeadSignal; result: Push };
  /** Of the wake among the signal's receipts. It changes nothing. */
  headline: { params: LeadSignal; result: Push };
  attend: { params: Attendance; result: Nothing };
  /** Answers when there is one. */
  question: { params: Nothing; result: Question };
  /** Answers when its dialog is to close. */
  question_outdated: { params: Pick<Question, 'id' | 'choices'>; result: Nothing };
  /** `ending`: how the request had ended before this answer came. */
  question_answer: { params: QuestionAnswer; result: { ending?: string } };
  /** How one of the lead's requests ended. With `wait`, it answers only when an open one has. */
  request_ending: { params: { id: string; wait?: boolean }; result: { ending?: string } };
  cancel: { params: { id: number }; result: Nothing };
  /** Answers at once, even before `hello` and while the daemon ends. */
  ping: { params: Nothing; result: Nothing };
  stop: { params: Nothing; result: Nothing };
  /** Starts `program` as the next daemon and makes way for it. */
  replace: { params: DaemonProgram; result: Nothing };
}

export type Method = keyof Methods;

/** Without an `id`, no answer is sent. */
export interface RequestFrame {
  id?: number;
  method: Method;
  params: unknown;
}

/** Without an `id`, the error is about the connection itself. */
export interface ResponseFrame {
  id?: number;
  /** News from a call that is still running. */
  progress?: string;
  result?: unknown;
  error?: { code: ErrorCode; message: string };
}

export function encodeFrame(frame: RequestFrame | ResponseFrame): string {
  return `${JSON.stringify(frame)}\n`;
}

/** The one line that a starting daemon writes to stdout. */
export type StartReport = { state: 'ready' | 'waiting' | 'taken' } | { state: 'failed'; message: string };

/** Every push opens with the id of its hand-over, so that finding it in a prompt is a receipt. */
export function handoversIn(prompt: string): string[] {
  return [...new Set(Array.from(prompt.matchAll(/<mail-([0-9a-f]{8}) /g), (match) => match[1] as string))];
}
