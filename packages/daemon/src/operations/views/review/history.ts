// A task's events, in words for people.
import type { Move } from '@teamd/shared/operations/review';
import type { PastEvent } from '../../../store/pages.ts';
import type { Store } from '../../../store/store.ts';

type Told = Pick<Move, 'who' | 'did'> & { isSetback?: boolean };

/** `holder` had the task after the move. Moves that are only teamd's bookkeeping are left out. */
function tell(what: string, holder: string | undefined, { by, cause, why }: PastEvent['data']): Told | undefined {
  const who = by === undefined ? undefined : String(by);
  const [, verb = what, decider] = /^(approved|overridden|picked) by (.+)$/.exec(what) ?? [];
  const blocked = cause === 'conflict' ? 'Sent back for a conflict' : cause ? 'Sent back by its checks' : 'Sent back';
  const told: Record<string, Told | undefined> = {
    created: { did: 'Created' },
    handed_out: { who: holder, did: 'got it' },
    claimed: { who: holder, did: 'took it' },
    checking: { who: holder, did: 'handed it in' },
    submitted: { did: 'Ready for review' },
    approved: { who: decider, did: 'approved it' },
    overridden: { who: decider, did: 'approved it over its failing gate' },
    picked: { who: decider, did: `picked the attempt of ${holder}` },
    rejected: { who, did: who ? 'sent it back' : 'Sent back', isSetback: true },
    paused: { who, did: who ? 'rejected it once too often, which paused it' : 'Paused', isSetback: true },
    left_to_lead: { who, did: 'rejected the attempts once too often, so the lead picks', isSetback: true },
    blocked: { did: blocked, isSetback: true },
    landed: { did: "Landed on the team's branch" },
    completed: { did: 'Completed' },
    requeued: { did: 'Put back on the board' },
    cancelled: { who, did: who ? 'cancelled it' : 'Cancelled' },
    edited: { who, did: who ? 'edited it' : 'Edited' },
    reviewer_left: { did: 'Its reviewer left, so the lead reviews it' },
    given_to_one: { did: 'Given to one member, which ends the attempts' },
    stuck: { did: 'Stopped, and the lead was told' },
    attempting: why ? { who, did: 'sent all attempts back', isSetback: true } : { did: 'Attempts began' },
    attempt_checking: { who: holder, did: 'handed in an attempt' },
    attempt_blocked: { who: holder, did: 'got the attempt back from its checks', isSetback: true },
    attempt_cancelled: { who: holder, did: holder ? 'has nothing to pick' : 'An attempt ended', isSetback: true },
  };
  return told[verb];
}

export function historyOf(store: Store, events: PastEvent[]): Move[] {
  return events.flatMap(({ seq, at, memberId, data }) => {
    const told = tell(String(data.what), store.members.nameOf(memberId), data);
    if (!told) return [];
    const { who, did, isSetback = false } = told;
    const why = data.why === undefined ? undefined : String(data.why);
    return { seq, at: new Date(at).toISOString(), who, did, why, setback: isSetback, by_gate: data.cause === 'gate' };
  });
}
