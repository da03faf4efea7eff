// The one answer to "can the person be reached, and where".
import { EventEmitter } from 'node:events';
import type { ProcessIdentity } from '@teamd/shared/process-identity';
import type { TeamSettings } from '../config/team-settings.ts';
import type { Store } from '../store/store.ts';
import type { Team } from '../store/teams.ts';
import type { Processes } from '../support/processes.ts';

/** Time for a relay to be started anew, a page to reload, or either to find a new daemon. */
const RETURN_MS = 5_000;

export type Way =
  /** The lead's CLI shows a dialog, with no model in between. */
  | 'dialog'
  /** The lead's mailbox: its model asks the person. With no lead, they read it themselves. */
  | 'mail'
  /** Only a page, `top` or `teamd wait` that is open, or a call from `teamd wait` or the `notify` command. */
  | 'view'
  /** One of those was there a moment ago, and may be back. */
  | 'soon'
  | 'none';

const keyOf = ({ pid, startTime }: ProcessIdentity) => `${pid} ${startTime}`;

/** It holds only what clients say of themselves, and they say it again to the next daemon. */
export class Reach extends EventEmitter<{ changed: [] }> {
  readonly #relays = new Set<{ lead: string; hasDialogs: boolean }>();
  /** `teamIds` is absent for one that shows every team. */
  readonly #views = new Set<{ teamIds?: string[] }>();
  readonly #headless = new Map<string, ProcessIdentity>();
  /** Leads whose relays may be back, and the ids of teams whose views may, each with the way to cancel its timer. */
  readonly #awaited = new Map<string, () => void>();

  constructor(private readonly services: { store: Store; settings: TeamSettings; processes: Processes }) {
    super();
  }

  recover(): void {
    const { leads, teams } = this.services.store;
    for (const lead of leads.all())
      for (const key of [keyOf(lead), ...teams.ledBy(lead.id).map(({ id }) => id)]) this.#await(key);
  }

  wayTo(team: Team, mayUseDialog = true): Way {
    const { id, leadId } = team;
    const lead = this.services.store.leads.get(leadId);
    if (!lead || !this.services.processes.isRunning(lead)) return 'mail';
    if (this.isHeadless(lead)) {
      if ([...this.#views].some(({ teamIds }) => teamIds?.includes(id) ?? true)) return 'view';
      if (this.#awaited.has(`called ${id}`) || this.services.settings.of(team).notify) return 'view';
      return this.#awaited.has(id) ? 'soon' : 'none';
    }
    if (mayUseDialog && this.hasDialogs(lead)) return 'dialog';
    return mayUseDialog && this.#awaited.has(keyOf(lead)) ? 'soon' : 'mail';
  }

  isHeadless(lead: ProcessIdentity): boolean {
    return this.#headless.has(keyOf(lead));
  }

  hasDialogs(lead: ProcessIdentity): boolean {
    return [...this.#relays].some((relay) => relay.hasDialogs && relay.lead === keyOf(lead));
  }

  hasRelay(lead: ProcessIdentity): boolean {
    return [...this.#relays].some((relay) => relay.lead === keyOf(lead));
  }

  /** No person sits at this lead, as under `claude -p`. */
  noteHeadless(lead: ProcessIdentity): void {
    if (this.isHeadless(lead)) return;
    for (const [key, other] of this.#headless)
      if (!this.services.processes.isRunning(other)) this.#headless.delete(key);
    this.#headless.set(keyOf(lead), lead);
    this.emit('changed');
  }

  /** Returns what to call when the relay has gone. */
  addRelay(lead: ProcessIdentity, hasDialogs: boolean): () => void {
    const relay = { lead: keyOf(lead), hasDialogs };
    this.#relays.add(relay);
    this.#stopAwaiting(relay.lead);
    return () => this.#relays.delete(relay) && hasDialogs && this.#await(relay.lead);
  }

  /** Returns what to call when it is closed. */
  addView(teamIds?: string[]): () => void {
    const view = { teamIds };
    this.#views.add(view);
    return () => {
      this.#views.delete(view);
      for (const id of teamIds ?? this.#teamsOfHeadless()) this.#await(id);
    };
  }

  /** `teamd wait` ends as it calls the person, who then needs time to answer and to wait again. */
  expectPerson(teamId: string, ms: number): void {
    this.#await(`called ${teamId}`, ms);
  }

  #teamsOfHeadless(): string[] {
    const { leads, teams } = this.services.store;
    const known = [...this.#headless.values()].flatMap((lead) => leads.ofProcess(lead) ?? []);
    return known.flatMap((lead) => teams.ledBy(lead.id).map(({ id }) => id));
  }

  #await(key: string, ms = RETURN_MS): void {
    this.#awaited.get(key)?.();
    this.#awaited.set(
      key,
      this.services.store.clock.after(ms, () => this.#stopAwaiting(key)),
    );
  }

  #stopAwaiting(key: string): void {
    this.#awaited.get(key)?.();
    this.#awaited.delete(key);
    this.emit('changed');
  }
}
