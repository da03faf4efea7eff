import { lostFileOf, ownProgram } from '@teamd/shared/client/daemon-program';
import { prove } from '@teamd/shared/client/proof';
import { TeamdError } from '@teamd/shared/errors';
import { version } from '@teamd/shared/installation';
import { projectOf } from '@teamd/shared/project';
import type {
  Attendance,
  DaemonProgram,
  Hello,
  LeadIdentity,
  LeadSignal,
  Methods,
  Push,
  QuestionAnswer,
} from '@teamd/shared/wire/protocol';
import type { Call, Caller, Services, Settle } from '../operations/call.ts';
import { dispatch } from '../operations/dispatcher.ts';
import { briefing } from '../teams/briefing.ts';
import type { Request } from './frames.ts';

export interface Lifecycle {
  /** Set once the daemon is on its way out. */
  readonly leaving: 'stop' | 'replace' | undefined;
  stop(): Promise<void>;
  replace(program: DaemonProgram): Promise<void>;
}

const staleToken = () =>
  new TeamdError(
    'forbidden',
    "This worker's process is being ended: teamd has restarted, or the worker was removed. If you are told to go on afterwards, make this call again.",
  );

/** What one client may do, and what it has left open. */
export class Peer {
  readonly #services: Services;
  readonly #lifecycle: Lifecycle;
  readonly #unconfirmed = new Map<string, Settle>();
  readonly #onlyToken: string | undefined;
  #caller: Caller | undefined;
  #onClose: (() => void) | undefined;
  /** Ends what `attend` began. */
  #leave: (() => void) | undefined;
  #editorLead: LeadIdentity | undefined;
  #isClosed = false;

  /** With `onlyToken` it is on a host, and can be nobody but that worker. */
  constructor(services: Services, lifecycle: Lifecycle, onlyToken?: string) {
    this.#onlyToken = onlyToken;
    this.#services = services;
    this.#lifecycle = lifecycle;
  }

