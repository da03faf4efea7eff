import type { SessionEvent, TurnResult } from '../contract.ts';
import { Answers } from './answers.ts';
import { TurnDiffs } from './diffs.ts';
import type { Inputs } from './inputs.ts';
import type { Item, Notification, RateLimits, Turn } from './messages.ts';
import { causeOf, failureOf } from './outcome.ts';
import { planNews, resetOf } from './plan.ts';
import { editAtEnd, stepAtEnd, stepAtStart } from './steps.ts';
import { UsageMeter } from './usage.ts';

interface Running {
  id: string;
  hasInput: boolean;
  answers: Answers;
  diffs: TurnDiffs;
  /** A patch whose result waits for the next notification, which is as a rule the turn's diff. */
  patch?: Extract<Item, { type: 'fileChange' }>;
  /** Why a hook kept the job from the model. */
  blocked?: string;
  /** They come after each request, also one that was refused. */
  limits?: RateLimits;
}

function resultOf({ answers, blocked, limits }: Running, status: string, error: Turn['error']): TurnResult {
  if (status === 'interrupted') {
    answers.wentOn();
    return { outcome: 'interrupted' };
  }
  if (status !== 'completed') {
    answers.report();
    return {
      outcome: 'failed',
      ...failureOf(error ?? { message: `Its turn ended as "${status}".` }, limits && resetOf(limits)),
    };
  }
  return { outcome: 'completed', text: answers.take() || blocked || '' };
}

/** Follows the turns of a thread, and turns them into session events. */
export class Turns {
  private running: Running | undefined;
  private lastEnded: string | undefined;
  /** A command may outlive the turn that started it. */
  private readonly unfinished = new Map<string, { item: Item; turn: string }>();
  private readonly usage = new UsageMeter();
  private background = 0;
  private isResumable = false;

  constructor(
    private readonly inputs: Inputs,
    private readonly thread: () => string,
    private readonly emit: (event: SessionEvent) => void,
  ) {}

  get current(): string | undefined {
    return this.running?.id;
  }

  hasEnded(turn: string): boolean {
    return this.lastEnded === turn;
  }

  runningItem(id: string): Item | undefined {
    return this.unfinished.get(id)?.item;
  }

  /** The ids of the commands that still run, of one turn or of all. */
  commands(of?: string): string[] {
    return [...this.unfinished.values()].flatMap(({ item, turn }) =>
      item.type === 'commandExecution' && (!of || turn === of) ? (item.processId ?? []) : [],
    );
  }

  take({ method, params }: Notification): void {
    const { running } = this;
    this.tellOfPatch(method === 'turn/diff/updated' ? params.diff : undefined);
    switch (method) {
      case 'turn/started':
        this.begin(params.turn.id);
        break;
      case 'turn/completed':
        this.end(params.turn);
        break;
      case 'item/started':
        if (running) this.itemStarted(params.item, running);
        break;
      case 'item/completed':
        this.itemCompleted(params.item);
        break;
      case 'thread/tokenUsage/updated': {
        const tokens = this.usage.advance(params.tokenUsage.total);
        if (params.turnId === running?.id) running.answers.responseEnded();
        const isOwn = params.turnId === running?.id || this.hasEnded(params.turnId);
        if (isOwn && tokens > 0) this.emit({ type: 'usage', tokens });
        const { last, modelContextWindow } = params.tokenUsage;
        const used = last ? last.inputTokens + last.outputTokens : 0;
        if (isOwn && used > 0) this.emit({ type: 'context', used, size: modelContextWindow || undefined });
        break;
      }
      case 'account/rateLimits/updated':
        if (running) running.limits = params.rateLimits;
        break;
      case 'error':
        if (params.willRetry && causeOf(params.error) === 'overloaded') this.emit({ type: 'throttled' });
        break;
      case 'hook/started':
        if (params.run.eventName === 'stop') running?.answers.stopHookStarted();
        break;
      case 'hook/completed':
        if (running && !running.hasInput && ['blocked', 'stopped'].includes(params.run.status)) {
          running.blocked = `A hook blocked the job: ${params.run.entries.map(({ text }) => text).join(' ')}`;
        }
    }
  }

  end({ id, status, error }: Turn): void {
    this.tellOfPatch();
    const running = this.running ?? this.begin(id);
    if (status !== 'interrupted' && !running.hasInput) this.inputs.recordedFirstOf(id);
    this.confirmInputs();
    this.inputs.dropRestOf(id);
    for (const [itemId, { item }] of this.unfinished) {
      if (item.type !== 'commandExecution' || !item.processId) this.unfinished.delete(itemId);
    }
    this.running = undefined;
    this.lastEnded = id;
    this.countBackground();
    if (status === 'completed') this.tellOfPlan(running);

    this.emit({ type: 'turn_ended', result: resultOf(running, status, error) });
  }

  private begin(id: string): Running {
    this.running = { id, hasInput: false, answers: new Answers(this.emit), diffs: new TurnDiffs() };
    this.emit({ type: 'turn_started' });
    return this.running;
  }

  private itemStarted(item: Item, running: Running): void {
    if (['userMessage', 'hookPrompt', 'contextCompaction'].includes(item.type)) running.answers.report();
    if (item.type === 'hookPrompt' || item.type === 'contextCompaction') return;
    if (item.type === 'userMessage') {
      running.hasInput = true;
      this.inputs.recorded(item.clientId);
      return;
    }
    this.confirmInputs();
    this.tellOfPlan(running);
    const step = stepAtStart(item);
    if (!step) return;
    running.answers.wentOn();
    this.unfinished.set(item.id, { item, turn: running.id });
    this.emit(step);
  }

  private itemCompleted(item: Item): void {
    this.unfinished.delete(item.id);
    const { running } = this;
    if (!running) {
      this.countBackground();
      return;
    }
    const event = item.type === 'fileChange' ? editAtEnd(item) : stepAtEnd(item);
    if (event) this.emit(event);
    if (item.type === 'agentMessage') running.answers.said(item);
    if (item.type !== 'fileChange') return;
    running.patch = item;
    if (item.status !== 'completed' || item.changes.every(({ kind }) => kind.type !== 'add')) this.tellOfPatch();
  }

  private tellOfPatch(turnDiff?: string): void {
    if (!this.running?.patch) return;
    const { patch, diffs } = this.running;
    this.running.patch = undefined;
    const step = stepAtEnd(patch, diffs.of(patch.changes, turnDiff));
    if (patch.status === 'completed') diffs.note(patch.changes);
    if (step) this.emit(step);
  }

  /** Not as soon as Codex records an input: a kill at that moment could still lose it. */
  private confirmInputs(): void {
    for (const { id } of this.inputs.takeRecorded()) {
      if (!this.isResumable) this.emit({ type: 'conversation', id: this.thread() });
      this.isResumable = true;
      this.emit({ type: 'received', id });
    }
  }

  /** Only while the model answers, since a refusal comes with full limits too. */
  private tellOfPlan(running: Running): void {
    for (const news of running.limits ? planNews(running.limits) : []) this.emit({ type: 'plan', ...news });
    running.limits = undefined;
  }

  private countBackground(): void {
    const commands = this.commands().length;
    if (commands !== this.background) this.emit({ type: 'background', commands });
    this.background = commands;
  }
}
