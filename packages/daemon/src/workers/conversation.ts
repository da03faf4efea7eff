import { randomUUID } from 'node:crypto';
import { limits } from '@teamd/shared/limits';
import type { Failure, SessionEvent, TurnResult } from '../adapters/contract.ts';
import { withdrawApprovals } from '../mail/approvals.ts';
import { frame } from '../mail/frames.ts';
import { type BoxedLetter, Mailboxes, newHandoverId } from '../mail/handovers.ts';
import type { Member } from '../store/members.ts';
import { type Message, publicId } from '../store/messages.ts';
import type { Store } from '../store/store.ts';
import type { Worker } from '../store/workers.ts';
import { BackgroundCommands } from './background-commands.ts';
import { recordUsage } from './budgets.ts';
import { recordFinalText, type SentMessage } from './final-texts.ts';
import { hasDueHere, isForThisConversation } from './fresh.ts';
import { OpenApprovals } from './open-approvals.ts';
import { recordInterruption, type Shortfall } from './outcomes.ts';
import { PinnedMail } from './pinned-mail.ts';
import { RepeatWatch } from './repeats.ts';
import { endsDelegation, openReport, takeUpJobs } from './reports.ts';
import type { Uses } from './services.ts';
import { recordPlanNews } from './subscriptions.ts';
import { recordStep, shownText } from './transcript.ts';
import { moveWorker } from './transitions.ts';
import { recordTurnEnd, Turn } from './turn.ts';
import { awaitsFolder, haltOf } from './wait.ts';
import { AFRESH_NOTE, GO_ON_NOTE, PEER_NOTE, rosterLine, TEAMMATES_SHOWN } from './wording.ts';
import type { WorkerProcess, WorkerSession } from './worker-process.ts';

const INPUT = { letters: 100, chars: 200_000 };

type Services = Uses<'store' | 'settings' | 'retryQueue' | 'edits'>;

/** What the CLI has been sent, and has given no receipt for. */
interface Input {
  handover: string;
  mayConclude: boolean;
  endsDelegation: boolean;
  taskIds: number[];
  lastPin: number;
}

const isFromPeer = ({ sender }: Message) => !['lead', 'user', 'system'].includes(sender);

/** One more than are shown, if there are more. */
function teammatesOf(store: Store, { teamId, name: own }: Worker): string[] {
  const workers = store.crew.presentNames(teamId, TEAMMATES_SHOWN + 2).filter((name) => name !== own);
  return [...workers, ...store.joined.inTeam(teamId).map(({ name }) => name)].slice(0, TEAMMATES_SHOWN + 1);
}

function redacted(result: TurnResult, redact: (text: string) => string): TurnResult {
  if (result.outcome === 'completed') return { ...result, text: redact(result.text) };
  return result.outcome === 'failed' ? { ...result, detail: redact(result.detail) } : result;
}

/** The turns of one process: mail goes in, and steps and outcomes come out. */
export class Conversation {
  readonly commands: BackgroundCommands;
  readonly approvals: OpenApprovals;
  readonly #services: Services;
  readonly #process: WorkerProcess;
  readonly #mail: Mailboxes;
  readonly #pinned: PinnedMail;
  readonly #repeats: RepeatWatch;
  readonly #unreceived = new Map<string, Input>();
  /** The teammates that its model has been told of. Of a resumed conversation that is not known. */
  #roster: string | undefined;
  #turn: Turn | undefined;
  #preemption: Message | undefined;

