// Messages that hold for the whole team, also for those who come later. Call within a transaction.
import { TeamdError } from '@teamd/shared/errors';
import { limits } from '@teamd/shared/limits';
import { openingNames } from '../mail/addressing.ts';
import { post } from '../mail/post-office.ts';
import { checkText } from '../mail/text.ts';
import { directs, type Member } from '../store/members.ts';
import { type Message, publicId } from '../store/messages.ts';
import type { Store } from '../store/store.ts';
import type { Outgoing } from './sending.ts';

type Pinned = Outgoing & { text: string };

export const pinnedIn = (store: Store, teamId: string) =>
  store.pins.idsIn(teamId).map((messageId) => store.messages.require(messageId));

function checkIsForAll({ text, mentions = [], preempt, gather, taskId }: Pinned): void {
  if (preempt || gather || taskId !== undefined) {
    const fix = 'Leave out `preempt`, `gather` and `task_id`.';
    throw new TeamdError('invalid', `A pinned message wakes nobody, and holds for every task. ${fix}`);
  }
  if (openingNames(text, mentions).length > 0) {
    const fix = 'Name nobody, or send it without `pin`.';
    throw new TeamdError('invalid', `A pinned message goes to the whole team. Nothing was sent. ${fix}`);
  }
}

function checkRoom(others: Message[], text: string): void {
  const chars = others.reduce((sum, one) => sum + one.text.length, text.length);
  if (others.length < limits.pins && chars <= limits.pinnedChars) return;
  const pinned = others.map(({ id }) => publicId(id)).join(', ');
  const fix = pinned
    ? `Shorten it, or replace one of ${pinned} by naming it in \`reply_to\`. The user can also run \`teamd unpin\`.`
    : 'Put the text in a file, and pin its path.';
  throw new TeamdError(
    'limit',
    `A team may have ${limits.pins} pinned messages of ${limits.pinnedChars} characters in all, and this would make ${others.length + 1} of ${chars}. Nothing was sent. ${fix}`,
  );
}

/** Conversations that have read it keep it. */
export function unpin(store: Store, by: Member, messageId: number): void {
  const message = store.messages.get(messageId);
  if (message?.teamId !== by.teamId || !store.pins.has(messageId)) {
    const pinned = store.pins.idsIn(by.teamId).map(publicId).join(', ') || 'none';
    throw new TeamdError('not_found', `${publicId(messageId)} is not pinned in this team. Pinned: ${pinned}.`);
  }
  if (message.sender === 'user' && by.kind !== 'user')
    throw new TeamdError('forbidden', `The user pinned ${publicId(messageId)}, and only they can take it down.`);
  store.pins.remove(messageId);
  for (const member of store.joined.inTeam(by.teamId)) store.deliveries.withdraw(member, messageId, 'being unpinned');
  store.events.append(
    'message.unpinned',
    { teamId: by.teamId, memberId: by.id, messageId },
    { id: publicId(messageId) },
  );
}

/** With `replyTo` it takes the place of that one. */
export function pin(store: Store, sender: Member, outgoing: Pinned): Message {
  const { teamId } = sender;
  const { text, summary, replyTo } = outgoing;
  if (!directs(sender)) throw new TeamdError('forbidden', 'Only the lead and the user may pass `pin`. Ask the lead.');
  checkText(text, 'text');
  checkIsForAll(outgoing);
  if (replyTo !== undefined) unpin(store, sender, replyTo);
  checkRoom(pinnedIn(store, teamId), text);
  const members = store.joined.inTeam(teamId).map(({ id, name }) => ({ id, name, wake: 'never' as const }));
  const message = post(store, { teamId, sender, kind: 'message', text, summary, replyTo }, members);
  store.pins.add(teamId, message.id);
  store.events.append(
    'message.pinned',
    { teamId, memberId: sender.id, messageId: message.id },
    { id: publicId(message.id) },
  );
  return message;
}

/** teamd cannot tell the conversations in a terminal apart, so each joining counts as a new one. */
export function givePinned(store: Store, member: Member): void {
  for (const messageId of store.pins.idsIn(member.teamId)) {
    const known = store.deliveries.get(member.id, messageId);
    if (!known) store.deliveries.ensure(member, messageId, 'never');
    else if (known.state === 'seen') store.deliveries.requeue(member, known, 'it joined again', true);
  }
}
