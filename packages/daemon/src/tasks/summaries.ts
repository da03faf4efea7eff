// The lead hears of completed tasks only when it has to be woken anyway. Call within a transaction.
import { limits } from '@teamd/shared/limits';
import { type NoticeOptions, postNotice } from '../mail/post-office.ts';
import type { Store } from '../store/store.ts';
import { moveTask } from './transitions.ts';
import { summaryLine } from './wording.ts';

/** Notices are kept short enough that none is cut to a preview. */
const NOTICE_CHARS = limits.previewChars - 100;

function inNotices(lines: string[]): string[] {
  const notices: string[] = [];
  for (const line of lines) {
    const last = notices.at(-1);
    if (last !== undefined && last.length + line.length < NOTICE_CHARS)
      notices[notices.length - 1] = `${last}\n${line}`;
    else notices.push(line);
  }
  return notices;
}

/** Posts `text`, and with it the summaries that the lead has not had. */
export function tellLead(store: Store, teamId: string, text: string, options: NoticeOptions = {}): void {
  const isForLead = !options.to || store.members.get(options.to)?.kind === 'lead';
  const untold = isForLead && options.wake !== 'never' ? store.board.untold(teamId) : [];
  for (const { id } of untold) moveTask(store, id, 'tell_summary');
  const lines = untold.map((task) => `Completed: ${summaryLine(store, task)}`);
  for (const notice of inNotices([text, ...lines])) postNotice(store, teamId, notice, options);
}
