import { TeamdError } from '@teamd/shared/errors';
import { limits } from '@teamd/shared/limits';
import type { Settings } from '../config/settings.ts';
import { resolveRecipients } from '../mail/addressing.ts';
import { hasRoomForCopies, post, type Recipient } from '../mail/post-office.ts';
import { checkText } from '../mail/text.ts';
import { modelText, type Wording } from '../mail/wording.ts';
import type { RosterEntry } from '../store/crew.ts';
import { directs, type Member } from '../store/members.ts';
import { type Message, publicId } from '../store/messages.ts';
import type { Store } from '../store/store.ts';
import { isPresent, type Worker } from '../store/workers.ts';
import { checkMayWrite } from '../tasks/attempts/blindness.ts';
import { easeEscalation } from '../tasks/follow-up.ts';
import { departureOf } from '../tasks/lookup.ts';
import { resumeRejected } from '../tasks/rejections.ts';
import { releaseWorkerTasks } from '../tasks/worker-tasks.ts';
import { noteNewJob } from '../workers/account-notices.ts';
import { countPeerMessage, liftPeerPauses } from '../workers/peer-limit.ts';
import { liftRepeatPause } from '../workers/repeats.ts';
import { drawIn } from '../workers/reports.ts';
import { moveWorker, resumeFromVendor } from '../workers/transitions.ts';

export interface Outgoing {
  text: Wording;
  mentions?: string[];
  summary?: string;
  preempt?: boolean;
  noReply?: boolean;
  replyTo?: number;
  taskId?: number;
  gather?: boolean;
  /** Who gets the outcome, if not the sender. */
  outcomeTo?: number;
  /** Only `teamd send` can ask for one. In a tool call, the sender's own name is a mistake. */
  isNoteToSelf?: boolean;
}

export interface Sent {
  message: Message;
  recipients: Recipient[];
  /** Recipients that will not read it unless they are revived. */
  dead: string[];
  pausedSender: boolean;
}

function repliedMessage(store: Store, sender: Member, id: number): Message {
  const message = store.messages.get(id);
  if (message?.teamId === sender.teamId) return message;
  throw new TeamdError('not_found', `This team has no message ${publicId(id)}. Check \`reply_to\`, or leave it out.`);
}

function checkRoom(store: Store, { id, name, wake }: Recipient): void {
  if (store.deliveries.hasRoom(id, limits.unreadPerMember, wake)) return;
  throw new TeamdError(
    'limit',
    `${name} has 10,000 unread messages, which is the limit. Nothing was sent. Send again once it has read some.`,
  );
}

/** While a plan is open, what a worker writes is one only if this turn was asked for another. */
function isWritingPlan(store: Store, worker: Worker): boolean {
  const own = store.reports.ofWorker(worker.id).filter(({ inTurn }) => inTurn);
  return own.length > 0 ? own.some(({ isPlan }) => isPlan) : store.messages.openPlanIds(worker).length === 0;
}

/** A new job is a fresh start, and worth a try before a usage limit resets: the person may have raised that. */
function giveJob(store: Store, workerId: number): void {
  const worker = moveWorker(store, workerId, 'get_job', { peerMessages: 0 });
  liftRepeatPause(store, worker);
  if (worker.limitedUntil !== null) resumeFromVendor(store, workerId);
  noteNewJob(store, worker);
  easeEscalation(store, workerId);
}

