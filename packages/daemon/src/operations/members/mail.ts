import { cancellation, TeamdError } from '@teamd/shared/errors';
import { Mailboxes } from '../../mail/handovers.ts';
import { checkText } from '../../mail/text.ts';
import type { Member } from '../../store/members.ts';
import type { Team } from '../../store/teams.ts';
import { withDeadline } from '../../support/deadline.ts';
import type { Call, Handler } from '../call.ts';
import { acknowledge, boxesOf } from '../inbox.ts';
import { memberIn, sharedTeamOf } from '../scope.ts';
import { type SendNeeds, sendMessage } from '../send.ts';
import { firstPage, messageRow, PAGE_ROWS } from './rows.ts';
import { existingTeam, projectTeam, speakingAs } from './scope.ts';

export const sendFromShell: Handler<'member_send', SendNeeds> = ({ team: teamName, from, to, ...message }, call) => {
  const { store } = call;
  const team = existingTeam(call, teamName);
  const own = speakingAs(call, team, from);
  checkText(message.text, 'message');
  const recipient = to.replace(/^@/, '').toLowerCase();
  if (['all', '*'].includes(recipient)) {
    if (message.task_id || message.reply_to) {
      throw new TeamdError('invalid', '--task-id and --reply-to are for one recipient. Leave them out, or name one.');
    }
    const everyone = [...store.workers.roster(team.id), ...store.joined.inTeam(team.id)];
    if (everyone.every(({ name }) => name === from)) return { matched_recipients: [] };
  }
  return sendMessage({ team: team.name, mentions: [to], isNoteToSelf: recipient === from, ...message }, own);
};

/** Ends on mail, at the deadline, or when the member or its team has gone. */
async function untilMail({ store, cancelled }: Call, team: Team, me: Member, boxes: Member[], deadline: number) {
  const { deliveries, events, joined } = store;
  if (joined.waiting.has(me.id)) {
    throw new TeamdError(
      'conflict',
      `Another \`teamd receive --wait\` runs for ${me.name}. End it, or leave out --wait.`,
    );
  }
  const hasMail = (id: number) => boxes.some((box) => box.id === id) && deliveries.hasDue(id);
  if (boxes.some(({ id }) => hasMail(id))) return;
  const done = new AbortController();
  const isGone = () =>
    store.teams.get(team.id)?.status !== 'active' || (me.kind === 'joined' && !joined.present(me.id));
  cancelled.addEventListener('abort', () => done.abort());
  joined.waiting.add(me.id);
  await Promise.race([
    withDeadline(store.clock, deadline - store.clock.now(), done.signal, (signal) =>
      deliveries.nextQueued(hasMail, signal),
    ),
    events.next(({ type }) => /^(team|member)\./.test(type) && isGone(), done.signal),
  ]);
  done.abort();
  joined.waiting.delete(me.id);
}

export const receive: Handler<'member_receive', 'settings'> = async ({ team: teamName, name, wait_until }, call) => {
  // Another team may be made during the wait.
  const chosen = existingTeam(call, teamName).name;
  const seated = () => {
    const found = existingTeam(call, chosen);
    const own = speakingAs(call, found, name);
    const team = sharedTeamOf(own, found.name);
    return { team, me: memberIn(own, team), boxes: boxesOf(own, team) };
  };
  if (wait_until !== undefined) {
    const { team, me, boxes } = seated();
    await untilMail(call, team, me, boxes, wait_until);
    if (call.cancelled.aborted) throw cancellation();
  }
  const { team, boxes } = seated();
  const mail = new Mailboxes(call.store, boxes);
  const { items, rows } = firstPage(mail.waiting(PAGE_ROWS), ({ message, delivery }) => ({
    ...messageRow(call, team, message, name, false),
    needs_decision: (name === 'user' && ['approval', 'plan'].includes(message.kind)) || undefined,
    possible_repeat: delivery.isRepeat ? true : undefined,
  }));
  if (items.length > 0) acknowledge(call, mail, items, 'teamd receive');
  const [next] = mail.waiting(1);
  return { messages: rows, more: next !== undefined };
};

export const history: Handler<'member_history', 'settings'> = (
  { team: teamName, after, unread_only, ...filter },
  call,
) => {
  const { store } = call;
  const team = projectTeam(call, teamName);
  if (!team) return { messages: [] };
  const found = store.correspondence.after(team.id, after, { ...filter, unreadOnly: unread_only }, PAGE_ROWS);
  const { items, rows } = firstPage(found, ({ messageId, recipient, isRead }) =>
    messageRow(call, team, store.messages.require(messageId), recipient, isRead),
  );
  const last = items.at(-1);
  return { messages: rows, next: last && [last.messageId, last.memberId] };
};
