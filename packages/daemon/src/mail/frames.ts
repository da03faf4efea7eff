// How mail is written into a model's context.
import { head, oneLine } from '@teamd/shared/text';
import type { Delivery } from '../store/deliveries.ts';
import { type Message, publicId } from '../store/messages.ts';

export interface Letter {
  message: Message;
  delivery: Pick<Delivery, 'memberId' | 'isRepeat' | 'isCopy'>;
  team: string;
  task?: string;
  /** Whom the original of a copy went to. */
  to?: string[];
  isPinned?: boolean;
}

/** No body can know the fence's id. This keeps it from imitating a frame with another. */
function defuse(text: string): string {
  return text.replace(/<(\/?mail-[0-9a-f]{8})/gi, '&lt;$1');
}

/** One message between fences that carry the hand-over's id, cut to `chars` if it is longer. */
export function frame(
  { message, delivery, team, task, to, isPinned }: Letter,
  handover: string,
  chars = Number.POSITIVE_INFINITY,
): string {
  const id = publicId(message.id);
  const attributes = [
    `id="${id}" from="${message.sender}" team="${team}"`,
    message.replyTo !== null && `reply_to="${publicId(message.replyTo)}"`,
    task && `task="${task}"`,
    to && `to="${to}"`,
    isPinned && 'pinned="true"',
    delivery.isCopy && 'copy="true"',
    delivery.isRepeat && 'possible_repeat="true"',
  ];
  const shown = head(message.text, chars);
  const isCut = shown.length < message.text.length;
  return [
    `<mail-${handover} ${attributes.filter(Boolean).join(' ')}>`,
    ...(isCut && message.summary ? [`Summary: ${defuse(oneLine(message.summary, 200))}`] : []),
    defuse(shown),
    `</mail-${handover}>`,
    ...(message.kind === 'plan' && !delivery.isCopy
      ? [`[${message.sender} is read-only until you approve a plan: plan_answer id=${id}]`]
      : []),
    ...(isCut
      ? [
          `[truncated: ${message.text.length} characters in all. The rest: inbox_read message_id=${id} offset=${shown.length}]`,
        ]
      : []),
  ].join('\n');
}
