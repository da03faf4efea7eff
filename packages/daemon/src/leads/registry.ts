import type { HomePaths } from '@teamd/shared/paths';
import type { Hello, LeadIdentity, LeadSignal } from '@teamd/shared/wire/protocol';
import { Mailboxes } from '../mail/handovers.ts';
import { postNotice } from '../mail/post-office.ts';
import type { Lead } from '../store/leads.ts';
import type { Team } from '../store/teams.ts';
import { Alarm } from '../support/alarm.ts';
import { sweepMarkers, writeMarker } from './markers.ts';
import { type LineContext, WakeScheduler } from './wake-scheduler.ts';

/** A lead is not our child, so its end is looked for after one of its connections has closed. */
const END_CHECKS_MS = [100, 1_000, 5_000];
const UNCONNECTED_CHECK_MS = 60_000;

interface Living {
  lead: Lead;
  line: WakeScheduler;
  endCheck: Alarm;
}

/** Which process leads which team. */
export class LeadRegistry {
  readonly #context: LineContext;
  readonly #paths: HomePaths;
  readonly #living = new Map<number, Living>();
  readonly #connectionsByPid = new Map<number, number>();

  constructor(context: LineContext, paths: HomePaths) {
    this.#context = context;
    this.#paths = paths;
    const { store } = context;
    store.deliveries.queued.subscribe((memberId) =>
      this.#living.get(store.members.get(memberId)?.leadId ?? 0)?.line.consider(),
    );
    store.events.appended.subscribe(({ type, teamId }) => {
      // A headless lead waits for its workers to come to rest.
      if (!/^(turn\.ended|worker\.|task\.|gate\.)/.test(type)) return;
      this.#living.get(store.teams.get(teamId ?? '')?.leadId ?? 0)?.line.consider();
    });
  }

