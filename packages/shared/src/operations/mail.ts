import * as z from 'zod';
import { hint, messageId, operation, team } from './operation.ts';
import { taskId } from './tasks.ts';

export const messageKind = z.enum(['dispatch', 'message', 'reply', 'system', 'approval', 'plan', 'task']);
/** After `seen`, a job ends in the worker's own words (`answered`), or in a notice of why there are none. */
export const deliveryState = z.enum([
  'queued',
  'handed',
  'seen',
  'answered',
  'unanswered',
  'interrupted',
  'failed',
  'withdrawn',
]);

const messageFields = {
  id: z.string(),
  from: z.string(),
  kind: messageKind,
  reply_to: z.string().nullable(),
  thread_id: z.string(),
  task_id: z.string().optional(),
  created_at: z.string(),
};

export const mailOperations = {
  send_message: operation({
    description: 'Send a job or a message. Open the text with @name, or @all. Each worker answers once, by itself.',
    workerDescription:
      'Write to a teammate or the lead. Open the text with @name. An answer comes by itself: end your turn to wait.',
    callers: ['lead', 'worker', 'user'],
    preApproved: true,
    input: z.strictObject({
      team,
      text: z.string(),
      mentions: z.array(z.string()).max(100).optional().describe('Recipients, instead of @names'),
      summary: z.string().max(200).optional().describe('Heads the preview of a long text'),
      preempt: z.boolean().optional().describe("Interrupt the recipient's turn"),
      no_reply: z.boolean().optional().describe('Starts no turn; read with their next mail'),
      gather: z.boolean().optional().describe('Get the answers to all gathered jobs in one wake'),
      pin: z.boolean().optional().describe('For all workers, now and later; wakes none'),
      reply_to: messageId.optional(),
      task_id: taskId.optional(),
    }),
    notForWorkers: ['gather', 'pin'],
    output: z.object({
      message: z.object(messageFields),
      matched_recipients: z.array(z.string()),
      /** With `preempt`: the recipients whose turn it cuts short. */
      interrupted: z.array(z.string()).optional(),
      dead_recipients: z.array(z.string()).optional(),
      dead_recipients_hint: hint,
      hint,
    }),
  }),

  inbox_read: operation({
    description: 'Read your mail, or page through one long message.',
    callers: ['lead', 'worker', 'user'],
    preApproved: true,
    input: z.strictObject({
      team,
      limit: z.int().min(1).max(100).default(20),
      unread_only: z.boolean().default(true),
      auto_ack: z.boolean().default(false).describe('Mark what is returned as read'),
      wait_seconds: z.number().min(0).max(50).default(0),
      message_id: messageId.optional(),
      offset: z.int().min(0).optional().describe('With message_id'),
    }),
    output: z.object({
      team: z.string(),
      unread_count: z.number(),
      total_returned: z.number(),
      messages: z.array(
        z.object({
          ...messageFields,
          text: z.string(),
          status: deliveryState,
          summary: z.string().optional(),
          truncated: z.boolean().optional(),
          possible_repeat: z.boolean().optional(),
          /** Only on a copy: whom the message went to. */
          to: z.array(z.string()).optional(),
        }),
      ),
      next_offset: z.number().optional(),
      hint,
    }),
  }),
};
