import { COMMAND, HOST, OUTSIDE } from '@teamd/shared/asks';
import type { Decision, Request, SessionEvent } from '../adapters/contract.ts';
import { askForApproval, closeApproval, isAllowed } from '../mail/approvals.ts';
import type { Team } from '../store/teams.ts';
import type { Worker } from '../store/workers.ts';
import { Alarm } from '../support/alarm.ts';
import { gateWith } from './gates.ts';
import { runsOutside } from './sandbox.ts';
import type { Uses } from './services.ts';
import type { WorkerProcess } from './worker-process.ts';

const SUBJECTS: Partial<Record<Request['kind'], string>> = { command: COMMAND, outside: OUTSIDE, host: HOST };
/** Each is kept whole, and a host could send any number. */
const MOST_OPEN = 100;

export function denial(why: string): Decision {
  return { allow: false, reason: `${why} Do not try it another way. Go on without it, and say so in your report.` };
}

/** The requests on which one process is waiting. */
export class OpenApprovals {
  readonly #open = new Map<number, { vendorId: string; host?: string; timeout: Alarm }>();
  readonly #givenHosts = new Set<string>();

  constructor(
    private readonly services: Uses<'store' | 'settings' | 'retryQueue'>,
    private readonly process: WorkerProcess,
    private readonly onChange: () => void,
  ) {}

  get areAny(): boolean {
    return this.#open.size > 0;
  }

  /** Whether this process has been allowed the host, which its CLI may remember. */
  wasGiven(host: string): boolean {
    return this.#givenHosts.has(host);
  }

  ask(worker: Worker, event: Extract<SessionEvent, { type: 'approval' }>): void {
    const { store, settings, retryQueue } = this.services;
    const team = store.teams.require(worker.teamId);
    const asked = {
      subject: SUBJECTS[event.kind] ?? event.tool,
      request: this.process.redact(event.request),
    };
    const known = this.#answerWithoutAsking(worker, team, asked, event.request);
    const host = asked.subject === HOST ? asked.request : undefined;
    if (known) {
      if (host && known.allow) this.#givenHosts.add(host);
      this.process.session?.answer(event.id, known);
      return;
    }
    if (this.#open.size >= MOST_OPEN) {
      this.process.session?.answer(event.id, denial('Too many requests are open.'));
      return;
    }
    const id = store.transaction(() => askForApproval(store, worker, asked));
    const seconds = settings.of(team).approval_timeout_s;
    const timeout = new Alarm(store.clock);
    const giveUp = () =>
      this.#close(id, `denied: no answer in ${seconds} s`, denial('Nobody answered the request in time.'));
    timeout.set(seconds * 1000, () => retryQueue.run(giveUp));
    this.#open.set(id, { vendorId: event.id, host, timeout });
    this.onChange();
  }

  withdraw(vendorId: string): void {
    for (const [id, open] of this.#open) if (open.vendorId === vendorId) this.#close(id, 'withdrawn by the worker');
  }

  /** Passes on an answer that is already on record. */
  answer(id: number, answer?: Decision): void {
    const open = this.#open.get(id);
    if (!open) return;
    open.timeout.clear();
    this.#open.delete(id);
    if (open.host && answer?.allow) this.#givenHosts.add(open.host);
    if (answer) this.process.session?.answer(open.vendorId, answer);
    this.onChange();
  }

  forgetAll(): void {
    for (const { timeout } of this.#open.values()) timeout.clear();
    this.#open.clear();
  }

  /** `exact` is the request with nothing hidden, as a gate's wording is. */
  #answerWithoutAsking(
    worker: Worker,
    team: Team,
    asked: { subject: string; request: string },
    exact: string,
  ): Decision | undefined {
    const { store } = this.services;
    const isReadOnly = this.process.access === 'read-only';
    const known = isAllowed(store, team, asked)
      ? { allow: true as const }
      : this.#asGate(team, { ...asked, request: exact });
    if (known && !isReadOnly) return known;
    if (!isReadOnly && !team.isOneOff) return undefined;
    store.events.about(worker, 'approval.closed', {
      ...asked,
      request: asked.request.slice(0, 500),
      ending: 'denied at once',
    });
    return denial(isReadOnly ? 'You are read-only.' : 'Nobody is there to approve this.');
  }

  /** A gate's command may run where the gate would. In a workspace only a rule of the user's asks about it. */
  #asGate(team: Team, { subject, request }: { subject: string; request: string }): Decision | undefined {
    const { confinedTo, support } = this.process;
    const isCommand = subject === OUTSIDE || (subject === COMMAND && confinedTo !== 'workspace');
    const gate = isCommand ? gateWith(this.services, team, request) : undefined;
    if (!gate) return undefined;
    if (runsOutside(this.services, team, gate, support)) return { allow: true };
    return subject === COMMAND && confinedTo ? { allow: true, confined: true } : undefined;
  }

  #close(id: number, ending: string, answer?: Decision): void {
    const { store } = this.services;
    const approval = store.approvals.get(id);
    if (approval?.ending === null) store.transaction(() => closeApproval(store, approval, ending));
    this.answer(id, answer);
  }
}
