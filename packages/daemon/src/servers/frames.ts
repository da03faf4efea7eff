// What the daemon accepts on its socket. Unknown fields pass, so that a newer client can speak to it.
import { TeamdError } from '@teamd/shared/errors';
import { LEAD_MOMENTS, type Method, type Methods } from '@teamd/shared/wire/protocol';
import * as z from 'zod';

const word = z.string().max(4096);
const signal = z.object({
  moment: z.enum(LEAD_MOMENTS).catch('other'),
  at: z.number(),
  conversation: word.optional(),
  turn: word.optional(),
  transcript: word.optional(),
  receipts: z.array(word).optional(),
  error: z.string().optional().catch(undefined),
  headless: z.boolean().optional(),
  cannotWake: z.boolean().optional(),
  subagent: z.enum(['began', 'ended']).optional().catch(undefined),
  permissionMode: word.optional(),
});
const lead = z.object({ client: word, pid: z.int(), startTime: word, conversation: word.optional() });

const schemas: { [M in Method]: z.ZodType<Methods[M]['params']> } = {
  prove: z.object({ challenge: word }),
  hello: z.object({
    speaker: z.discriminatedUnion('role', [
      z.object({ role: z.literal('lead'), lead }),
      z.object({ role: z.literal('worker'), token: word }),
      z.object({ role: z.literal('user') }),
    ]),
    pid: z.int(),
    cwd: word,
    env: z.record(z.string(), z.string()),
  }),
  call: z.object({ name: z.string(), args: z.unknown(), requestId: word }),
  confirm: z.object({ handover: word, delivered: z.boolean() }),
  signal,
  wait: signal,
  brief: signal,
  headline: signal,
  attend: z.object({
    hasDialogs: z.boolean().optional(),
    isHeadless: z.boolean().optional(),
    isInEditor: z.boolean().optional(),
    teamIds: z.array(word).optional(),
  }),
  question: z.object({}),
  question_outdated: z.object({ id: word, choices: z.array(word) }),
  question_answer: z.object({
    id: word,
    answer: z.enum(['allow', 'deny', 'put_off', 'unshown']),
    choice: word.optional(),
  }),
  request_ending: z.object({ id: word, wait: z.boolean().optional() }),
  cancel: z.object({ id: z.number() }),
  ping: z.object({}),
  stop: z.object({}),
  replace: z.object({ node: word, bundle: word }),
};

export type Request = { [M in Method]: { method: M; params: Methods[M]['params'] } }[Method];

export function parseRequest({ method, params }: Record<string, unknown>): Request {
  if (typeof method !== 'string' || !Object.hasOwn(schemas, method)) {
    throw new TeamdError('invalid', `Unknown method. Use one of: ${Object.keys(schemas).join(', ')}.`);
  }
  const parsed = schemas[method as Method].safeParse(params);
  if (parsed.success) return { method, params: parsed.data } as Request;
  const [issue] = parsed.error.issues;
  throw new TeamdError(
    'invalid',
    `Wrong params for ${method} (${issue?.path[0]?.toString() ?? 'params'}). Use teamd's own relay or command.`,
  );
}