  recover(): void {
    this.#context.steps.run(() => this.#recoverPersonsMail());
    for (const lead of this.#context.store.leads.all()) {
      const living = this.#track(lead);
      this.#context.steps.run(() =>
        this.#context.processes.isRunning(lead) ? living.line.recover() : this.#bury(living),
      );
      this.#checkForEnd(living, 0);
    }
    this.refresh();
  }

  /** The lead that a process is. It takes up the teams of an ended lead whose conversation it goes on with. */
  find(identity: LeadIdentity, mayResume: boolean): Lead | undefined {
    const { store } = this.#context;
    const known = store.leads.ofProcess(identity);
    const { client, conversation } = identity;
    const canResume = conversation !== undefined && (mayResume || !known);
    const ended = (canResume ? store.leads.ofConversation(client, conversation) : []).filter(
      (earlier) => earlier.id !== known?.id && !this.#context.processes.isRunning(earlier),
    );
    const teams = ended.flatMap(({ id }) => store.teams.ledBy(id));
    const seats = ended.flatMap(({ id }) => store.joined.ofProcess(id));
    if (teams.length + seats.length === 0) return known && this.#track(known).lead;
    const lead = store.transaction(() => {
      const resumed = this.enrol(identity);
      for (const team of teams) this.hand(team, resumed);
      for (const seat of seats) {
        this.line(seat.leadId)?.pushes.takeBack(new Mailboxes(store, [seat]), 'its conversation was resumed');
        store.members.setLead(seat.id, resumed.id);
      }
      return resumed;
    });
    this.refresh();
    return this.#track(lead).lead;
  }

  /** Call within a transaction, and `refresh` after it. */
  enrol(identity: LeadIdentity): Lead {
    const { leads } = this.#context.store;
    return leads.ofProcess(identity) ?? leads.add(identity);
  }

  /** Gives a team, with its waiting mail, to `lead`. Call within a transaction, and `refresh` after it. */
  hand(team: Team, lead: Lead): void {
    const { store, settings } = this.#context;
    const box = { id: team.leadMemberId, teamId: team.id };
    const previous = store.leads.get(team.leadId ?? 0);
    if (previous) {
      const line = this.#living.get(previous.id)?.line ?? new WakeScheduler(this.#context, previous);
      line.pushes.takeBack(new Mailboxes(store, [box]), 'the team got another lead');
    }
    if (previous && this.#context.processes.isRunning(previous)) {
      const notice = `Another lead has taken over the team "${team.name}". You get no more of its mail, and cannot act on it.`;
      postNotice(store, team.id, notice, { to: store.members.addFormerLead(team.id, previous.id).id });
    }
    store.members.setLead(box.id, lead.id);
    store.teams.update(team.id, {});
    store.events.about(box, 'team.led', { client: lead.client, pid: lead.pid });
    settings.forget(team.id);
  }

  observe(lead: Lead, signal: LeadSignal): void {
    const { conversation } = lead;
    this.line(lead.id)?.observe(signal);
    const { joined, teams } = this.#context.store;
    const seats = joined.ofProcess(lead.id);
    for (const seat of seats) joined.markSeen(seat);
    // A lead that has lost its last team is kept only until it has seen the notice.
    if (lead.conversation !== conversation || teams.ledBy(lead.id).length + seats.length === 0) this.refresh();
  }

  line(leadId: number | null): WakeScheduler | undefined {
    return this.#living.get(leadId ?? 0)?.line;
  }

  ownerStatus({ leadId }: Team): 'alive' | 'orphan' | 'unbound' {
    const lead = this.#context.store.leads.get(leadId ?? 0);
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
      for (const living of this.#living.values()) if (living.lead.pid === pid) this.#checkForEnd(living, 0);
    };
  }

  /** Brings the marker files in line with the store, and forgets leads that have nothing left. */
  readonly refresh = () => this.#context.steps.run(this.#refreshNow);

  readonly #refreshNow = (): void => {
    const { store } = this.#context;
    const kept: Lead[] = [];
    const unled: string[] = [];
    for (const lead of store.leads.all()) {
      const teams = store.teams.ledBy(lead.id);
      const isAlive = this.#context.processes.isRunning(lead);
      const hasNotice = () => new Mailboxes(store, store.members.ofLead(lead.id)).unreadCount() > 0;
      if (teams.length > 0 || store.joined.ofProcess(lead.id).length > 0 || (isAlive && hasNotice())) {
        kept.push(lead);
        writeMarker(this.#paths, lead, teams);
        if (isAlive) this.#track(lead).line.consider();
        else unled.push(...teams.map(({ id }) => id));
      } else {
        store.leads.remove(lead.id);
        this.#untrack(lead.id);
      }
    }
    sweepMarkers(this.#paths, kept, unled);
  };

  /** The person has no line, and reads both their own mail and that of a team with no lead. Nor has a member in a shell. */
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

  #track(lead: Lead): Living {
    const living = this.#living.get(lead.id) ?? {
      lead,
      line: new WakeScheduler(this.#context, lead),
      endCheck: new Alarm(this.#context.clock),
    };
    this.#living.set(lead.id, living);
    return living;
  }

  #untrack(leadId: number): void {
    this.#living.get(leadId)?.line.close();
    this.#living.get(leadId)?.endCheck.clear();
    this.#living.delete(leadId);
  }

  #checkForEnd(living: Living, round: number): void {
    const { lead, endCheck } = living;
    const ms = END_CHECKS_MS[round] ?? (this.#connectionsByPid.has(lead.pid) ? undefined : UNCONNECTED_CHECK_MS);
    if (ms === undefined || !this.#living.has(lead.id)) return;
    endCheck.set(ms, () => {
      if (this.#context.processes.isRunning(lead)) this.#checkForEnd(living, round + 1);
      else this.#context.steps.run(() => this.#bury(living));
    });
  }

  #bury({ lead, line }: Living): void {
    const { store } = this.#context;
    store.transaction(() => {
      const boxes = store.members.ofLead(lead.id);
      line.pushes.takeBack(new Mailboxes(store, boxes), 'the lead ended');
      for (const box of boxes) if (box.kind === 'lead') store.events.about(box, 'lead.gone', { pid: lead.pid });
    });
    this.#untrack(lead.id);
    this.refresh();
  }
}
