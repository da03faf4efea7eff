import type { Jobs } from '../landing/jobs.ts';
import type { LandingServices } from '../landing/services.ts';
import type { StandingServices } from '../progress/reasons.ts';
import type { TeamChanges } from '../store/changes.ts';
import { decideWhatIsDue, wantedJobs } from './pass.ts';

/** A timer stands still while the machine sleeps, and a usage limit's reset does not, so it is looked for this often. */
const LONGEST_WAIT_MS = 60_000;

type Services = Omit<LandingServices, 'edits' | 'log'> & StandingServices & { jobs: Jobs };

/** Runs a pass for each team that the store has noted a change in. Nobody has to ask for one. */
export class Reconciler {
  readonly #services: Services;
  /** The way to cancel each team's timer. */
  readonly #alarms = new Map<string, () => void>();
  readonly #scheduled = new Set<string>();
  #isRunning = false;

  constructor(services: Services) {
    const { store, settings } = services;
    this.#services = services;
    store.changes.on('noted', (teamId) => this.#schedule(teamId));
    settings.on('supplied', (teamId) => store.changes.noteAnyone(teamId));
    store.events.on(
      'appended',
      ({ type, teamId }) => type === 'lead.gone' && teamId && store.changes.noteAnyone(teamId),
    );
  }

  start(): void {
    const { store } = this.#services;
    this.#isRunning = true;
    for (const id of [...store.teams.active().map((team) => team.id), ...store.changes.teamIds()])
      store.changes.noteAnyone(id);
  }

  stop(): void {
    this.#isRunning = false;
    for (const cancel of this.#alarms.values()) cancel();
  }

  /** One pass serves all the changes of a transaction, and comes before the worker's next event. */
  #schedule(teamId: string): void {
    if (!this.#isRunning || this.#scheduled.has(teamId)) return;
    this.#scheduled.add(teamId);
    const { store, retryQueue } = this.#services;
    retryQueue.runNext(() => {
      this.#scheduled.delete(teamId);
      if (this.#isRunning) store.changes.take(teamId, (changes) => this.#pass(teamId, changes));
    });
  }

  #pass(teamId: string, changes: TeamChanges): void {
    const { store, settings, supervisor, jobs } = this.#services;
    supervisor.sync(changes.isAnyone ? store.workers.roster(teamId).map(({ id }) => id) : changes.memberIds);
    if (changes.isOnlyMail) return;
    const found = store.teams.get(teamId);
    const team = found?.status === 'active' ? found : undefined;
    this.#awaitNext(teamId, team && store.transaction(() => decideWhatIsDue(this.#services, team, changes)));
    jobs.keep(teamId, team && settings.environment(teamId) ? wantedJobs(this.#services, team, changes) : []);
  }

  #awaitNext(teamId: string, deadline = Number.POSITIVE_INFINITY): void {
    const { store, clock } = this.#services;
    const note = () => store.changes.note(teamId);
    this.#alarms.get(teamId)?.();
    this.#alarms.delete(teamId);
    if (Number.isFinite(deadline)) {
      this.#alarms.set(teamId, clock.after(Math.min(deadline - clock.now(), LONGEST_WAIT_MS), note));
    }
  }
}
