import { TeamdError } from '@teamd/shared/errors';
import type { EventData, EventType } from '@teamd/shared/events';
import type { OutputOf } from '@teamd/shared/operations/table';
import type { Step } from '@teamd/shared/operations/views';
import { pushedClient } from '../../leads/client.ts';
import type { Member } from '../../store/members.ts';
import type { PastEvent, Range } from '../../store/pages.ts';
import type { Store } from '../../store/store.ts';
import { shownResult, shownText } from '../../workers/transcript.ts';
import type { Handler } from '../call.ts';
import { recordRedactor } from '../secrets.ts';

type Content = Omit<Step, 'position' | 'at'>;

const optional = (value: EventData[string]) => (value === undefined ? undefined : String(value));
const note = (text: string, error?: boolean): Content => ({ kind: 'note', text, error });

const CONTENTS: Partial<Record<EventType, (data: EventData, event: PastEvent, store: Store) => Content>> = {
  'turn.started': () => ({ kind: 'turn', text: '' }),
  'turn.ended': ({ outcome, cause }) => ({
    kind: 'turn_end',
    text: cause ? `${outcome} (${cause})` : String(outcome),
    error: outcome === 'failed',
  }),
  'mail.seen': (_, { messageId }, store) => {
    const message = store.messages.get(messageId);
    return { kind: 'input', from: message?.sender, text: message?.text ?? '' };
  },
  'step.text': ({ text }) => ({ kind: 'text', text: String(text) }),
  'step.tool_call': ({ call, tool, input, diff }) => ({
    kind: 'call',
    call: String(call),
    tool: String(tool),
    text: String(input),
    diff: optional(diff),
  }),
  'step.tool_result': ({ call, text, error, diff }) => ({
    kind: 'result',
    call: String(call),
    text: String(text),
    error: error === true,
    diff: optional(diff),
  }),
  'approval.closed': ({ id, ending }) => note(`Request ${id}: ${ending}`),
  'worker.crashed': ({ how }) => note(`Crashed: ${how}`, true),
  'worker.dead': ({ why }) => note(`Dead: ${why}`, true),
  'worker.turned': ({ task, resumed }) =>
    note(resumed ? `Back in the conversation of ${task}` : `A new conversation, for ${task}`),
  'worker.reset': ({ why }) => note(`Lost its memory: ${why}`, true),
  'worker.backed_off': ({ seconds, why }) => note(`Tries again in ${seconds} s: ${why}`),
  'worker.paused': () => note('Paused'),
  'worker.resumed': () => note('Resumed'),
  'worker.removed': () => note('Removed'),
};

function ownTranscript(store: Store, member: Member, range: Range): OutputOf<'transcript'> {
  const lead = store.leads.get(member.leadId);
  const page = lead?.transcript ? pushedClient(lead.client)?.readSteps?.(lead.transcript, range) : undefined;
  if (!page) {
    const unavailable = `${member.name} runs in a terminal of its own, and teamd has no transcript of it.`;
    return { steps: [], more: false, unavailable };
  }
  return { steps: page.rows, more: page.more };
}

export function workerSteps(store: Store, workerId: number, range: Range): OutputOf<'transcript'> {
  const { rows, more } = store.pages.events(workerId, Object.keys(CONTENTS) as EventType[], range);
  const steps = rows.flatMap((event) => {
    const content = CONTENTS[event.type]?.(event.data, event, store);
    return content ? { position: event.seq, at: new Date(event.at).toISOString(), ...content } : [];
  });
  return { steps, more };
}

export const transcript: Handler<'transcript'> = ({ member_id, ...range }, call) => {
  const { store } = call;
  const member = store.members.get(member_id);
  if (!member) throw new TeamdError('not_found', `There is no member ${member_id}. overview shows the ids.`);
  if (member.kind === 'worker' && !store.teams.get(member.teamId)?.hasTranscripts) {
    return { steps: [], more: false, unavailable: `${member.name}'s transcript was erased after retention_days.` };
  }
  const page = member.kind === 'worker' ? workerSteps(store, member.id, range) : ownTranscript(store, member, range);
  const redact = recordRedactor(call, { id: member.teamId });
  const shown = (text: string) => shownText(text, redact);
  return {
    ...page,
    steps: page.steps.map((step) => ({
      ...step,
      text: step.kind === 'result' ? shownResult(step.text, redact) : shown(step.text),
      diff: step.diff && shown(step.diff),
    })),
  };
};
