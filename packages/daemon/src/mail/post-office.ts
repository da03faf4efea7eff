import { limits } from '@teamd/shared/limits';
import type { Delivery } from '../store/deliveries.ts';
import type { Member } from '../store/members.ts';
import { type Message, NOTICE_MARK, publicId } from '../store/messages.ts';
import type { Store } from '../store/store.ts';
import { storedWords, type Wording, words } from './wording.ts';

export interface Recipient {
  id: number;
  name: string;
  wake: Delivery['wake'];
  /** For a dispatch: who gets its outcome. */
  owedTo?: number;
  isCopy?: boolean;
}

export interface Draft {
  teamId: string;
  /** teamd itself when absent. */
  sender?: Pick<Member, 'id' | 'name'>;
  kind: Message['kind'];
  text: Wording;
  summary?: string;
  replyTo?: number | null;
  preempt?: boolean;
  taskId?: number | null;
  /** The worker for whose answer a notice stands. */
  about?: number;
}

/** Those who have asked for this worker's answer with `gather`. What needs a decision is never deferred. */
function gatherersOf(store: Store, { teamId, kind, sender, about = sender?.id }: Draft): number[] {
  if (about === undefined || kind === 'plan') return [];
  return store.gathers
    .recipientIds(teamId)
    .filter((recipientId) => store.gathers.has({ teamId, recipientId, workerId: about }));
}

/** The lead learns with its next delivery what the user and a member say to each other. */
function copyForLead(store: Store, { teamId, sender, kind }: Draft, recipients: Recipient[]): Recipient[] {
  const parties = [sender?.name, ...recipients.map(({ name }) => name)];
  if (!sender || kind === 'task' || !parties.includes('user') || parties.includes('lead')) return [];
  const lead = store.members.fixed(teamId, 'lead');
  return lead.leadId !== null && hasRoomForCopies(store, lead) ? [{ ...lead, wake: 'never', isCopy: true }] : [];
}

/** Copies must not use up the room for what is addressed to the lead. */
export const hasRoomForCopies = (store: Store, lead: Member) =>
  store.deliveries.hasRoom(lead.id, limits.unreadPerMember / 2, 'never');

/** Stores a message and queues it for each recipient. */
export function post(store: Store, draft: Draft, recipients: Recipient[]): Message {
  return store.transaction(() => {
    const { teamId, sender, kind } = draft;
    // What a worker is told to do must reach it as it was written.
    const isToShow = !sender && recipients.every(({ name }) => name === 'lead' || name === 'user');
    const redact = isToShow ? store.redactorOf(teamId) : String;
    const written = storedWords(draft.text);
    const text = redact(written.text);
    const message = store.messages.add({
      teamId,
      senderId: sender?.id ?? null,
      sender: sender?.name ?? 'system',
      kind,
      text,
      shownText: written.shownText && redact(written.shownText),
      summary: draft.summary ?? null,
      replyTo: draft.replyTo ?? null,
      taskId: draft.taskId ?? null,
      preempt: draft.preempt ?? false,
    });
    const gathering = gatherersOf(store, draft);
    const copies = copyForLead(store, draft, recipients);
    for (const { id, wake: asked, owedTo = null, isCopy = false } of [...recipients, ...copies]) {
      const wake = asked === 'now' && gathering.includes(id) ? 'deferred' : asked;
      store.deliveries.add({ id, teamId }, { messageId: message.id, wake, owedTo, isCopy });
    }
    const to = recipients.filter(({ isCopy }) => !isCopy).map(({ name }) => name);
    const data = { id: publicId(message.id), from: message.sender, to, kind, chars: text.length };
    store.events.append('message.stored', { teamId, memberId: sender?.id, messageId: message.id }, data);
    return message;
  });
}

export interface NoticeOptions extends Pick<Draft, 'replyTo' | 'taskId' | 'about'> {
  /** Default: the lead. */
  to?: number;
  wake?: Delivery['wake'];
}

export function postNotice(store: Store, teamId: string, text: Wording, options: NoticeOptions = {}): Message {
  const { id, name } = (options.to && store.members.get(options.to)) || store.members.fixed(teamId, 'lead');
  const { replyTo, taskId, about } = options;
  const draft: Draft = { teamId, kind: 'system', text: words`${NOTICE_MARK}${text}`, replyTo, taskId, about };
  return post(store, draft, [{ id, name, wake: options.wake ?? 'now' }]);
}
