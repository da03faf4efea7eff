// What passes over a link. All that comes from a host is input, and is checked here.
import { limits } from '@teamd/shared/limits';
import { oneLine, printable } from '@teamd/shared/text';
import * as z from 'zod';
import type { Failure } from '../../adapters/contract.ts';
import type { ProgramResult, SandboxSupport, ShellResult, WorkerEvent, WorkerOrder, WorkerStart } from '../contract.ts';

export const FRAME_BYTES = { fromHelper: limits.frameBytes, toHelper: 4 * limits.frameBytes };
export const RELAYS_PER_WORKER = 8;

/** In characters. Escaped, the longest texts of any event still fit one frame. */
export const CHARS = { label: 120, word: 1_000, note: 20_000, detail: 500_000, text: 1_200_000 };
export const MOST = { listed: 500, tokens: 1e10, usd: 1e6, time: 1e13 };

const word = z.string().max(CHARS.word);
const note = z.string().max(CHARS.note);
const detail = z.string().max(CHARS.detail);
const text = z.string().max(CHARS.text);
/** For what stands unquoted in a sentence of teamd's own. */
const label = note.transform((given) => oneLine(printable(given), CHARS.label));
const count = z.int().min(0).max(MOST.tokens);
const time = z.number().min(0).max(MOST.time);
const serial = z.int().min(0);

const failure = z.object({
  cause: z.enum([
    'login',
    'usage_limit',
    'overloaded',
    'model',
    'context_full',
    'conversation_gone',
    'conversation_refused',
    'api',
    'other',
  ]),
  detail: note,
  resetsAt: time.optional(),
  isWorthRestart: z.boolean().optional(),
  isInputLost: z.boolean().optional(),
}) satisfies z.ZodType<Failure>;

const exit = { how: label, stderr: note };
const event = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), ...shape });
const outcome = <Name extends string, Shape extends z.ZodRawShape>(name: Name, shape: Shape) =>
  z.object({ outcome: z.literal(name), ...shape });

/** A pid of another machine would be taken for one of this, and only the daemon knows that a link is lost. */
export type HostEvent = Exclude<WorkerEvent, { type: 'spawned' | 'lost' }>;

export const hostEvent = z.discriminatedUnion('type', [
  // It is given to a CLI as an argument, and may name a file.
  event('conversation', { id: z.string().regex(/^[A-Za-z0-9][\w.:-]{0,199}$/) }),
  event('turn_started', {}),
  event('received', { id: word }),
  event('text', { text }),
  event('final_text', { text }),
  event('tool_call', {
    id: word,
    name: word,
    input: detail,
    purpose: z.enum(['message', 'todo', 'work']),
    diff: detail.optional(),
  }),
  event('tool_result', { id: word, text: detail, isError: z.boolean(), diff: detail.optional() }),
  event('edited', { paths: z.array(word).max(MOST.listed) }),
  event('approval', {
    id: word,
    tool: label,
    kind: z.enum(['command', 'outside', 'host', 'edit', 'other']),
    request: text,
  }),
  event('approval_withdrawn', { id: word }),
  event('usage', { tokens: count, usd: z.number().min(0).max(MOST.usd).optional() }),
  event('context', { used: count, size: count.optional() }),
  event('login', { paysWith: label }),
  event('plan', {
    state: z.enum(['near_limit', 'paid_extra']),
    limit: label.optional(),
    usedPercent: z.number().min(0).max(MOST.usd).optional(),
    resetsAt: time.optional(),
  }),
  event('throttled', {}),
  event('background', { commands: count }),
  event('activity', {}),
  event('turn_ended', {
    result: z.discriminatedUnion('outcome', [
      outcome('completed', { text }),
      outcome('interrupted', {}),
      outcome('failed', failure.shape),
    ]),
  }),
  event('exited', exit),
]) satisfies z.ZodType<HostEvent>;

/** Fails to compile when an event or a cause is added to the contract and not here. */
export const asSent = (given: HostEvent): z.input<typeof hostEvent> => given;

export const results = {
  /** `place` is the same for two helpers only if the later one has ended the earlier, with all its runs. */
  hello: z.object({ place: word, version: word }),
  startWorker: z.discriminatedUnion('outcome', [
    outcome('ready', {}),
    outcome('refused', { failure }),
    outcome('exited', exit),
    outcome('broken', { detail: note }),
    outcome('folder_gone', {}),
  ]) satisfies z.ZodType<WorkerStart>,
  runShell: z.object({
    ending: label,
    passed: z.boolean(),
    output: note,
    denials: z
      .array(z.object({ what: word, line: word.optional() }))
      .max(MOST.listed)
      .optional(),
  }) satisfies z.ZodType<ShellResult>,
  outputOf: z.object({ output: note.optional() }),
  runProgram: z.object({
    status: z.int().optional(),
    stdout: z.string(),
    stderr: note,
    isCut: z.literal(true).optional(),
  }) satisfies z.ZodType<ProgramResult>,
  sandboxSupport: z.union([
    z.object({ obstacle: z.object({ detail: note, fix: note }) }),
    z.object({ separateNetworks: z.int().min(1).max(MOST.tokens) }),
  ]) satisfies z.ZodType<SandboxSupport>,
  arePortsFree: z.boolean(),
  end: z.null(),
};

const errorCode = z
  .enum([
    'invalid',
    'not_found',
    'conflict',
    'forbidden',
    'limit',
    'config',
    'store',
    'unavailable',
    'cancelled',
    'internal',
  ])
  .catch('unavailable');

export const fromHelper = z.discriminatedUnion('is', [
  z.object({ is: z.literal('result'), id: serial, value: z.unknown() }),
  z.object({ is: z.literal('error'), id: serial, code: errorCode, message: note }),
  z.object({ is: z.literal('event'), run: word, event: hostEvent }),
  z.object({ is: z.literal('open'), channel: serial, run: word }),
  z.object({ is: z.literal('data'), channel: serial, text: z.string() }),
  z.object({ is: z.literal('close'), channel: serial }),
]);

export type FromHelper = z.input<typeof fromHelper>;

export interface Hello {
  isConfined: boolean;
}

export type ToHelper =
  | { is: 'call'; id: number; method: string; params: object }
  | { is: 'tell'; run: string; order: WorkerOrder }
  | { is: 'data'; channel: number; text: string }
  | { is: 'close'; channel: number };
