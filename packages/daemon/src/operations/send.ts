import type { InputOf, OutputOf } from '@teamd/shared/operations/table';
import { NAMES_SHOWN } from '../mail/addressing.ts';
import { staleWarning } from '../mail/presence.ts';
import { directs } from '../store/members.ts';
import { type Message, publicId, storedId } from '../store/messages.ts';
import type { PauseReason } from '../store/workers.ts';
import { taskIn } from '../tasks/lookup.ts';
import { pin } from '../teams/pinning.ts';
import { type Outgoing, send } from '../teams/sending.ts';
import { listed } from '../workers/lookup.ts';
import type { Call } from './call.ts';
import { howToWait, joinHints } from './hints.ts';
import { memberIn, sharedTeamOf } from './scope.ts';

const PAUSED_HINT =
  'That was the last message to a teammate that max_peer_messages allows. End your turn with where things stand.';

const isPersons = (reason: PauseReason) => reason === 'user' || reason === 'attached';

const PINNED_HINT = 'Pinned. Each conversation, now or later, reads it with its next mail. No answer comes.';

const shown = (recipients: { name: string }[]) => recipients.slice(0, NAMES_SHOWN).map(({ name }) => name);
const unshown = ({ length }: unknown[]) =>
  length > NAMES_SHOWN && `It goes to ${length - NAMES_SHOWN} more than are listed.`;

export function messageFields({ id, sender, kind, replyTo, threadId, createdAt }: Message) {
  return {
    id: publicId(id),
    from: sender,
    kind,
    reply_to: replyTo === null ? null : publicId(replyTo),
    thread_id: publicId(threadId ?? id),
    created_at: new Date(createdAt).toISOString(),
  };
}

export type SendNeeds = 'processes' | 'retryQueue' | 'settings' | 'supervisor';

/** A paused worker is given no mail, so nothing cuts its turn short. */
const isInterruptible = ({ store, supervisor }: Call<'supervisor'>, id: number) =>
  store.workers.get(id)?.pauses.length === 0 && supervisor.runner(id).live?.conversation.isWorking;

export function sendMessage(
  input: InputOf<'send_message'> & Pick<Outgoing, 'isNoteToSelf'>,
  call: Call<SendNeeds>,
): OutputOf<'send_message'> {
  const { store, caller } = call;
  const team = sharedTeamOf(call, input.team);
  const me = memberIn(call, team);
  const { text, mentions, summary, preempt, isNoteToSelf } = input;
  const replyTo = input.reply_to === undefined ? undefined : storedId(input.reply_to);
  const taskId = input.task_id === undefined ? undefined : taskIn(store, team, input.task_id).id;
  return call.commit(() => {
    const outgoing = {
      text,
      mentions,
      summary,
      preempt,
      replyTo,
      noReply: input.no_reply,
      gather: input.gather,
      taskId,
      isNoteToSelf,
    };
    if (input.pin) {
      const present = [...store.workers.roster(team.id), ...store.joined.inTeam(team.id)];
      const message = messageFields(pin(store, me, outgoing));
      return { message, matched_recipients: shown(present), hint: joinHints(PINNED_HINT, unshown(present)) };
    }
    const { message, recipients, dead, pausedSender } = send(store, call.settings.of(team), me, outgoing);
    if (caller.role === 'worker') {
      const sent = { id: message.id, recipientIds: recipients.map(({ id }) => id) };
      // Through the queue, to stay in order with what the worker's own stream has said.
      store.afterCommit(() =>
        call.retryQueue.run(() => call.supervisor.runner(caller.workerId).live?.conversation.noteSent(sent)),
      );
    }
    const overBudget = recipients.filter(({ id }) => store.workers.get(id)?.pauses.includes('budget'));
    const paused = recipients.filter(({ id }) => store.workers.get(id)?.pauses.some(isPersons));
    const expectsReply = recipients.some(({ name, owedTo }) => owedTo && !dead.includes(name));
    const revival = directs(me)
      ? 'worker_add with on_existing "reuse" revives them.'
      : 'Only the lead can revive them.';
    return {
      message: { ...messageFields(message), task_id: input.task_id },
      matched_recipients: shown(recipients),
      interrupted: preempt ? shown(recipients.filter(({ id }) => isInterruptible(call, id))) : undefined,
      ...(dead.length > 0 && {
        dead_recipients: dead.slice(0, NAMES_SHOWN),
        dead_recipients_hint: `They are not running, so it waits for them. ${revival}`,
      }),
      hint: joinHints(
        unshown(recipients),
        pausedSender && PAUSED_HINT,
        paused.length > 0 && `Paused until the user resumes them: ${listed(paused)}.`,
        overBudget.length > 0 && `Paused until the user raises a budget: ${listed(overBudget)}.`,
        staleWarning(
          call,
          recipients.map(({ id }) => id),
        ),
        expectsReply && howToWait(call),
      ),
    };
  });
}
