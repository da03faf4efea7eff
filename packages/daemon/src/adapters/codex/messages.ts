// What `codex app-server` sends, as far as teamd needs it. Unknown messages and fields are passed over.

import * as z from 'zod';
import { count, maybe } from '../lenient.ts';
import type { Incoming } from './rpc.ts';

const words = z.string().catch('');

const itemOf = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), id: z.string(), status: maybe(z.string()), ...shape });

const change = z.object({
  path: z.string(),
  kind: z.object({ type: z.string(), move_path: maybe(z.string()) }),
  diff: z.string(),
});

const item = z.discriminatedUnion('type', [
  itemOf('userMessage', { clientId: maybe(z.string()) }),
  itemOf('agentMessage', { text: words, delivery: maybe(z.string()), phase: maybe(z.string()) }),
  itemOf('hookPrompt', {}),
  itemOf('contextCompaction', {}),
  itemOf('reasoning', {}),
  itemOf('commandExecution', {
    command: words,
    processId: maybe(z.string()),
    aggregatedOutput: words,
  }),
  itemOf('fileChange', { changes: z.array(change) }),
  itemOf('mcpToolCall', {
    server: z.string(),
    tool: z.string(),
    arguments: z.unknown().optional(),
    result: maybe(z.object({ content: z.array(z.object({ text: words })) })),
    error: maybe(z.object({ message: words })),
  }),
  itemOf('webSearch', { query: words }),
  itemOf('imageView', { path: words }),
]);

const turnError = z.object({
  message: words,
  additionalDetails: maybe(z.string()),
  /** A name, or a name with the HTTP status. */
  codexErrorInfo: maybe(z.union([z.string(), z.record(z.string(), z.object({ httpStatusCode: maybe(z.number()) }))])),
});
const turn = z.object({ id: z.string(), status: words, error: maybe(turnError) });

const tokens = z.object({ inputTokens: count, cachedInputTokens: count, outputTokens: count });
const limitWindow = maybe(z.object({ usedPercent: count, resetsAt: count, windowDurationMins: count }));
const rateLimits = z.object({
  primary: limitWindow,
  secondary: limitWindow,
  credits: maybe(z.object({ hasCredits: z.boolean(), unlimited: maybe(z.boolean()) })),
});

const named = <Method extends string, Shape extends z.ZodRawShape>(method: Method, shape: Shape) =>
  z.object({ method: z.literal(method), params: z.object({ threadId: maybe(z.string()), ...shape }) });

const notification = z.discriminatedUnion('method', [
  named('turn/started', { turn }),
  named('turn/completed', { turn }),
  named('turn/diff/updated', { diff: words }),
  named('item/started', { item }),
  named('item/completed', { item }),
  named('thread/tokenUsage/updated', {
    turnId: words,
    tokenUsage: z.object({ total: tokens, last: maybe(tokens), modelContextWindow: count }),
  }),
  named('account/rateLimits/updated', { rateLimits }),
  named('error', { error: turnError, willRetry: z.boolean() }),
  named('serverRequest/resolved', { requestId: z.union([z.number(), z.string()]) }),
  named('hook/started', { run: z.object({ eventName: words }) }),
  named('hook/completed', { run: z.object({ status: words, entries: z.array(z.object({ text: words })) }) }),
]);

const question = z.discriminatedUnion('method', [
  named('item/commandExecution/requestApproval', {
    kind: z.string().catch('command'),
    command: maybe(z.string()),
    cwd: maybe(z.string()),
    reason: maybe(z.string()),
    networkApprovalContext: maybe(z.looseObject({})),
    additionalPermissions: maybe(z.looseObject({})),
  }),
  named('item/fileChange/requestApproval', { itemId: z.string() }),
  named('mcpServer/elicitation/request', {
    serverName: z.string(),
    message: words,
    _meta: maybe(
      z.object({ codex_approval_kind: words, tool_name: maybe(z.string()), tool_params: z.unknown().optional() }),
    ),
  }),
]);

export type Item = z.infer<typeof item>;
export type Change = z.infer<typeof change>;
export type Turn = z.infer<typeof turn>;
export type TurnError = z.infer<typeof turnError>;
export type RateLimits = z.infer<typeof rateLimits>;
export type Tokens = z.infer<typeof tokens>;
export type Notification = z.infer<typeof notification>;
export type Question = z.infer<typeof question>;

export const parseNotification = (message: Incoming) => notification.safeParse(message).data;
export const parseQuestion = (message: Incoming) => question.safeParse(message).data;
export const turnStarted = z.object({ turn });
