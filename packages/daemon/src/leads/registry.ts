import type { HomePaths } from '@teamd/shared/paths';
import type { Hello, LeadIdentity, LeadSignal } from '@teamd/shared/wire/protocol';
import { Mailboxes } from '../mail/handovers.ts';
import { postNotice } from '../mail/post-office.ts';
import { forModel, words } from '../mail/wording.ts';
import type { Lead } from '../store/leads.ts';
import type { Team } from '../store/teams.ts';
import { Alarm } from '../support/alarm.ts';
import { sweepMarkers, writeMarker } from './markers.ts';
import { type SchedulerContext, WakeScheduler } from './wake-scheduler.ts';

/** A lead is not our child, so its end is looked for after one of its connections has closed. */
const END_CHECKS_MS = [100, 1_000, 5_000];
const UNCONNECTED_CHECK_MS = 60_000;

interface TrackedLead {
  lead: Lead;
  scheduler: WakeScheduler;
  endCheck: Alarm;
}

/** Which process leads which team. */
export class LeadRegistry {
  readonly #context: SchedulerContext;
  readonly #paths: HomePaths;
  readonly #tracked = new Map<number, TrackedLead>();
  readonly #connectionsByPid = new Map<number, number>();

  constructor(context: SchedulerContext, paths: HomePaths) {
    this.#context = context;
    this.#paths = paths;
    const { store } = context;
    store.deliveries.on('queued', (memberId) => this.scheduler(store.members.get(memberId)?.leadId)?.consider());
    // A headless lead waits for its workers to come to rest.
    store.changes.on('settled', () => {
      for (const { scheduler } of this.#tracked.values()) scheduler.considerIfHeadless();
    });
  }

  recover(): void {
    this.#context.retryQueue.run(() => this.#recoverPersonsMail());
    for (const lead of this.#context.store.leads.all()) {
      const tracked = this.#track(lead);
      this.#context.retryQueue.run(() =>
        this.#context.processes.isRunning(lead) ? tracked.scheduler.recover() : this.#handleEnd(tracked),
      );
      this.#checkForEnd(tracked, 0);
    }
    this.refresh();
  }

  /** The lead that a process is. Changes nothing. */
  find(identity: LeadIdentity): Lead | undefined {
    return this.#context.store.leads.ofProcess(identity);
  }

  /**
   * Like `find`, but first gives the process the teams of an ended lead whose conversation it goes on with. A process
   * that leads already gets them only as it opens that conversation. Never call this within a transaction.
   */
  resume(identity: LeadIdentity, env: Hello['env'], isOpening = false): Lead | undefined {
    const { store, settings } = this.#context;
    const known = this.find(identity);
    const { client, conversation } = identity;
    const canResume = conversation !== undefined && (isOpening || !known);
    const ended = (canResume ? store.leads.ofConversation(client, conversation) : []).filter(
      (earlier) => earlier.id !== known?.id && !this.#context.processes.isRunning(earlier),
    );
    const teams = ended.flatMap(({ id }) => store.teams.ledBy(id));
    const memberships = ended.flatMap(({ id }) => store.joined.ofProcess(id));
    if (teams.length + memberships.length === 0) return known && this.#track(known).lead;
    const lead = store.transaction(() => {
      const resumed = this.register(identity);
      for (const team of teams) this.transfer(team, resumed);
      for (const member of memberships) {
        this.scheduler(member.leadId)?.pushes.takeBack(new Mailboxes(store, [member]), 'its conversation was resumed');
        store.members.setLead(member.id, resumed.id);
      }
      return resumed;
    });
    for (const { id } of teams) settings.supply(id, env, 'owner');
    this.refresh();
    return this.#track(lead).lead;
  }

  /** Call within a transaction, and `refresh` after it. */
  register(identity: LeadIdentity): Lead {
    const { leads } = this.#context.store;
    return leads.ofProcess(identity) ?? leads.add(identity);
  }

  /**
   * Gives a team, with its waiting mail, to `lead`. It writes only to the store, since the caller's transaction may
   * still fail. After the commit, supply the new lead's environment as the owner's, and `refresh`.
   */
  transfer(team: Team, lead: Lead): void {
    const { store } = this.#context;
    const box = { id: team.leadMemberId, teamId: team.id };
    const previous = store.leads.get(team.leadId);
    if (previous) {
      const scheduler = this.#tracked.get(previous.id)?.scheduler ?? new WakeScheduler(this.#context, previous);
      scheduler.pushes.takeBack(new Mailboxes(store, [box]), 'the team got another lead');
    }
    if (previous && this.#context.processes.isRunning(previous)) {
      const notice = words`Another lead has taken over the team "${team.name}".${forModel(' You get no more of its mail, and cannot act on it.')}`;
      postNotice(store, team.id, notice, { to: store.members.addFormerLead(team.id, previous.id).id });
    }
    store.members.setLead(box.id, lead.id);
    store.teams.update(team.id, {});
    store.events.about(box, 'team.led', { client: lead.client, pid: lead.pid });
  }

