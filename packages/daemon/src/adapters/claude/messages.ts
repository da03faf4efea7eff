// What Claude Code writes to stdout, as far as teamd needs it. Unknown messages and fields are passed over.

import * as z from 'zod';
import { count, maybe } from '../lenient.ts';

/** The flags that make it read and write these messages. */
export const STREAM_JSON = ['-p', '--verbose', '--input-format', 'stream-json', '--output-format', 'stream-json'];

const toolInput = z.record(z.string(), z.unknown()).catch({});

const textBlock = z.object({ type: z.literal('text'), text: z.string() });
const toolOutput = z.union([
  z.string(),
  z.array(maybe(textBlock)).transform((blocks) => blocks.flatMap((block) => block?.text ?? []).join('\n')),
]);
const block = z.discriminatedUnion('type', [
  textBlock,
  z.object({ type: z.literal('tool_use'), id: z.string(), name: z.string(), input: toolInput }),
  z.object({
    type: z.literal('tool_result'),
    tool_use_id: z.string(),
    content: toolOutput.catch(''),
    is_error: z.boolean().catch(false),
  }),
]);

const requestUsage = z.object({
  input_tokens: count,
  output_tokens: count,
  cache_creation_input_tokens: count,
  cache_read_input_tokens: count,
});

const hunk = z.object({
  oldStart: z.number(),
  oldLines: z.number(),
  newStart: z.number(),
  newLines: z.number(),
  lines: z.array(z.string()),
});

/** What Write or Edit has done to a file. Only Write has a `type` and `content`. */
const fileEdit = z.object({
  structuredPatch: z.array(hunk),
  type: maybe(z.string()),
  originalFile: maybe(z.string()),
  content: maybe(z.string()),
});

const chatMessage = z.object({
  type: z.enum(['assistant', 'user']),
  message: z.object({
    id: maybe(z.string()),
    model: maybe(z.string()),
    content: z.array(maybe(block)).catch([]),
    usage: maybe(requestUsage),
  }),
  tool_use_result: maybe(fileEdit),
  /** Set on the messages of a subagent. */
  parent_tool_use_id: maybe(z.string()),
  /** Set where the CLI, not the model, speaks of a failed request. */
  error: maybe(z.string()),
  api_error: maybe(z.string()),
  is_api_error_message: maybe(z.boolean()),
  /** Set where the CLI prompts the model itself, as for a stop hook or after the limit on output. */
  isSynthetic: maybe(z.boolean()),
});

const modelUsage = z.record(
  z.string(),
  z.object({
    inputTokens: count,
    outputTokens: count,
    cacheCreationInputTokens: count,
    costUSD: count,
    contextWindow: count,
  }),
);

const account = z.object({
  subscriptionType: maybe(z.string()),
  tokenSource: maybe(z.string()),
  apiKeySource: maybe(z.string()),
  apiProvider: maybe(z.string()),
});

/** Of the answers to `initialize`, `get_settings` and `get_usage`. */
const answer = z.object({
  account: maybe(account),
  session: maybe(z.object({ model_usage: modelUsage })),
  effective: z.unknown().optional(),
  rate_limits_available: maybe(z.boolean()),
});

const result = z.object({
  type: z.literal('result'),
  subtype: maybe(z.string()),
  is_error: maybe(z.boolean()),
  result: maybe(z.string()),
  errors: maybe(z.array(z.string())),
  terminal_reason: maybe(z.string()),
  startup_failure_reason: maybe(z.string()),
  api_error_status: maybe(z.number()),
  user_message_uuids: maybe(z.array(z.string())),
  model_usage_since_last_result: maybe(modelUsage),
  usage: maybe(requestUsage),
});

const retry = z.object({
  type: z.literal('system'),
  subtype: z.literal('api_retry'),
  error: maybe(z.string()),
  /** Set where the CLI means to wait for a plan's limit to reset. */
  usage_limit: maybe(z.object({ resets_at: z.number() })),
});

const limitInfo = z.object({
  status: z.string(),
  resetsAt: maybe(z.number()),
  rateLimitType: maybe(z.string()),
  utilization: maybe(z.number()),
  isUsingOverage: maybe(z.boolean()),
  overageInUse: maybe(z.boolean()),
});

const system = z.discriminatedUnion('subtype', [
  z.object({
    type: z.literal('system'),
    subtype: z.literal('init'),
    permissionMode: maybe(z.string()),
    mcp_servers: maybe(z.array(z.object({ name: z.string(), status: z.string() }))),
  }),
  retry,
  z.object({
    type: z.literal('system'),
    subtype: z.literal('background_tasks_changed'),
    tasks: z.array(z.object({ ambient: maybe(z.boolean()) }).catch({})),
  }),
]);

const controlRequest = z.object({
  type: z.literal('control_request'),
  request_id: z.string(),
  request: z.object({
    subtype: z.string(),
    tool_name: z.string().catch('a tool'),
    input: toolInput,
    decision_reason_type: maybe(z.string()),
    matched_ask_rule: z.unknown().optional(),
    hook_asked: maybe(z.boolean()),
  }),
});

const message = z.discriminatedUnion('type', [
  chatMessage,
  result,
  system,
  controlRequest,
  z.object({ type: z.literal('command_lifecycle'), command_uuid: z.string(), state: z.string() }),
  z.object({
    type: z.literal('control_response'),
    response: z.object({ request_id: z.string(), error: maybe(z.string()), response: maybe(answer) }),
  }),
  z.object({ type: z.literal('control_cancel_request'), request_id: z.string() }),
  z.object({
    type: z.literal('rate_limit_event'),
    rate_limit_info: limitInfo,
  }),
]);

export type Message = z.infer<typeof message>;
export type ChatMessage = z.infer<typeof chatMessage>;
export type Result = z.infer<typeof result>;
export type Answer = z.infer<typeof answer>;
export type Account = z.infer<typeof account>;
export type Retry = z.infer<typeof retry>;
export type LimitInfo = z.infer<typeof limitInfo>;
export type ModelUsage = z.infer<typeof modelUsage>;
export type RequestUsage = z.infer<typeof requestUsage>;
export type ControlRequest = z.infer<typeof controlRequest>;

export function parseMessage(value: unknown): Message | undefined {
  return message.safeParse(value).data;
}
