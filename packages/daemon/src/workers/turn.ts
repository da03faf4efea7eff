// What is remembered of a running turn, and what is recorded when it ends.

import { shorten } from '@teamd/shared/text';
import type { Adapter, TurnResult } from '../adapters/contract.ts';
import { isQuestion } from '../mail/text.ts';
import { peopleText } from '../mail/wording.ts';
import type { Member } from '../store/members.ts';
import type { Worker } from '../store/workers.ts';
import { BoundedMap } from '../support/bounded-map.ts';
import { recordFinalText, type SentMessage, type TurnFacts } from './final-texts.ts';
import { gatesOf } from './gates.ts';
import { recordInterruption, type Shortfall } from './outcomes.ts';
import type { Uses } from './services.ts';
import { moveWorker } from './transitions.ts';
import { recordFailedTurn } from './vendor-failures.ts';
import { describeFailure } from './wording.ts';

const LAST_WORDS_CHARS = 600;
/** Far more than a model calls at once. A host may never send their results. */
export const MOST_OPEN_CALLS = 100;

export class Turn {
  mayConclude = false;
  /** It has taken in mail. A turn that a background command started has not. */
  tookInput = false;
  lastMessage: SentMessage | undefined;
  /** The latest tool call other than a to-do list, if it was a message. */
  messageCall: string | undefined;
  interruptedBy: Member | undefined;
  readonly taskIds = new Set<number>();
  /** The members that it has written to. */
  readonly addressed = new Set<number>();
  /** The calls that have no result yet. */
  readonly openCalls = new BoundedMap<{ name: string; input: string }>(MOST_OPEN_CALLS);

  get facts(): TurnFacts {
    const { mayConclude, messageCall, lastMessage, taskIds } = this;
    return { mayConclude, lastMessage: messageCall ? lastMessage : undefined, taskIds: [...taskIds] };
  }
}

export interface TurnEnd {
  /** With its secrets hidden. */
  result: TurnResult;
  adapter: Adapter;
  /** What to say if it was interrupted. */
  interruption: Shortfall;
  /** It failed, and is about to be tried again. */
  isRetried: boolean;
}

/** Call within a transaction. */
export function recordTurnEnd(services: Uses<'store' | 'settings'>, worker: Worker, turn: Turn, end: TurnEnd): void {
  const { store } = services;
  const { result } = end;
  const { outcome } = result;
  const { facts } = turn;
  const team = store.teams.require(worker.teamId);
  const text = outcome === 'completed' ? result.text : '';
  const told = outcome === 'completed' ? recordFinalText(store, worker, facts, text) : [];
  // A word to the lead in passing is no question.
  const written = [...turn.addressed].filter(
    (id) => store.workers.get(id) || facts.lastMessage?.recipientIds.includes(id),
  );
  const ended = {
    inTurn: end.isRetried,
    lastTurn: outcome,
    lastWords: text.trim() ? shorten(text, LAST_WORDS_CHARS) : null,
    awaits: [...new Set([...written, ...(isQuestion(text) ? told : [])])],
    needsIdleCheck: outcome === 'completed' && !team.isOneOff && Boolean(gatesOf(services, team).worker_idle),
  };
  const failed = outcome === 'failed' && {
    cause: result.cause,
    failure: peopleText(describeFailure(end.adapter, result, worker.host)),
  };
  moveWorker(store, worker.id, 'end_turn', ended, { outcome, ...failed });
  if (worker.host !== null) store.workspaces.noteTurnEnd(worker.id);

  if (outcome === 'completed') store.reports.endTurn(worker.id);
  else if (outcome === 'interrupted') recordInterruption(store, worker, end.interruption);
  else if (!end.isRetried) recordFailedTurn(store, worker, result, describeFailure(end.adapter, result, worker.host));
}
