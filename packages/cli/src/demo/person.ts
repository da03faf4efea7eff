// What the person does, when the demo is not left to them.
import type { Connection } from '@teamd/shared/client/connection';
import { ask } from '../daemon-client.ts';
import { tell } from './narration.ts';
import { REVIEW_COMMENT } from './story.ts';

/** Returns what to do when a task is handed in for the person's review. */
export function reviewer(connection: Connection, isLeftToPerson: boolean): (id: string) => Promise<void> {
  let hasRejected = false;
  return async (id) => {
    if (isLeftToPerson) return tell('teamd', `leaves the review of ${id} to you: open it on the page's board`);
    const verdict = hasRejected
      ? { action: 'approve' as const }
      : { action: 'reject' as const, summary: REVIEW_COMMENT };
    tell(
      'you',
      hasRejected
        ? `[read the new diff, and approve ${id}]`
        : `[read the diff, and send ${id} back] "${REVIEW_COMMENT}"`,
    );
    hasRejected = true;
    await ask(connection, 'task_update', { id, ...verdict });
  };
}