/** Addresses and stores a member's own message. Call within a transaction, which a refusal rolls back. */
export function send(store: Store, settings: Settings, sender: Member, outgoing: Outgoing): Sent {
  const text = modelText(outgoing.text);
  const { mentions, summary, preempt, noReply, replyTo, taskId, gather } = outgoing;
  const { teamId } = sender;
  checkText(text, 'text');
  if (preempt && noReply) {
    throw new TeamdError('invalid', '`preempt` starts a turn and `no_reply` starts none. Pass only one of them.');
  }
  if (gather && noReply)
    throw new TeamdError('invalid', '`gather` waits for answers and `no_reply` asks for none. Pass only one of them.');
  if (gather && !directs(sender)) throw new TeamdError('forbidden', 'Only the lead may pass `gather`. Leave it out.');
  const entries = new Map<string, RosterEntry | undefined>();
  const workerNamed = (name: string) => {
    if (!entries.has(name)) entries.set(name, store.crew.entryNamed(teamId, name));
    return entries.get(name);
  };
  const worker = [workerNamed(sender.name)].find((one) => one?.id === sender.id);
  const members = store.joined.inTeam(teamId);
  const joined = members.map(({ name }) => name);
  const isPeer = (name: string) => workerNamed(name) !== undefined || joined.includes(name);
  const everyone = () => [...store.workers.roster(teamId).map(({ name }) => name), ...joined].values();
  const replied = replyTo === undefined ? undefined : repliedMessage(store, sender, replyTo);
  const names = resolveRecipients({
    text,
    mentions,
    sender: outgoing.isNoteToSelf ? undefined : sender.name,
    explainAbsence: (name) => departureOf(store, teamId, name),
    workers: { includes: isPeer, [Symbol.iterator]: everyone },
    repliesTo: replied?.senderId ? replied.sender : undefined,
    defaultRecipient: worker && (store.members.nameOf(worker.lastDispatcher) ?? 'lead'),
  });
  const recipients = names.map((name): Recipient => {
    const wake = noReply ? 'never' : 'now';
    const asWorker = workerNamed(name);
    const { id } =
      asWorker ??
      members.find((one) => one.name === name) ??
      store.members.fixed(teamId, name === 'lead' ? name : 'user');
    return {
      id,
      name,
      wake,
      owedTo: asWorker && directs(sender) && !noReply ? (outgoing.outcomeTo ?? sender.id) : undefined,
    };
  });
  if (worker) checkMayWrite(store, worker.id, recipients);
  for (const recipient of recipients) checkRoom(store, recipient);
  const workers = names.flatMap((name) => workerNamed(name) ?? []);
  const workerIds = workers.map(({ id }) => id);
  const isToPeers = !directs(sender) && names.some(isPeer);
  if (isToPeers && store.workers.get(sender.id)?.pauses.includes('peer_messages')) {
    throw new TeamdError(
      'limit',
      'You have reached max_peer_messages, so nothing was sent. End your turn with where things stand. The lead will be told.',
    );
  }

  const lead = store.members.fixed(teamId, 'lead');
  const isCopied = isToPeers && settings.lead_sees_all && !names.includes('lead') && hasRoomForCopies(store, lead);
  const copies: Recipient[] = isCopied ? [{ id: lead.id, name: lead.name, wake: 'never', isCopy: true }] : [];
  const isPlan = worker?.isPlanning && !isToPeers && isWritingPlan(store, store.workers.require(worker.id));
  const kind = isPlan ? 'plan' : recipients.some(({ owedTo }) => owedTo) ? 'dispatch' : replied ? 'reply' : 'message';
  const message = post(store, { teamId, sender, kind, text: outgoing.text, summary, replyTo, preempt, taskId }, [
    ...recipients,
    ...copies,
  ]);

  if (directs(sender)) {
    liftPeerPauses(store, teamId);
    releaseWorkerTasks(store, teamId);
    if (!noReply)
      resumeRejected(
        store,
        teamId,
        recipients.map(({ id }) => id),
      );
  }
  for (const { id } of recipients.filter(({ owedTo }) => owedTo)) {
    giveJob(store, id);
    if (gather) store.gathers.add({ teamId, recipientId: sender.id, workerId: id });
  }
  if (worker && isToPeers && !noReply) drawIn(store, sender.id, workerIds, text);
  return {
    message,
    recipients,
    dead: workers.filter((one) => !isPresent(one)).map(({ name }) => name),
    pausedSender:
      isToPeers &&
      worker !== undefined &&
      countPeerMessage(store, store.workers.require(worker.id), message.id, settings.max_peer_messages),
  };
}