  async answer(
    { method, params }: Exclude<Request, { method: 'cancel' | 'ping' }>,
    cancelled: AbortSignal,
    progress: Call['progress'],
  ): Promise<object> {
    if (this.#onlyToken !== undefined && !['hello', 'call', 'confirm'].includes(method))
      throw new TeamdError('forbidden', `A host may not use ${method}.`);
    if (method === 'prove') return { proof: prove(this.#services.paths, params.challenge) };
    if (method === 'hello') return this.#greet(params);
    const caller = this.#caller;
    const { approvalRouter } = this.#services;
    if (!caller) throw new TeamdError('invalid', 'Send hello first.');
    if (method === 'call') return this.#call(caller, params, cancelled, progress);
    if (method === 'confirm') this.#settle(params.handover, params.delivered);
    else if (caller.role === 'worker') throw new TeamdError('forbidden', `A worker may not use ${method}.`);
    else if (method === 'stop') await this.#lifecycle.stop();
    else if (method === 'replace') await this.#lifecycle.replace(params);
    else if (method === 'attend') this.#attend(caller, params);
    else if (caller.role !== 'lead') return {};
    else if (method === 'question') return approvalRouter.nextQuestion(caller.identity, cancelled);
    else if (method === 'question_outdated') await approvalRouter.untilOutdated(caller.identity, params, cancelled);
    else if (method === 'request_ending') return approvalRouter.endingOf(caller.identity, params, cancelled);
    else if (method === 'question_answer') return this.#takeAnswer(caller, params);
    else return this.#hear(caller, method, params, cancelled);
    return {};
  }

  close(): void {
    this.#isClosed = true;
    for (const handover of this.#unconfirmed.keys()) this.#settle(handover, undefined);
    this.#onClose?.();
    this.#leave?.();
    // A new relay may connect before the old one has ended.
    if (this.#editorLead && !this.#services.reach.hasRelay(this.#editorLead))
      this.#services.retryQueue.run(() => this.#schedulerInEditor()?.relayEnded());
  }

  #greet({ speaker, ...said }: Hello): Methods['hello']['result'] {
    const { store, settings, leads, supervisor, paths, retryQueue } = this.#services;
    if (this.#caller) throw new TeamdError('invalid', 'This connection has said hello already.');
    const isOnHost = this.#onlyToken !== undefined;
    if (isOnHost && (speaker.role !== 'worker' || speaker.token !== this.#onlyToken))
      throw new TeamdError('forbidden', 'A host may speak only for its own workers.');
    // Its folder, its pid and its variables are another machine's.
    const hello = isOnHost ? { cwd: paths.home, pid: 0, env: {} } : said;
    const origin = { ...hello, project: projectOf(hello.cwd, paths.home) };
    if (speaker.role === 'worker') {
      const workerId = supervisor.workerIdOf(speaker.token);
      if (workerId === undefined) throw staleToken();
      this.#caller = { ...origin, ...speaker, workerId };
      this.#onClose = supervisor.relayConnected(workerId, speaker.token);
    } else if (speaker.role === 'lead') {
      this.#caller = { ...origin, role: 'lead', identity: speaker.lead };
      this.#onClose = leads.connected(speaker.lead);
      retryQueue.run(() => {
        const lead = leads.resume(speaker.lead, hello.env);
        if (lead) leads.supply(lead, hello.env);
      });
    } else {
      this.#caller = { ...origin, role: 'user' };
      const teams = Object.keys(hello.env).length > 0 ? store.teams.activeIn(origin.project) : [];
      for (const { id } of teams) settings.supply(id, hello.env, 'person');
    }
    return { version: version(), pid: process.pid, isStranded: lostFileOf(ownProgram()) ? true : undefined };
  }

  async #call(
    caller: Caller,
    params: Methods['call']['params'],
    cancelled: AbortSignal,
    progress: Call['progress'],
  ): Promise<Methods['call']['result']> {
    if (caller.role === 'worker') {
      // What its CLI printed before this call is on another pipe, and must be read first.
      const { live } = this.#services.supervisor.runner(caller.workerId);
      await live?.process.caughtUp();
      const isCurrent = live?.process.token === caller.token;
      if (!isCurrent || this.#services.supervisor.runner(caller.workerId).live !== live) throw staleToken();
    }
    if (caller.role === 'lead') this.#services.leads.resume(caller.identity, caller.env);
    let handover: string | undefined;
    const handOver = (id: string, settle: Settle) => {
      handover = id;
      this.#expectConfirmation(id, settle);
    };
    const value = await dispatch(params, { ...this.#services, caller, cancelled, progress, handOver });
    return { value, handover };
  }

  #attend(caller: Caller, { hasDialogs = false, isHeadless, isInEditor, teamIds = [] }: Attendance): void {
    const { reach } = this.#services;
    if (this.#isClosed) return;
    this.#leave?.();
    this.#leave = caller.role === 'lead' ? reach.addRelay(caller.identity, hasDialogs) : reach.addView(teamIds);
    if (caller.role === 'lead' && isHeadless) reach.noteHeadless(caller.identity);
    if (caller.role === 'lead' && isInEditor) this.#editorLead = caller.identity;
    this.#schedulerInEditor()?.staysOpen();
  }

  #schedulerInEditor() {
    const { leads } = this.#services;
    return this.#editorLead && leads.scheduler(leads.find(this.#editorLead)?.id);
  }

  async #takeAnswer(caller: Extract<Caller, { role: 'lead' }>, answer: QuestionAnswer) {
    const { approvalRouter, supervisor, store } = this.#services;
    if (supervisor.isUnderWorker(caller.pid)) throw new TeamdError('forbidden', 'A worker cannot answer a request.');
    const ending = approvalRouter.takeAnswer(caller.identity, answer);
    await store.synced();
    return { ending };
  }

  #hear(
    caller: Extract<Caller, { role: 'lead' }>,
    method: 'signal' | 'wait' | 'brief' | 'headline',
    signal: LeadSignal,
    cancelled: AbortSignal,
  ): Push | Promise<Push> {
    const { leads } = this.#services;
    const identity = { ...caller.identity, conversation: signal.conversation ?? caller.identity.conversation };
    const lead = leads.resume(identity, caller.env, signal.moment === 'opened');
    const scheduler = leads.scheduler(lead?.id);
    if (!lead || !scheduler) return {};
    if (method === 'headline') return { headline: scheduler.pushes.headlineIn(signal) };
    if (signal.headless || signal.cannotWake) this.#services.reach.noteHeadless(lead);
    leads.supply(lead, caller.env);
    leads.observe(lead, signal);
    try {
      if (method === 'brief') return { text: briefing(this.#services, lead.id) };
      if (method === 'wait') return leads.scheduler(lead.id)?.wait(signal, caller.pid, cancelled) ?? {};
      const { text, handover, headline, isDue } = scheduler.offer(signal, caller.pid);
      if (!handover) return { isDue };
      this.#expectConfirmation(handover, (delivered) => {
        scheduler.pushes.confirm(handover, delivered);
        scheduler.consider();
      });
      return { text, handover, headline };
    } finally {
      scheduler.consider();
    }
  }

  #expectConfirmation(handover: string, settle: Settle): void {
    this.#unconfirmed.set(handover, settle);
    if (this.#isClosed) this.#settle(handover, false);
  }

  #settle(handover: string, delivered: boolean | undefined): void {
    const settle = this.#unconfirmed.get(handover);
    this.#unconfirmed.delete(handover);
    if (settle) this.#services.retryQueue.run(() => settle(delivered));
  }
}
