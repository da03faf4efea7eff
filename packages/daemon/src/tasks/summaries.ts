// The lead hears of completed tasks only when it has to be woken anyway. Call within a transaction.

import { limits } from '@teamd/shared/limits';
import { type NoticeOptions, postNotice } from '../mail/post-office.ts';
import { forModel, joinWords, modelText, peopleText, type Wording } from '../mail/wording.ts';
import type { Store } from '../store/store.ts';
import { moveTask } from './transitions.ts';
import { summaryLine } from './wording.ts';

/** Notices are kept short enough that none is cut to a preview. */
const NOTICE_CHARS = limits.previewChars - 100;
/** More than one wake holds, and little enough that other teams do not wait for it. */
const AT_ONCE = { tasks: 100, chars: 200_000 };

function inNotices(lines: Wording[]): Wording[] {
  const notices: Wording[] = [];
  for (const line of lines) {
    const last = notices.at(-1);
    if (last !== undefined && modelText(last).length + modelText(line).length < NOTICE_CHARS)
      notices[notices.length - 1] = joinWords([last, line], '\n');
    else
      notices.push(peopleText(line) ? line : forModel(modelText(line), 'Instructions that go with the last notice.'));
  }
  return notices;
}

/** The oldest that the lead has not had. If they are too many, the next passes go on. */
function takeSummaries(store: Store, teamId: string): string[] {
  const lines: string[] = [];
  let chars = 0;
  for (const id of store.board.untoldIds(teamId, AT_ONCE.tasks)) {
    const line = `Completed: ${summaryLine(store, moveTask(store, id, 'tell_summary'))}`;
    lines.push(line);
    chars += line.length;
    if (chars > AT_ONCE.chars) break;
  }
  const hasSummariesDue = store.board.hasUntold(teamId);
  if (hasSummariesDue !== store.teams.require(teamId).hasSummariesDue) store.teams.update(teamId, { hasSummariesDue });
  if (hasSummariesDue) store.changes.postponeBoard(teamId);
  return lines;
}

/** Posts `text`, and with it the summaries that the lead has not had. */
export function tellLead(store: Store, teamId: string, text: Wording | Wording[], options: NoticeOptions = {}): void {
  const isForLead = !options.to || store.members.get(options.to)?.kind === 'lead';
  const lines = isForLead && options.wake !== 'never' ? takeSummaries(store, teamId) : [];
  for (const notice of inNotices([text, lines].flat())) postNotice(store, teamId, notice, options);
}

export function tellMoreSummaries(store: Store, teamId: string): void {
  for (const notice of inNotices(takeSummaries(store, teamId))) postNotice(store, teamId, notice);
}
