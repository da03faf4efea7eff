import { randomUUID } from 'node:crypto';
import type { EventData } from '@teamd/shared/events';
import { shorten } from '@teamd/shared/text';
import type { Session, SessionEvent, TurnResult } from '../adapters/contract.ts';
import { withdrawApprovals } from '../mail/approvals.ts';
import { frame } from '../mail/frames.ts';
import { type BoxedLetter, Mailboxes, newHandoverId } from '../mail/handovers.ts';
import { type CompletedTurn, recordCompletion, recordFailure, recordInterruption, settle } from '../mail/outcomes.ts';
import { endsDelegation, openUnaskedReport } from '../mail/reports.ts';
import type { Member } from '../store/members.ts';
import { publicId } from '../store/messages.ts';
import { isHalted, isPaused, isUnready, type Worker } from '../store/workers.ts';
import { recordUsage } from './budgets.ts';
import type { SupervisorContext } from './context.ts';
import { OpenApprovals } from './open-approvals.ts';
import { recordCommandsEnd, recordRest } from './turn-end.ts';
import { recordLimitWait, resetTimeOf } from './usage-limits.ts';
import { AFRESH_NOTE, describeFailure, GO_ON_NOTE, PEER_NOTE, rosterLine } from './wording.ts';
import { teammatesOf, type WorkerProcess } from './worker-process.ts';

const INPUT = { letters: 100, chars: 200_000 };
const STEP_CHARS = 4_000;

interface Input {
  handover?: string;
  hasDispatch: boolean;
  mayConclude: boolean;
  isConclusion: boolean;
}

interface Turn extends Omit<CompletedTurn, 'text'> {
  tookInput: boolean;
  /** The members that it has written to. */
  addressed: Set<number>;
  /** The latest tool call other than a to-do list, if it was a message. */
  messageCall?: string;
  /** The calls that have no result yet. */
  openCalls: Map<string, { name: string; input: string }>;
  interruptedBy?: Member;
}

/** The turns of one process: mail goes in, and steps and outcomes come out. */
export class Conversation {
  backgroundCommands = 0;
  readonly approvals: OpenApprovals;
  readonly #context: SupervisorContext;
  readonly #process: WorkerProcess;
  readonly #workerId: number;
  readonly #mail: Mailboxes;
  readonly #unreceived = new Map<string, Input>();
  #turn: Turn | undefined;
  #preemption: BoxedLetter['message'] | undefined;

  constructor(context: SupervisorContext, worker: Worker, process: WorkerProcess, onChange: () => void) {
    this.approvals = new OpenApprovals(context, process, onChange);
    this.#context = context;
    this.#process = process;
    this.#workerId = worker.id;
    this.#mail = new Mailboxes(context.store, [worker]);
  }

  get isWorking(): boolean {
    return this.#turn !== undefined || this.#unreceived.size > 0;
  }