  observe(lead: Lead, signal: LeadSignal): void {
    const { conversation } = lead;
    this.scheduler(lead.id)?.observe(signal);
    const { joined, teams } = this.#context.store;
    const memberships = joined.ofProcess(lead.id);
    for (const member of memberships) joined.markSeen(member);
    // A lead that has lost its last team is kept only until it has seen the notice.
    if (lead.conversation !== conversation || teams.ledBy(lead.id).length + memberships.length === 0) this.refresh();
  }

  scheduler(leadId: number | null | undefined): WakeScheduler | undefined {
    return typeof leadId === 'number' ? this.#tracked.get(leadId)?.scheduler : undefined;
  }

  ownerStatus({ leadId }: Team): 'alive' | 'orphan' | 'unbound' {
    const lead = this.#context.store.leads.get(leadId);
    if (!lead) return 'unbound';
    return this.#context.processes.isRunning(lead) ? 'alive' : 'orphan';
  }

  /** Gives a lead's teams its environment if they lack one. */
  supply(lead: Lead, env: Hello['env']): void {
    for (const { id } of this.#context.store.teams.ledBy(lead.id)) this.#context.settings.supply(id, env, 'lead');
  }

  /** Returns what to call when the connection has closed. */
  connected({ pid }: LeadIdentity): () => void {
    const count = (change: number) => {
      const open = (this.#connectionsByPid.get(pid) ?? 0) + change;
      if (open > 0) this.#connectionsByPid.set(pid, open);
      else this.#connectionsByPid.delete(pid);
    };
    count(1);
    return () => {
      count(-1);
      for (const tracked of this.#tracked.values()) if (tracked.lead.pid === pid) this.#checkForEnd(tracked, 0);
    };
  }

  /** Brings the marker files in line with the store, and forgets leads that have nothing left. */
  readonly refresh = () => this.#context.retryQueue.run(this.#refreshNow);

  readonly #refreshNow = (): void => {
    const { store } = this.#context;
    const kept: Lead[] = [];
    const leaderless: string[] = [];
    for (const lead of store.leads.all()) {
      const teams = store.teams.ledBy(lead.id);
      const isAlive = this.#context.processes.isRunning(lead);
      const hasNotice = () => new Mailboxes(store, store.members.ofLead(lead.id)).unreadCount() > 0;
      if (teams.length > 0 || store.joined.ofProcess(lead.id).length > 0 || (isAlive && hasNotice())) {
        kept.push(lead);
        writeMarker(this.#paths, lead, teams);
        if (isAlive) this.#track(lead).scheduler.consider();
        else leaderless.push(...teams.map(({ id }) => id));
      } else {
        store.leads.remove(lead.id);
        this.#untrack(lead.id);
      }
    }
    sweepMarkers(this.#paths, kept, leaderless);
  };

  /** No scheduler recovers the mail of the person, of a team with no lead, or of a member in a shell. */
  #recoverPersonsMail(): void {
    const { store } = this.#context;
    const boxes = store.teams
      .active()
      .flatMap(({ id, leadId }) => [
        store.members.fixed(id, 'user'),
        ...(leadId === null ? [store.members.fixed(id, 'lead')] : []),
        ...store.joined.everIn(id).filter((member) => member.leadId === null),
      ]);
    new Mailboxes(store, boxes).putBack(({ state }) => state === 'handed', 'the daemon ended');
  }

  #track(lead: Lead): TrackedLead {
    const tracked = this.#tracked.get(lead.id) ?? {
      lead,
      scheduler: new WakeScheduler(this.#context, lead),
      endCheck: new Alarm(this.#context.clock),
    };
    this.#tracked.set(lead.id, tracked);
    return tracked;
  }

  #untrack(leadId: number): void {
    this.#tracked.get(leadId)?.scheduler.close();
    this.#tracked.get(leadId)?.endCheck.clear();
    this.#tracked.delete(leadId);
  }

  #checkForEnd(tracked: TrackedLead, round: number): void {
    const { lead, endCheck } = tracked;
    const ms = END_CHECKS_MS[round] ?? (this.#connectionsByPid.has(lead.pid) ? undefined : UNCONNECTED_CHECK_MS);
    if (ms === undefined || !this.#tracked.has(lead.id)) return;
    endCheck.set(ms, () => {
      if (this.#context.processes.isRunning(lead)) this.#checkForEnd(tracked, round + 1);
      else this.#context.retryQueue.run(() => this.#handleEnd(tracked));
    });
  }

  #handleEnd({ lead, scheduler }: TrackedLead): void {
    const { store } = this.#context;
    store.transaction(() => {
      const boxes = store.members.ofLead(lead.id);
      scheduler.pushes.takeBack(new Mailboxes(store, boxes), 'the lead ended');
      for (const box of boxes) if (box.kind === 'lead') store.events.about(box, 'lead.gone', { pid: lead.pid });
    });
    this.#untrack(lead.id);
    this.refresh();
  }
}
