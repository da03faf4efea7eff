// What the web page and its server agree on.
import type { OperationName } from './operations/table.ts';

/** Each is served as `POST /api/NAME`. None of them adds an agent, accepts a gate or makes a sign-in link. */
export const PAGE_OPERATIONS = [
  'chat',
  'chat_seen',
  'search',
  'transcript',
  'board',
  'task_detail',
  'changes',
  'change_patch',
  'task_edits',
  'task_options',
  'task_create',
  'task_review',
  'task_edit',
  'task_steer',
  'timeline',
  'holdups',
  'why',
  'doctor',
  'land',
  'live_gates',
  'merge_preview',
  'merge_start',
  'send_message',
  'decide',
  'worker_interrupt',
  'worker_pause',
  'worker_resume',
  'worker_remove',
  'team_stop',
  'team_resume',
] as const satisfies OperationName[];

export type PageOperation = (typeof PAGE_OPERATIONS)[number];

export const KEY_HEADER = 'x-teamd-key';
/** A browser cannot give a WebSocket a header, so the page offers this protocol, and its key as a second. */
export const CHANGES_PROTOCOL = 'teamd';
export const REQUEST_ID_HEADER = 'x-teamd-request';

/** What has changed since the last notice. It holds no content: the page reads what it shows. */
export interface Changes {
  /** Too much to list. */
  everything?: true;
  /** The types of the new events, by team id. */
  teams: Record<string, string[]>;
  members: number[];
  messages: string[];
}
