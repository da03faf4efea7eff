import { TeamdError } from '@teamd/shared/errors';
import type { ChatMessage } from '@teamd/shared/operations/views';
import { head } from '@teamd/shared/text';
import { Mailboxes, newHandoverId } from '../../mail/handovers.ts';
import { type Message, publicId, storedId } from '../../store/messages.ts';
import type { Store } from '../../store/store.ts';
import { taskName } from '../../store/tasks.ts';
import type { Handler } from '../call.ts';
import { viewedTeam } from '../scope.ts';

const TEXT_CHARS = 6_000;
const SEEN_AT_ONCE = 1_000;

export function chatMessage(store: Store, message: Message, chars = TEXT_CHARS): ChatMessage {
  const nameOf = (id: number) => store.members.nameOf(id) ?? '';
  const approval = message.kind === 'approval' ? store.approvals.get(message.id) : undefined;
  const task = store.tasks.get(message.taskId);
  const text = approval?.request ?? message.text;
  return {
    id: publicId(message.id),
    from: message.sender,
    kind: message.kind,
    text: head(text, chars),
    truncated: text.length > chars,
    reply_to: message.replyTo === null ? undefined : publicId(message.replyTo),
    task_id: task && taskName(task),
    created_at: new Date(message.createdAt).toISOString(),
    to: store.deliveries
      .ofMessage(message.id)
      .map(({ memberId, state, isCopy }) => ({ name: nameOf(memberId), state, copy: isCopy })),
    approval: approval && {
      worker: nameOf(approval.workerId),
      subject: approval.subject,
      ending: approval.ending ?? undefined,
    },
  };
}

export const chat: Handler<'chat'> = ({ team: name, ids, member, whole, before, after, limit }, call) => {
  const { store } = call;
  const team = viewedTeam(call, name);
  if (whole && ids?.length !== 1) throw new TeamdError('invalid', '`whole` is for one message. Pass its id in `ids`.');
  if (ids) {
    const found = ids
      .flatMap((id) => store.messages.get(storedId(id)) ?? [])
      .filter(({ teamId }) => teamId === team.id);
    const chars = whole ? Number.POSITIVE_INFINITY : undefined;
    return { messages: found.map((message) => chatMessage(store, message, chars)), more: false };
  }
  const range = { before: before ? storedId(before) : undefined, after: after ? storedId(after) : undefined, limit };
  const party = member === undefined ? undefined : store.members.named(team.id, member);
  if (member !== undefined && !party) return { messages: [], more: false };
  const { rows, more } = party ? store.pages.messagesOf(party.id, range) : store.pages.messages(team.id, range);
  return { messages: rows.map((message) => chatMessage(store, message)), more };
};

export const chatSeen: Handler<'chat_seen'> = ({ team, through }, call) => {
  const { store } = call;
  const mail = new Mailboxes(store, [store.members.fixed(viewedTeam(call, team).id, 'user')]);
  const letters = [...mail.waiting(SEEN_AT_ONCE)].filter(({ message }) => message.id <= storedId(through));
  const handover = newHandoverId();
  store.transaction(() => {
    mail.lease(letters, handover, "the user's view");
    mail.consume(handover);
  });
  return { ok: true };
};
