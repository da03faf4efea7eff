import { EventEmitter } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import { cancellation, TeamdError } from '@teamd/shared/errors';
import type { EventType } from '@teamd/shared/events';
import type { ProcessIdentity } from '@teamd/shared/process-identity';
import type { Question, QuestionAnswer } from '@teamd/shared/wire/protocol';
import type { Reach } from '../leads/reach.ts';
import type { Approval } from '../store/approvals.ts';
import { storedId } from '../store/messages.ts';
import type { Team } from '../store/teams.ts';
import { nextEvent } from '../support/next-event.ts';
import { answerApproval, denyUnasked } from './decisions.ts';
import { choicesFor, questionOf } from './questions.ts';
import type { Uses } from './services.ts';

const REROUTING: EventType[] = ['approval.asked', 'approval.closed', 'team.led', 'lead.gone'];

interface Standing {
  /** How its dialog ended, if without a decision. It is not shown again unless the lead asks for that. */
  dialog?: 'put_off' | 'unshown';
  /** The lead has asked for `allow_always`. */
  isForTeam?: boolean;
}

/** Takes each open request to where the person is. No request outlasts the daemon, so this keeps nothing in the store. */
export class ApprovalRouter {
  readonly #services: Uses<'store' | 'supervisor' | 'retryQueue'> & { reach: Reach };
  /** By team, and by request. */
  readonly #standings = new Map<string, Map<number, Standing>>();
  readonly #news = new EventEmitter().setMaxListeners(0);

  constructor(services: Uses<'store' | 'supervisor' | 'retryQueue'> & { reach: Reach }) {
    this.#services = services;
    services.reach.on('changed', this.#routeSoon);
    services.store.events.on('appended', ({ type, teamId }) => {
      if (!teamId || !REROUTING.includes(type)) return;
      if (type === 'team.led' || !this.#standings.has(teamId)) this.#standings.set(teamId, new Map());
      this.#routeSoon();
    });
  }

  /** The oldest request that this lead's CLI is to show, as soon as there is one. */
  nextQuestion(lead: ProcessIdentity, cancelled: AbortSignal): Promise<Question> {
    return this.#until(() => {
      const [first] = this.#dueAt(lead);
      return first && this.#questionOf(first);
    }, cancelled);
  }

  /** Resolves when the dialog is to close: the request is settled, is another lead's, or has other choices now. */
  async untilOutdated(
    lead: ProcessIdentity,
    { id, choices }: Pick<Question, 'id' | 'choices'>,
    cancelled: AbortSignal,
  ) {
    await this.#until(() => {
      const due = this.#dueAt(lead).find((approval) => approval.id === storedId(id));
      return due && isDeepStrictEqual(this.#questionOf(due).choices, choices) ? undefined : true;
    }, cancelled);
  }

  /** Returns how the request had ended, if a decision comes too late. */
  takeAnswer(lead: ProcessIdentity, { id, answer, choice = '' }: QuestionAnswer): string | undefined {
    const { store } = this.#services;
    const approval = this.#dueAt(lead).find((due) => due.id === storedId(id));
    if (!approval) return store.approvals.get(storedId(id))?.ending ?? 'no longer asked here';
    const standing = this.#standingOf(approval);
    if (answer === 'put_off' || answer === 'unshown') {
      standing.dialog = answer;
      this.#routeSoon();
      return undefined;
    }
    const decision =
      answer === 'deny' ? { allow: false } : choicesFor(approval, standing.isForTeam ?? false).get(choice);
    if (!decision) throw new TeamdError('invalid', `That is not one of the choices for ${id}. Nothing was answered.`);
    store.transaction(() =>
      answerApproval(this.#services, approval, store.members.fixed(approval.teamId, 'user'), decision),
    );
    return undefined;
  }

  /** Has the dialog shown, again if need be. Resolves when the request is settled, or with why it is not. */
  async askPerson(approval: Approval, isForTeam: boolean, cancelled: AbortSignal) {
    const { store } = this.#services;
    const standing = Object.assign(this.#standingOf(approval), { dialog: undefined, isForTeam }) as Standing;
    this.#routeSoon();
    return this.#until(() => {
      if (store.approvals.get(approval.id)?.ending !== null) return 'settled';
      return this.#standingOf(approval) === standing ? standing.dialog : 'put_off';
    }, cancelled);
  }

  /** Nothing for what is no request in the lead's teams. */
  async endingOf(lead: ProcessIdentity, { id, wait }: { id: string; wait?: boolean }, cancelled: AbortSignal) {
    const { store } = this.#services;
    return this.#until(() => {
      const approval = /^m\d+$/.test(id) ? store.approvals.get(storedId(id)) : undefined;
      if (!approval || store.teams.get(approval.teamId)?.leadId !== store.leads.ofProcess(lead)?.id) return {};
      return approval.ending === null && wait ? undefined : { ending: approval.ending ?? undefined };
    }, cancelled);
  }

  async #until<Found>(look: () => Found | undefined, cancelled: AbortSignal): Promise<Found> {
    for (;;) {
      const found = look();
      if (found !== undefined) return found;
      if (!(await nextEvent(this.#news, 'routed', () => true, cancelled))) throw cancellation();
    }
  }

  #standingOf({ id, teamId }: Approval): Standing {
    const ofTeam = this.#standings.get(teamId) ?? new Map<number, Standing>();
    const standing = ofTeam.get(id) ?? {};
    this.#standings.set(teamId, ofTeam.set(id, standing));
    return standing;
  }

  #questionOf(approval: Approval): Question {
    return questionOf(this.#services.store, approval, this.#standingOf(approval).isForTeam ?? false);
  }

  #dueAt(identity: ProcessIdentity): Approval[] {
    const { store, reach } = this.#services;
    const lead = store.leads.ofProcess(identity);
    return (lead && !reach.isHeadless(lead) ? store.teams.ledBy(lead.id) : [])
      .flatMap(({ id }) => store.approvals.openIn(id))
      .filter((approval) => !this.#standingOf(approval).dialog)
      .sort((a, b) => a.id - b.id);
  }

  readonly #routeSoon = () => this.#services.retryQueue.runNext(this.#routeAll);

  readonly #routeAll = (): void => {
    const { store } = this.#services;
    for (const [teamId, standings] of this.#standings) {
      const open = store.approvals.openIn(teamId);
      for (const id of standings.keys()) if (!open.some((approval) => approval.id === id)) standings.delete(id);
      if (open.length === 0) this.#standings.delete(teamId);
      else store.transaction(() => open.map((approval) => this.#route(store.teams.require(teamId), approval)));
    }
    this.#news.emit('routed');
  };

  #route(team: Team, approval: Approval): void {
    const { store, reach } = this.#services;
    const { dialog } = this.#standingOf(approval);
    const way = reach.wayTo(team, dialog !== 'unshown');
    const lead = { id: team.leadMemberId, teamId: team.id };
    if (way === 'none') denyUnasked(this.#services, approval);
    else if (way === 'mail') store.deliveries.ensure(lead, approval.id, 'now');
    // After Esc the lead learns of it with its next mail, so that the person can answer through it.
    else if (dialog === 'put_off' || store.deliveries.get(lead.id, approval.id))
      store.deliveries.ensure(lead, approval.id, 'never');
  }
}
