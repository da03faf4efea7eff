import { NOT_FOR_SUBAGENTS } from '@teamd/shared/clients/wording';
import { cancellation, TeamdError } from '@teamd/shared/errors';
import { limits } from '@teamd/shared/limits';
import type { InputOf, OutputOf } from '@teamd/shared/operations/table';
import { head } from '@teamd/shared/text';
import { type BoxedLetter, Mailboxes, newHandoverId, readable } from '../mail/handovers.ts';
import { fitPreviews, pageOf } from '../mail/previews.ts';
import type { Member } from '../store/members.ts';
import { storedId } from '../store/messages.ts';
import type { Team } from '../store/teams.ts';
import { isPresent } from '../store/workers.ts';
import { sleep } from '../support/clock.ts';
import { withDeadline } from '../support/deadline.ts';
import { takeUpJobs } from '../workers/reports.ts';
import type { Call, Handler } from './call.ts';
import { callersClient, callersScheduler, isWoken, joinHints } from './hints.ts';
import { memberIn, sharedTeamOf } from './scope.ts';
import { messageFields } from './send.ts';

type Input = InputOf<'inbox_read'>;
type Shown = OutputOf<'inbox_read'>['messages'][number];

/** The rest is room for the result's other fields. */
const LIST_BUDGET = limits.toolResultChars - 600;
const PAGE_BUDGET = limits.toolResultChars - 2_400;

interface Reading {
  letters: BoxedLetter[];
  messages: Shown[];
  nextOffset?: number;
}

function shown({ message, delivery, task, to }: BoxedLetter, text: string, isCut: boolean): Shown {
  return {
    ...messageFields(message),
    text,
    task_id: task,
    to,
    status: delivery.state,
    summary: message.summary ?? undefined,
    truncated: isCut || undefined,
    possible_repeat: delivery.isRepeat ? true : undefined,
  };
}

function preview(letter: BoxedLetter, chars: number): Shown {
  const text = head(letter.message.text, chars);
  return shown(letter, text, text.length < letter.message.text.length);
}

function readList(mail: Mailboxes, { limit, unread_only }: Input): Reading {
  const size = (letter: BoxedLetter, chars: number) => JSON.stringify(preview(letter, chars)).length + 1;
  const { items, chars } = fitPreviews(
    readable(unread_only ? mail.waiting(limit) : mail.latest(limit)),
    LIST_BUDGET,
    size,
  );
  const letters = unread_only ? items : items.reverse();
  return { letters, messages: letters.map((letter) => preview(letter, chars)) };
}

function readPage(mail: Mailboxes, id: string, offset: number): Reading {
  const letter = mail.letter(storedId(id));
  if (!letter)
    throw new TeamdError('not_found', `You have no message ${id} in this team. Check \`message_id\` and \`team\`.`);
  const { length } = letter.message.text;
  if (offset > length) {
    throw new TeamdError(
      'invalid',
      `${id} has ${length} characters, so offset ${offset} is past its end. Start from 0.`,
    );
  }
  const { text, nextOffset } = pageOf(letter.message.text, offset, PAGE_BUDGET);
  return { letters: [letter], messages: [shown(letter, text, nextOffset !== undefined)], nextOffset };
}

/** The person stands in for the lead of a team that has none. */
export function boxesOf(call: Call, team: Team): Member[] {
  const own = memberIn(call, team);
  return own.kind === 'user' && team.leadId === null ? [own, call.store.members.fixed(team.id, 'lead')] : [own];
}

/** Returns false if mail was there already. */
async function untilDue(
  call: Call<'clock' | 'settings'>,
  team: Team,
  boxes: Member[],
  seconds: number,
): Promise<boolean> {
  const { deliveries } = call.store;
  // A worker's mail goes straight to its process, which shows it once this call has ended.
  const hasMail = ({ id, kind }: Member) => deliveries.hasDue(id) || (kind === 'worker' && deliveries.hasHanded(id));
  if (boxes.some(hasMail)) return false;
  const deadline = call.clock.uptime() + seconds * 1000;
  const isForUs = (memberId: number) => boxes.some((box) => box.id === memberId && hasMail(box));
  if (
    !(await withDeadline(call.clock, seconds * 1000, call.cancelled, (signal) =>
      deliveries.nextQueued(isForUs, signal),
    ))
  )
    return true;
  const window = Math.min(call.settings.of(team).batch_window_ms, deadline - call.clock.uptime());
  if (window > 0 && call.caller.role !== 'worker') await sleep(call.clock, window);
  return true;
}

export function acknowledge(call: Call, mail: Mailboxes, letters: BoxedLetter[], reader = 'inbox_read'): void {
  const { store, caller } = call;
  const handover = newHandoverId();
  mail.lease(letters, handover, `${reader} (pid ${caller.pid})`);
  call.handOver(handover, (delivered) => {
    const worker = caller.role === 'worker' ? store.workers.get(caller.workerId) : undefined;
    const consume = () => {
      const seen = mail.consume(handover);
      if (worker && isPresent(worker)) takeUpJobs(store, worker, seen);
    };
    if (delivered) store.transaction(consume);
    else mail.putBack((delivery) => delivery.handover === handover, 'the reader went away', delivered === undefined);
  });
}

export const readInbox: Handler<'inbox_read', 'clock' | 'settings'> = async (input, call) => {
  const { message_id, offset, wait_seconds, auto_ack } = input;
  if (offset !== undefined && !message_id) throw new TeamdError('invalid', '`offset` needs `message_id`. Pass both.');
  if (callersScheduler(call)?.isInSubagent) throw new TeamdError('forbidden', NOT_FOR_SUBAGENTS);
  let team = sharedTeamOf(call, input.team);
  let hasWaited = false;
  if (wait_seconds > 0 && !message_id) {
    hasWaited = await untilDue(call, team, boxesOf(call, team), wait_seconds);
    if (call.cancelled.aborted) throw cancellation();
    // It may have been deleted or taken over meanwhile.
    team = sharedTeamOf(call, team.name);
  }

  const mail = new Mailboxes(call.store, boxesOf(call, team));
  const unreadCount = mail.unreadCount();
  // The person may have cancelled the wait long ago. If not, the hook after this call brings the mail.
  if (hasWaited && unreadCount > 0 && callersClient(call)?.hidesCancellation) {
    const hint = 'Mail has arrived. If it is not shown below, call inbox_read again.';
    return { team: team.name, unread_count: unreadCount, total_returned: 0, messages: [], hint };
  }
  const { letters, messages, nextOffset } = message_id
    ? readPage(mail, message_id, offset ?? 0)
    : readList(mail, input);
  const unread = letters.filter(({ delivery }) => delivery.state === 'queued');
  if (auto_ack && unread.length > 0) acknowledge(call, mail, unread);
  const isPushed = isWoken(call) || call.caller.role === 'worker';
  return {
    team: team.name,
    unread_count: unreadCount,
    total_returned: messages.length,
    messages,
    next_offset: nextOffset,
    hint: joinHints(
      !message_id && messages.some(({ truncated }) => truncated) && 'Read a truncated one with message_id and offset.',
      messages.some(({ kind }) => kind === 'plan') && 'Answer a plan with plan_answer.',
      !auto_ack && unread.length > 0 && 'These stay unread, and come again, until you pass auto_ack.',
      isPushed && messages.length === 0 && 'Mail comes by itself. End your turn to wait for it.',
    ),
  };
};