  get openCall(): { name: string; input: string } | undefined {
    return [...(this.#turn?.openCalls.values() ?? [])].at(-1);
  }

  /** Returns whether there was a turn to end. */
  interrupt(by: Member): boolean {
    if (!this.#turn || !this.#process.session) return false;
    this.#turn.interruptedBy = by;
    this.#process.session.interrupt();
    return true;
  }

  /** Hands over what is due, and takes up a turn that an earlier process left open. */
  feed(worker: Worker, session: Session): void {
    while (!isPaused(worker) && !isUnready(worker) && this.#mail.hasDue())
      this.#send(worker, session, this.#nextLetters());
    if (worker.inTurn && !isHalted(worker) && !this.isWorking) this.#send(worker, session, []);
  }

  noteSent(message: NonNullable<CompletedTurn['lastMessage']>): void {
    if (!this.#turn) return;
    this.#turn.lastMessage = message;
    for (const id of message.recipientIds) this.#turn.addressed.add(id);
  }

  take(event: SessionEvent): void {
    const { store } = this.#context;
    const turn = this.#turn;
    switch (event.type) {
      case 'conversation':
        store.workers.update(this.#workerId, { conversation: event.id });
        break;
      case 'turn_started':
        this.#begin();
        break;
      case 'received':
        this.#receive(event.id);
        break;
      case 'text':
        this.#recordStep('step.text', { text: event.text });
        break;
      case 'tool_call':
        if (turn && event.purpose !== 'todo') turn.messageCall = event.purpose === 'message' ? event.id : undefined;
        store.transaction(() => {
          store.workers.countToolCall(this.#workerId);
          this.#recordStep('step.tool_call', {
            call: event.id,
            tool: event.name,
            input: event.input,
            diff: event.diff,
          });
        });
        turn?.openCalls.set(event.id, { name: event.name, input: this.#shown(event.input) });
        break;
      case 'tool_result':
        if (turn?.messageCall === event.id && event.isError) turn.messageCall = undefined;
        this.#recordStep('step.tool_result', {
          call: event.id,
          text: event.text,
          error: event.isError,
          diff: event.diff,
        });
        turn?.openCalls.delete(event.id);
        break;
      case 'approval':
        this.approvals.ask(store.workers.get(this.#workerId) as Worker, event);
        break;
      case 'approval_withdrawn':
        this.approvals.withdraw(event.id);
        break;
      case 'usage':
        recordUsage(store, this.#workerId, event.tokens, event.usd);
        break;
      case 'edited': {
        const worker = store.workers.get(this.#workerId) as Worker;
        if (!worker.isIsolated) for (const path of event.paths) this.#context.edits.note(worker, path);
        break;
      }
      case 'background':
        if (event.commands === 0 && !this.isWorking) recordCommandsEnd(this.#context, this.#workerId);
        this.backgroundCommands = event.commands;
        break;
      case 'turn_ended':
        this.#end(event.result);
        break;
    }
  }

  #nextLetters(): BoxedLetter[] {
    const letters: BoxedLetter[] = [];
    let chars = 0;
    for (const letter of this.#mail.waiting(INPUT.letters)) {
      chars += letter.message.text.length;
      if (chars > INPUT.chars && letters.length > 0) break;
      letters.push(letter);
    }
    return letters;
  }

  #send(worker: Worker, session: Session, letters: BoxedLetter[]): void {
    const { store } = this.#context;
    const handover = newHandoverId();
    const preemption = letters.find(({ message, delivery }) => message.preempt && !delivery.isRepeat)?.message;
    const isLeftOpen = worker.inTurn === 1 && !this.isWorking;
    store.transaction(() => {
      if (preemption && isLeftOpen) this.#recordInterruption(worker, preemption);
      this.#mail.lease(letters, handover, `${worker.name} (pid ${this.#process.pid})`);
    });
    if (preemption && this.isWorking) {
      this.#preemption = preemption;
      session.interrupt();
    }

    const teammates = teammatesOf(this.#context, worker);
    const hasPeerMail = letters.some(({ message }) => !['lead', 'user', 'system'].includes(message.sender));
    const isAfresh = !worker.conversation && letters.some(({ delivery }) => delivery.isRepeat);
    const parts = [
      isLeftOpen && !preemption && GO_ON_NOTE,
      isAfresh && AFRESH_NOTE,
      String(teammates) !== String(this.#process.teammates) && `[teamd] ${rosterLine(teammates)}`,
      ...letters.map((letter) => frame(letter, handover)),
      hasPeerMail && PEER_NOTE,
    ];
    this.#process.teammates = teammates;
    const id = randomUUID();
    const hasDispatch = letters.some(({ delivery }) => delivery.isOwed);
    const isConclusion = letters.some(({ message }) => endsDelegation(store, worker, message));
    this.#unreceived.set(id, { handover, hasDispatch, mayConclude: hasPeerMail || isLeftOpen, isConclusion });
    session.send({ id, text: parts.filter(Boolean).join('\n') });
  }

  #begin(): void {
    const { store } = this.#context;
    const worker = store.workers.get(this.#workerId) as Worker;
    store.transaction(() => {
      // Whether it may be idle is asked again when this turn ends.
      store.workers.update(worker.id, {
        inTurn: 1,
        turnStartedAt: store.clock.now(),
        toolCalls: 0,
        openGate: worker.openGate === 'worker_idle' ? null : worker.openGate,
      });
      if (this.#unreceived.size === 0) openUnaskedReport(store, worker);
      store.events.about(worker, 'turn.started');
    });
    this.#turn = { tookInput: false, heardPeer: false, addressed: new Set(), openCalls: new Map() };
  }

  #receive(id: string): void {
    const input = this.#unreceived.get(id);
    if (!input) return;
    const { store } = this.#context;
    store.transaction(() => {
      if (input.handover) this.#mail.see(input.handover);
      if (input.isConclusion) openUnaskedReport(store, store.workers.get(this.#workerId) as Worker);
    });
    this.#unreceived.delete(id);
    if (!this.#turn) return;
    this.#turn.tookInput = true;
    this.#turn.heardPeer ||= input.mayConclude;
    // A message that was sent before this job came does not answer it.
    if (input.hasDispatch) this.#turn.messageCall = undefined;
  }

  #end(result: TurnResult): void {
    const { store } = this.#context;
    const worker = store.workers.get(this.#workerId) as Worker;
    // A background agent's request outlasts the turn.
    const endsApprovals = this.backgroundCommands === 0;
    store.transaction(() => {
      store.workers.update(worker.id, { inTurn: 0, crashes: 0 });
      if (endsApprovals) withdrawApprovals(store, worker, 'its turn ended');
      this.#mail.release();
      const cause = result.outcome === 'failed' ? result.cause : undefined;
      store.events.about(worker, 'turn.ended', { outcome: result.outcome, cause });
      this.#recordOutcome(worker, result);
      settle(store, worker.teamId);
    });
    if (endsApprovals) this.approvals.forgetAll();
    this.#turn = undefined;
    this.#preemption = undefined;
  }

  #recordOutcome(worker: Worker, result: TurnResult): void {
    const { store } = this.#context;
    const { adapter, redact } = this.#process;
    const { tookInput, heardPeer = false, messageCall, addressed = [] } = this.#turn ?? {};
    const lastMessage = messageCall ? this.#turn?.lastMessage : undefined;
    const text = result.outcome === 'completed' ? redact(result.text) : '';
    // A word to the lead in passing is no question.
    const awaited = [...addressed].filter((id) => store.workers.get(id) || lastMessage?.recipientIds.includes(id));
    recordRest(this.#context, worker.id, {
      outcome: result.outcome,
      text,
      awaited,
      hasBackgroundCommand: this.backgroundCommands > 0,
    });
    if (result.outcome === 'completed') {
      // A task asks for no report, but the plan for it is one.
      if (!tookInput || (worker.isPlanning && worker.chargedTaskId !== null)) openUnaskedReport(store, worker);
      recordCompletion(store, worker, { text, heardPeer, lastMessage });
    } else if (result.outcome === 'interrupted') {
      this.#recordInterruption(worker, this.#preemption);
    } else {
      const why = describeFailure(adapter, { ...result, detail: redact(result.detail) });
      const resetTime = store.teams.get(worker.teamId)?.isOneOff ? undefined : resetTimeOf(result, store.clock.now());
      if (resetTime) recordLimitWait(store, worker, resetTime, why);
      else recordFailure(store, worker, `${worker.name}'s turn failed: ${why}\nSend the job again once that is fixed.`);
    }
  }

  #recordInterruption(worker: Worker, by: BoxedLetter['message'] | undefined): void {
    const person = this.#turn?.interruptedBy;
    const cause = by ? ` by ${publicId(by.id)} from ${by.sender}` : person ? ` by the ${person.name}` : '';
    const notice = `${worker.name} was interrupted${cause} before it reported.`;
    recordInterruption(this.#context.store, worker, { notice, causedBy: by?.senderId ?? person?.id });
  }

  /** Cut with room to spare first, so that neither a huge text is searched nor a secret cut in two is missed. */
  #shown(text: string): string {
    return shorten(this.#process.redact(shorten(text, 4 * STEP_CHARS)), STEP_CHARS);
  }

  #recordStep(type: 'step.text' | 'step.tool_call' | 'step.tool_result', data: EventData): void {
    const { store } = this.#context;
    const entries = Object.entries(data).map(([key, value]) => [
      key,
      typeof value === 'string' ? this.#shown(value) : value,
    ]);
    store.events.about(store.members.get(this.#workerId) as Worker, type, Object.fromEntries(entries));
  }
}
