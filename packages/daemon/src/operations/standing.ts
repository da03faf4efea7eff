import { digest } from '@teamd/shared/digest';
import { TeamdError } from '@teamd/shared/errors';
import type { OutputOf } from '@teamd/shared/operations/table';
import type { StandingServices } from '../progress/reasons.ts';
import { standingOf } from '../progress/standing.ts';
import type { Team } from '../store/teams.ts';
import { sleep } from '../support/clock.ts';
import { withDeadline } from '../support/deadline.ts';
import { nextEvent } from '../support/next-event.ts';
import type { Call, Handler } from './call.ts';
import { teamsCalled } from './history/scope.ts';
import { teamOf } from './scope.ts';

/** A burst of changes makes one look. */
const LEAST_GAP_MS = 100;
/** A look reads every worker. */
const GAP_MS_A_WORKER = 0.5;
/** For what changes with no pass, such as a lead's turn or a silence that has grown too long. */
const LONGEST_GAP_MS = 1_000;
const LISTED_REASONS = 50;

type Needs = keyof StandingServices | 'reach';

function look(call: Call<Needs>, team: Team): OutputOf<'standing'> {
  const { store } = call;
  const { state, text, reasons } = standingOf(call, team);
  const boxes = [store.members.fixed(team.id, 'user').id, ...(team.leadId === null ? [team.leadMemberId] : [])];
  const seen = {
    state,
    text,
    reasons: reasons.slice(0, LISTED_REASONS).map(({ state, text }) => ({ state, text })),
    tasks: store.progress.taskCounts(team.id),
  };
  return {
    team: team.name,
    team_id: team.id,
    ...seen,
    unread: team.status === 'active' ? boxes.reduce((sum, id) => sum + store.deliveries.unreadCount(id), 0) : 0,
    mark: digest(JSON.stringify(seen)),
  };
}

async function untilDifferent(call: Call<Needs>, first: Team, after: string | undefined) {
  const { store, cancelled } = call;
  for (let team: Team | undefined = first; team; team = store.teams.get(first.id)) {
    const seen = look(call, team);
    if (seen.mark !== after || cancelled.aborted) return seen;
    await withDeadline(store.clock, LONGEST_GAP_MS, cancelled, (signal) =>
      nextEvent(store.changes, 'settled', (teamId) => teamId === first.id, signal),
    );
    await sleep(store.clock, Math.max(LEAST_GAP_MS, store.crew.presentCount(first.id) * GAP_MS_A_WORKER), cancelled);
  }
  throw new TeamdError('not_found', `The team "${first.name}" has been erased.`);
}

export const standing: Handler<'standing', Needs> = async ({ team: name, after, attends }, call) => {
  const { reach, settings, cancelled } = call;
  const named = name === undefined ? [] : teamsCalled(call, name);
  const team = named.find(({ status }) => status === 'active') ?? named.at(-1) ?? teamOf(call, undefined);
  const leave = attends ? reach.addView([team.id]) : undefined;
  try {
    const seen = await untilDifferent(call, team, after);
    if (attends && seen.state === 'needs_person' && !cancelled.aborted)
      reach.expectPerson(team.id, settings.of(team).approval_timeout_s * 1000);
    return seen;
  } finally {
    leave?.();
  }
};
