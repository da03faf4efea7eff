// Decides when the person is notified. The event log says what they have been told, so a restart repeats nothing.

import { digest } from '@teamd/shared/digest';
import type { Environment } from '@teamd/shared/names';
import { shortList } from '@teamd/shared/text';
import type { Jobs } from '../landing/jobs.ts';
import type { Store } from '../store/store.ts';
import type { Team } from '../store/teams.ts';
import { Alarm } from '../support/alarm.ts';
import type { Uses } from '../teams/services.ts';
import { channelFor, deliver, type Notification } from './notifying.ts';
import { LISTED, type Standing, type StandingServices } from './reasons.ts';
import { standingOf } from './standing.ts';

/** A burst of changes makes one look, and what is settled at once notifies nobody. */
const AFTER_CHANGE_MS = 1_000;
/** A team can stop working with no change in the store, as when a silence has grown too long. */
const WHILE_WORKING_MS = 15_000;
/** An older end is no news, though `notify` has only just been set or teamd upgraded. */
const NEWS_MS = 24 * 3_600_000;

type Services = StandingServices & Uses<'host' | 'clock' | 'log' | 'paths' | 'retryQueue'> & { jobs: Jobs };

interface News extends Pick<Notification, 'event' | 'text'> {
  occasions: string[];
}

/** An occasion may quote an error, which does not belong in the log. */
const digestOf = (occasion: string) => digest(occasion, 16);

const isUntold = ({ progress }: Store, { id }: Team, occasion: string) => !progress.wasNotified(id, digestOf(occasion));

/** A team that is done or stuck is so anew only once more work has been done or pushed. A lead's turn is none. */
function endOfWork(store: Store, team: Team, { state, text }: Standing): News | undefined {
  if (state !== 'done' && (state !== 'stuck' || team.status !== 'active')) return undefined;
  const { progress, pullRequests, clock } = store;
  const last = progress.latestIn(team.id, 'turn.ended', 'worker.dead', 'task.changed');
  const pushed = pullRequests.get(team.id);
  if (clock.now() - Math.max(last?.at ?? 0, pushed?.tipSince ?? 0) > NEWS_MS) return undefined;
  const turn = progress.latestIn(team.id, 'turn.ended', 'worker.dead');
  const marks = [state, turn?.seq, progress.taskCounts(team.id).completed, pushed?.tip ?? ''];
  const occasion = marks.join(' ');
  return isUntold(store, team, occasion) ? { event: state, text, occasions: [occasion] } : undefined;
}

/** The person hears of what waits for them although other work goes on, so that they can clear it meanwhile. */
function needs(store: Store, team: Team, { reasons }: Standing): News | undefined {
  const untold = reasons.flatMap(({ state, text, occasion }) =>
    state === 'needs_person' && occasion && isUntold(store, team, occasion) ? { text, occasion } : [],
  );
  if (untold.length === 0) return undefined;
  const text = shortList([...new Set(untold.map(({ text }) => text))], LISTED, '\n');
  return { event: 'needs_person', text, occasions: untold.map(({ occasion }) => occasion) };
}

export class Notifier {
  /** By team. `isSoon`: it has changed. */
  readonly #looks = new Map<string, { alarm: Alarm; isSoon: boolean }>();
  #isStopped = false;

  /** `ownEnv`: the daemon's, which stands in for a team's that is not known. */
  constructor(
    private readonly services: Services,
    private readonly ownEnv: Environment,
  ) {
    const { changes, events } = services.store;
    changes.on('settled', (teamId) => this.#lookLater(teamId, true));
    events.on('appended', ({ type, teamId }) => type === 'lead.moved' && teamId && this.#lookLater(teamId, true));
  }

  stop(): void {
    this.#isStopped = true;
    for (const { alarm } of this.#looks.values()) alarm.clear();
  }

  #lookLater(teamId: string, isSoon: boolean): void {
    const { clock, retryQueue } = this.services;
    const known = this.#looks.get(teamId);
    if (this.#isStopped || known?.isSoon) return;
    const alarm = known?.alarm ?? new Alarm(clock, 'upkeep');
    this.#looks.set(teamId, { alarm, isSoon });
    alarm.set(isSoon ? AFTER_CHANGE_MS : WHILE_WORKING_MS, () => {
      this.#looks.delete(teamId);
      retryQueue.run(() => this.#look(teamId));
    });
  }

  #look(teamId: string): void {
    const { store, settings, jobs } = this.services;
    const team = store.teams.get(teamId);
    if (this.#isStopped || !team || team.isOneOff) return;
    const channel = channelFor(settings.of(team), settings.environment(teamId) ?? this.ownEnv);
    if (!channel) return;
    const standing = standingOf(this.services, team);
    if (standing.state === 'working') this.#lookLater(teamId, false);
    const news = needs(store, team, standing) ?? endOfWork(store, team, standing);
    if (!news) return;
    const { event, text, occasions } = news;
    store.events.append('person.notified', { teamId }, { event, occasions: occasions.map(digestOf) });
    const notification = { event, project: team.project, team: team.name, text };
    void jobs.whileRunning((stopping) => deliver(this.services, channel, notification, stopping));
  }
}