  constructor(services: Services, worker: Worker, process: WorkerProcess, onChange: () => void) {
    this.approvals = new OpenApprovals(services, process, onChange);
    this.commands = new BackgroundCommands(services.store);
    this.#repeats = new RepeatWatch(services, process.redact);
    this.#roster = worker.conversation && !services.store.teams.require(worker.teamId).isOneOff ? undefined : '';
    this.#services = services;
    this.#process = process;
    this.#mail = new Mailboxes(services.store, [worker]);
    this.#pinned = new PinnedMail(services.store, worker);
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

  /** Hands over one batch of due mail, or takes up a turn that an earlier process left open. */
  feed(worker: Worker, session: WorkerSession): { chars: number; isMoreDue: boolean } {
    const { store } = this.#services;
    if (worker.pauses.length === 0 && hasDueHere(store, worker) && !awaitsFolder(store, worker)) {
      const letters = this.#nextLetters(worker);
      this.#send(worker, session, letters);
      return {
        chars: letters.reduce((sum, { message }) => sum + message.text.length, 0),
        isMoreDue: hasDueHere(store, worker),
      };
    }
    if (worker.inTurn && !haltOf(worker) && !this.isWorking) this.#send(worker, session, []);
    return { chars: 0, isMoreDue: false };
  }

  noteSent(message: SentMessage): void {
    if (!this.#turn) return;
    this.#turn.lastMessage = message;
    for (const id of message.recipientIds) this.#turn.addressed.add(id);
  }

  /** It has claimed a task, or acted on one. */
  noteTask(taskId: number): void {
    this.#turn?.taskIds.add(taskId);
  }

  take(worker: Worker, event: SessionEvent): void {
    const { store, edits } = this.#services;
    const { redact } = this.#process;
    const turn = this.#turn;
    switch (event.type) {
      case 'conversation':
        if (event.id !== worker.conversation)
          moveWorker(store, worker.id, 'name_conversation', { conversation: event.id });
        break;
      case 'login':
        if (event.paysWith !== worker.paysWith)
          moveWorker(store, worker.id, 'name_login', { paysWith: event.paysWith });
        break;
      case 'plan':
        recordPlanNews(store, worker, event);
        break;
      case 'turn_started':
        this.#begin(worker);
        break;
      case 'received':
        this.#receive(worker, event.id);
        break;
      case 'text':
        recordStep(store, worker, event, redact);
        break;
      case 'final_text':
        store.transaction(() => recordFinalText(store, worker, this.#answering(worker).facts, redact(event.text)));
        if (turn) turn.messageCall = undefined;
        break;
      case 'tool_call':
        if (turn && event.purpose !== 'todo') turn.messageCall = event.purpose === 'message' ? event.id : undefined;
        recordStep(store, worker, event, redact);
        turn?.openCalls.set(event.id, { name: event.name, input: shownText(event.input, redact) });
        this.#repeats.called(event);
        break;
      case 'tool_result':
        if (turn?.messageCall === event.id && event.isError) turn.messageCall = undefined;
        recordStep(store, worker, event, redact);
        turn?.openCalls.delete(event.id);
        this.#repeats.answered(worker, event);
        break;
      case 'approval':
        this.approvals.ask(worker, event);
        break;
      case 'approval_withdrawn':
        this.approvals.withdraw(event.id);
        break;
      case 'usage':
        recordUsage(store, worker, event.tokens, event.usd);
        break;
      case 'context':
        store.conversations.note(worker, { contextUsed: event.used, ...(event.size && { contextSize: event.size }) });
        break;
      case 'edited':
        if (!worker.isIsolated && worker.reviewId === null) for (const path of event.paths) edits.note(worker, path);
        break;
      case 'background':
        this.commands.recount(worker, turn, event.commands);
        break;
      case 'turn_ended':
        this.#end(worker, event.result);
        break;
    }
  }

  /** The CLI's turn has failed, and the worker's stays open, to be taken up again. Not if it was being interrupted. */
  suspend(worker: Worker, failure: Failure): void {
    const isCalledOff = this.#preemption !== undefined || this.#turn?.interruptedBy !== undefined;
    this.#end(worker, isCalledOff ? { outcome: 'interrupted' } : { outcome: 'failed', ...failure }, !isCalledOff);
  }

  #nextLetters(worker: Worker): BoxedLetter[] {
    const letters: BoxedLetter[] = [];
    let chars = 0;
    // Mail for its other conversations must not fill the batch.
    for (const letter of this.#mail.waiting(worker.isFresh ? limits.unreadPerMember : INPUT.letters)) {
      if (!isForThisConversation(this.#services.store, worker, letter.message)) continue;
      chars += letter.message.text.length;
      if (chars > INPUT.chars && letters.length > 0) break;
      if (letters.push(letter) === INPUT.letters) break;
    }
    return letters;
  }

  #send(worker: Worker, session: WorkerSession, letters: BoxedLetter[]): void {
    const { store } = this.#services;
    const handover = newHandoverId();
    const messages = letters.map(({ message }) => message);
    const preemption = letters.find(({ message, delivery }) => message.preempt && !delivery.isRepeat)?.message;
    const isLeftOpen = worker.inTurn && !this.isWorking;
    store.transaction(() => {
      if (preemption && isLeftOpen) recordInterruption(store, worker, this.#interruption(worker, preemption));
      const where = worker.host === null ? `pid ${this.#process.pid}` : `on ${worker.host}`;
      this.#mail.lease(letters, handover, `${worker.name} (${where})`);
    });
    const endsTurn = preemption !== undefined && this.isWorking;
    if (endsTurn) this.#preemption = preemption;

    const teammates = teammatesOf(store, worker);
    const hasPeerMail = messages.some(isFromPeer);
    const isAfresh = !worker.conversation && letters.some(({ delivery }) => delivery.isRepeat);
    const pinned = this.#pinned.take(worker, messages, handover);
    const parts = [
      isLeftOpen && !preemption && GO_ON_NOTE,
      isAfresh && AFRESH_NOTE,
      String(teammates) !== this.#roster && `[teamd] ${rosterLine(teammates)}`,
      ...pinned.parts,
      ...letters.map((letter) => frame(letter, handover)),
      messages.some((message) => isFromPeer(message) && message.kind !== 'task') && PEER_NOTE,
    ];
    this.#roster = String(teammates);
    const id = randomUUID();
    const isOnTask = ({ kind, taskId }: Message) =>
      kind === 'task' ||
      (kind === 'system' && (taskId === worker.chargedTaskId || store.tasks.get(taskId)?.actorId === worker.id));
    const taskIds = messages.filter(isOnTask).flatMap(({ taskId }) => taskId ?? []);
    this.#unreceived.set(id, {
      handover,
      lastPin: pinned.mark,
      mayConclude: hasPeerMail || isLeftOpen,
      endsDelegation: messages.some((message) => endsDelegation(store, worker, message)),
      taskIds: isLeftOpen && worker.chargedTaskId !== null ? [worker.chargedTaskId, ...taskIds] : taskIds,
    });
    const input = { id, text: parts.filter(Boolean).join('\n') };
    if (endsTurn) session.preempt(input);
    else session.send(input);
  }

  #begin(worker: Worker): void {
    const { store } = this.#services;
    // Whether it may be idle is asked again when this turn ends.
    const openGate = worker.openGate === 'worker_idle' ? null : worker.openGate;
    const turn = new Turn();
    store.transaction(() => {
      const started = moveWorker(store, worker.id, 'start_turn', { turnStartedAt: store.clock.now(), openGate });
      if (this.#unreceived.size === 0) this.commands.explain(started, turn);
    });
    this.#turn = turn;
    this.#pinned.turnBegan();
  }

  #receive(worker: Worker, id: string): void {
    const input = this.#unreceived.get(id);
    if (!input) return;
    const { store } = this.#services;
    const seen = store.transaction(() => {
      const deliveries = this.#mail.see(input.handover);
      if (input.endsDelegation && worker.lastDispatcher !== null) openReport(store, worker, worker.lastDispatcher);
      takeUpJobs(store, worker, deliveries);
      this.#pinned.received(worker, input.lastPin);
      return deliveries;
    });
    this.#unreceived.delete(id);
    this.#repeats.startAnew();
    const turn = this.#turn;
    if (!turn) return;
    turn.tookInput = true;
    turn.mayConclude ||= input.mayConclude;
    for (const taskId of input.taskIds) turn.taskIds.add(taskId);
    // A message that was sent before this job came does not answer it.
    if (seen.some(({ owedTo }) => owedTo !== null)) turn.messageCall = undefined;
  }

  /** The turn that is giving an answer. Call within a transaction. */
  #answering(worker: Worker): Turn {
    const turn = this.#turn ?? new Turn();
    if (!turn.tookInput) this.commands.explain(worker, turn);
    return turn;
  }

  #end(worker: Worker, result: TurnResult, isRetried = false): void {
    const { store } = this.#services;
    const { adapter, redact } = this.#process;
    // A background agent's request outlasts the turn.
    const isInputLost = result.outcome === 'failed' && result.isInputLost;
    const endsApprovals = this.commands.count === 0;
    store.transaction(() => {
      if (endsApprovals) withdrawApprovals(store, worker, 'its turn ended');
      if (!isInputLost) this.#mail.release();
      const turn = result.outcome === 'completed' ? this.#answering(worker) : (this.#turn ?? new Turn());
      recordTurnEnd(this.#services, worker, turn, {
        result: redacted(result, redact),
        adapter,
        interruption: this.#interruption(worker, this.#preemption),
        isRetried,
      });
      const isUnanswered = result.outcome === 'interrupted' && worker.toolCalls === 0;
      if (isInputLost || (isUnanswered && adapter.forgetsUnanswered)) this.#pinned.turnForgotten(worker, !isInputLost);
      if (!isInputLost) return;
      if (store.workers.require(worker.id).inTurn)
        this.#mail.putBack(({ state }) => state === 'seen', 'its CLI dropped it');
      this.#mail.release();
    });
    if (isInputLost && this.#roster) this.#roster = undefined;
    if (endsApprovals) this.approvals.forgetAll();
    this.#turn = undefined;
    this.#preemption = undefined;
  }

  #interruption(worker: Worker, by: Message | undefined): Shortfall {
    const person = this.#turn?.interruptedBy;
    const cause = by ? ` by ${publicId(by.id)} from ${by.sender}` : person ? ` by the ${person.name}` : '';
    return {
      notice: `${worker.name} was interrupted${cause} before it reported.`,
      causedBy: by?.senderId ?? person?.id,
    };
  }
}
