// Takes the same scripts as the fake Claude Code in test/fakes/claude, and keeps the same journal.
import { setImmediate as nextLoopTurn } from 'node:timers/promises';
import type { Input, TurnResult } from '../../../packages/daemon/src/adapters/contract.ts';
import type { WorkerStart } from '../../../packages/daemon/src/hosts/contract.ts';
import { mailIn, stepsIn } from '../../fakes/mail.mjs';
import type { Stage } from './stage.ts';
import { never } from './wire.ts';
import type { Mail, WorkerRun } from './worker-run.ts';
import { type Step, takeStep } from './worker-steps.ts';

const TURN_USAGE = { tokens: 120, usd: 0.01 };
const MEMORY_LENGTH = 200;

export interface Conversation {
  /** The ids of the messages that it has had. */
  known: string[];
  memory: string[];
  plan: Step[];
  wasInterrupted?: boolean;
}

/** Thrown into a step by an interrupt, or by the end of the process. */
class CutShort extends Error {}

/** It answers "NAME got: TEXT", unless a message holds a `script(...)` of steps. */
export class ScriptedWorker {
  readonly conversation: Conversation;
  /** The final text, if the turn ended now. */
  text = '';
  isHung = false;
  /** Part of the next model request, so received once the model speaks. */
  readonly #taken: Input[] = [];
  readonly #endedCommands: Step[][] = [];
  readonly #answered = new Map<string, () => void>();
  #commands = { running: 0, counted: 0 };
  #cut = new AbortController();
  #turns = 0;
  #hasSpoken = false;
  #isBusy = false;

