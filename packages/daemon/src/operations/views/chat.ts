import { TeamdError } from '@teamd/shared/errors';
import type { ChatMessage } from '@teamd/shared/operations/views';
import { head } from '@teamd/shared/text';
import { Mailboxes, newHandoverId } from '../../mail/handovers.ts';
import { type Message, publicId, shownText, storedId } from '../../store/messages.ts';
import type { Store } from '../../store/store.ts';
import { taskName } from '../../store/tasks.ts';
import { giveWay } from '../../support/clock.ts';
import { flatMapInSteps } from '../../support/pace.ts';
import { deliveriesOf } from '../../workers/pinned-mail.ts';
import type { Handler } from '../call.ts';
import { viewedTeam } from '../scope.ts';

const TEXT_CHARS = 6_000;
const SEEN_AT_ONCE = 100;
/** Each may have 1 MiB. */
const MESSAGES_PER_STEP = 4;

export function chatMessage(store: Store, message: Message, chars = TEXT_CHARS): ChatMessage {
  const nameOf = (id: number) => store.members.nameOf(id) ?? '';
  const approval = message.kind === 'approval' ? store.approvals.get(message.id) : undefined;
  const task = store.tasks.get(message.taskId);
  const text = approval?.request ?? shownText(message);
  return {
    id: publicId(message.id),
    from: message.sender,
    kind: message.kind,
    text: head(text, chars),
    truncated: text.length > chars,
    reply_to: message.replyTo === null ? undefined : publicId(message.replyTo),
    task_id: task && taskName(task),
    created_at: new Date(message.createdAt).toISOString(),
    to: deliveriesOf(store, message).map(({ memberId, state, isCopy }) => ({
      name: nameOf(memberId),
      state,
      copy: isCopy,
    })),
    approval: approval && {
      worker: nameOf(approval.workerId),
      subject: approval.subject,
      ending: approval.ending ?? undefined,
      reason: approval.reason ?? undefined,
    },
  };
}

export const chat: Handler<'chat'> = async ({ team: name, ids, member, whole, before, after, limit }, call) => {
  const { store } = call;
  const team = viewedTeam(call, name);
  if (whole && ids?.length !== 1) throw new TeamdError('invalid', '`whole` is for one message. Pass its id in `ids`.');
  const chars = whole ? Number.POSITIVE_INFINITY : undefined;
  const shown = (messageIds: number[]) =>
    flatMapInSteps(store.clock, messageIds, MESSAGES_PER_STEP, (id) => {
      const message = store.messages.get(id);
      return message?.teamId === team.id ? chatMessage(store, message, chars) : [];
    });
  if (ids) return { messages: await shown(ids.map(storedId)), more: false };
  const range = { before: before ? storedId(before) : undefined, after: after ? storedId(after) : undefined, limit };
  const party = member === undefined ? undefined : store.members.named(team.id, member);
  if (member !== undefined && !party) return { messages: [], more: false };
  const { rows, more } = party ? store.pages.messageIdsOf(party.id, range) : store.pages.messageIds(team.id, range);
  return { messages: await shown(rows.map(({ id }) => id)), more };
};

export const chatSeen: Handler<'chat_seen'> = async ({ team, through }, call) => {
  const { store } = call;
  const user = store.members.fixed(viewedTeam(call, team).id, 'user');
  for (;;) {
    const unread = store.deliveries
      .waiting(user.id, SEEN_AT_ONCE)
      .filter(({ messageId }) => messageId <= storedId(through));
    const handover = newHandoverId();
    store.transaction(() => {
      for (const { messageId } of unread) store.deliveries.hand(user, messageId, handover, "the user's view");
      new Mailboxes(store, [user]).consume(handover);
    });
    if (unread.length < SEEN_AT_ONCE) return { ok: true };
    await giveWay(store.clock);
  }
};
