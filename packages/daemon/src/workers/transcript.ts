// A worker's steps, as they are kept in the event log.

import type { EventData, EventType } from '@teamd/shared/events';
import { bothEnds } from '@teamd/shared/output';
import { shorten } from '@teamd/shared/text';
import type { SessionEvent } from '../adapters/contract.ts';
import type { Redact } from '../config/environments.ts';
import type { Store } from '../store/store.ts';
import type { Worker } from '../store/workers.ts';

const STEP_CHARS = 4_000;

type Step = Extract<SessionEvent, { type: 'text' | 'tool_call' | 'tool_result' }>;

/** Cut with room to spare first, so that neither a huge text is searched nor a secret cut in two is missed. */
export const shownText = (text: string, redact: Redact) => shorten(redact(shorten(text, 4 * STEP_CHARS)), STEP_CHARS);

/** The same for what a tool gave back, whose error may come last. */
export const shownResult = (text: string, redact: Redact) =>
  bothEnds(redact(bothEnds(text, 4 * STEP_CHARS)), STEP_CHARS);

function dataOf(step: Step): EventData {
  if (step.type === 'text') return { text: step.text };
  if (step.type === 'tool_call') return { call: step.id, tool: step.name, input: step.input, diff: step.diff };
  return { call: step.id, text: step.text, error: step.isError, diff: step.diff };
}

export function recordStep(store: Store, worker: Worker, step: Step, redact: Redact): void {
  const type: EventType = `step.${step.type}`;
  const shown = (key: string) => (step.type === 'tool_result' && key === 'text' ? shownResult : shownText);
  const entries = Object.entries(dataOf(step)).map(([key, value]) => [
    key,
    typeof value === 'string' ? shown(key)(value, redact) : value,
  ]);
  store.transaction(() => {
    if (step.type === 'tool_call') store.workers.countToolCall(worker.id);
    store.events.about(worker, type, Object.fromEntries(entries));
  });
}