  constructor(
    readonly run: WorkerRun,
    readonly stage: Stage,
  ) {
    this.conversation = stage.conversations.get(run.conversation) ?? { known: [], memory: [], plan: [] };
    run.ended.addEventListener('abort', () => this.#cut.abort());
    run.onOrder = (order) => {
      if (this.isHung) return;
      if (order.type === 'interrupt' && run.isInTurn) this.#cut.abort();
      if (order.type === 'answer') this.#answered.get(order.approval)?.();
      if (order.type === 'restore_tools') this.record('relay', { tools: run.launch.teamTools });
      if (order.type !== 'send') return;
      this.record('queued');
      void this.#runTurns();
    };
  }

  /** The steps in FAKE_CLAUDE_ON_START may be `crash`, `hang` and `hold`. */
  async start(): Promise<WorkerStart> {
    const { launch, conversation } = this.run;
    if (launch.conversation && !this.stage.conversations.has(conversation)) {
      const detail = `No conversation found with session ID: ${conversation}`;
      return { outcome: 'refused', failure: { cause: 'conversation_gone', detail } };
    }
    for (const { crash, status = 1, hang, hold } of this.#stepsFrom('FAKE_CLAUDE_ON_START')) {
      if (crash) return { outcome: 'exited', how: `status ${status}`, stderr: crash };
      if (hang || hold) await (hold ? this.stage.untilGateOpens(hold) : never);
    }
    this.record('relay', { tools: launch.teamTools });
    return { outcome: 'ready' };
  }

  record(type: string, facts: object = {}): void {
    this.stage.record(this.run, type, facts);
  }

  /** The model answers, which shows that it has been given its input. */
  speak(): void {
    this.#hasSpoken = true;
    this.run.receive(this.#taken.splice(0));
    this.run.emit({ type: 'activity' });
  }

  async useTool(begin: () => ReturnType<WorkerRun['beginTool']>, work: () => string | Promise<string>): Promise<void> {
    this.speak();
    this.text = '';
    const endTool = begin();
    try {
      endTool(await this.unlessCut(work));
    } catch (error) {
      endTool(error instanceof Error ? error.message : String(error), true);
      if (error instanceof CutShort) throw error;
    }
    this.#countCommands();
    if (!this.run.ended.aborted && !this.#cut.signal.aborted) this.#takeInputs();
  }

  unlessCut<Result>(work: (cut: AbortSignal) => Result | Promise<Result>): Promise<Result> {
    const { signal } = this.#cut;
    return new Promise((resolve, reject) => {
      const cut = () => reject(new CutShort('Interrupted'));
      if (signal.aborted) return cut();
      signal.addEventListener('abort', cut);
      (async () => work(signal))()
        .then(resolve, reject)
        .finally(() => signal.removeEventListener('abort', cut));
    });
  }

  get interruption(): AbortSignal {
    return this.#cut.signal;
  }

  untilAnswered(approval: string): Promise<void> {
    return new Promise((resolve) => this.#answered.set(approval, resolve));
  }

  /** Returns the way to end the command. With steps, its end starts a turn, and it is counted until then. */
  addBackgroundCommand(): (afterwards: Step[] | null) => void {
    this.#commands.running++;
    this.#countCommands();
    return (afterwards) => {
      this.#commands.running--;
      if (afterwards) this.#endedCommands.push(afterwards);
      void this.#runTurns();
    };
  }

  #countCommands(): void {
    const { running, counted } = this.#commands;
    this.#commands.counted = running;
    if (running !== counted) this.run.emit({ type: 'background', commands: running });
  }

  #stepsFrom(variable: string): Step[] {
    return JSON.parse(this.run.launch.env[variable] ?? '[]');
  }

  /** Shows the waiting input to the "model", which adds what each new message asks for to its plan. */
  #takeInputs(): void {
    const { conversation, run } = this;
    for (const input of run.inputs.splice(0)) {
      const mail: Mail[] = mailIn(input.text);
      const fresh = mail.filter(({ id }) => !conversation.known.includes(id));
      // After an interrupt it goes on with its plan only if nobody has asked for something else.
      if (conversation.wasInterrupted && fresh.some(({ from }) => from !== 'system')) conversation.plan.length = 0;
      conversation.wasInterrupted = false;
      for (const { id, text } of fresh) {
        const asked: Step[] | undefined = stepsIn(text);
        const gist = text.slice(0, MEMORY_LENGTH);
        conversation.known.push(id);
        if (!asked) conversation.memory.push(gist);
        conversation.plan.push(...this.#stepsFrom('FAKE_CLAUDE_ON_MAIL'));
        conversation.plan.push(...(asked ?? [{ say: `${run.name} got: ${gist}` }]));
      }
      this.record('input', { text: input.text, mail, turn: this.#turns });
      this.stage.conversations.set(run.conversation, conversation);
      this.#taken.push(input);
    }
  }

  async #runTurns(): Promise<void> {
    if (this.#isBusy) return;
    this.#isBusy = true;
    const hasWork = () => this.run.inputs.length > 0 || this.#endedCommands.length > 0;
    for (await nextLoopTurn(); hasWork() && !this.run.ended.aborted; await nextLoopTurn()) await this.#runTurn();
    this.#countCommands();
    this.#isBusy = false;
  }

  async #runTurn(): Promise<void> {
    const { run, conversation } = this;
    this.#cut = new AbortController();
    this.#turns++;
    this.#hasSpoken = false;
    this.text = '';
    if (run.inputs.length === 0) conversation.plan.push(...(this.#endedCommands.shift() ?? []));
    run.beginTurn();
    if (run.ended.aborted) return;
    this.#countCommands();
    this.#takeInputs();
    if (conversation.plan.length === 0) conversation.plan.push({ say: `${run.name} went on` });
    conversation.plan.unshift(...this.#stepsFrom('FAKE_CLAUDE_ON_TURN'));

    const result = await this.#followPlan();
    if (run.ended.aborted) return;
    const interrupted = result.outcome === 'interrupted';
    conversation.wasInterrupted = interrupted;
    this.record('result', { turn: this.#turns, text: this.text, interrupted });
    if (this.#hasSpoken) run.emit({ type: 'usage', ...TURN_USAGE });
    run.receive(this.#taken.splice(0));
    run.endTurn(result);
  }

  /** A step that is cut short is taken again by the next process, except one that is meant to end the process. */
  async #followPlan(): Promise<TurnResult> {
    const { plan } = this.conversation;
    try {
      for (let step = plan[0]; step; step = plan[0]) {
        if (this.#cut.signal.aborted) return { outcome: 'interrupted' };
        const isLast = 'crash' in step || 'hang' in step;
        if (isLast) plan.shift();
        const failure = await takeStep(this, step);
        if (failure) {
          plan.length = 0;
          return { outcome: 'failed', ...failure };
        }
        if (!isLast) plan.shift();
        await nextLoopTurn();
      }
      return { outcome: 'completed', text: this.text };
    } catch (error) {
      if (error instanceof CutShort) return { outcome: 'interrupted' };
      throw error;
    }
  }
}
