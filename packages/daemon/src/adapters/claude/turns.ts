import type { Clock } from '../../support/clock.ts';
import type { SessionEvent } from '../contract.ts';
import { Answers } from './answers.ts';
import { BackgroundCommands } from './background.ts';
import { Edits } from './edits.ts';
import type { ChatMessage, LimitInfo, Result, Retry } from './messages.ts';
import { type FailureSigns, LOGIN_REFUSED, outcomeOf } from './outcome.ts';
import { stepsOf } from './steps.ts';

/** The CLI renews an expired token after the first refusal, so that one proves nothing. */
const REFUSALS_TO_GIVE_UP = 2;
const OVERLOADS = ['rate_limit', 'overloaded', 'server_error'];

/** Follows the CLI's turns, and which inputs the model has been given. */
export class Turns {
  private current: (FailureSigns & { refusals: number }) | undefined;
  /** `taken` inputs are part of the next model request. */
  private readonly inputs = new Map<string, 'queued' | 'taken'>();
  private readonly edits = new Edits();
  private readonly background: BackgroundCommands;
  private readonly answers: Answers;
  private isResumable = false;

  constructor(
    private readonly conversation: string,
    clock: Clock,
    private readonly emit: (event: SessionEvent) => void,
  ) {
    this.background = new BackgroundCommands(clock, emit);
    this.answers = new Answers(emit);
  }

  get isRunning(): boolean {
    return this.current !== undefined;
  }

  get isIdle(): boolean {
    return !this.current && this.inputs.size === 0;
  }

  begin() {
    if (this.current) return this.current;
    this.current = { refusals: 0 };
    this.emit({ type: 'turn_started' });
    this.background.catchUp();
    return this.current;
  }

  inputSent(id: string): void {
    this.inputs.set(id, 'queued');
  }

  inputTaken(id: string): void {
    if (!this.inputs.has(id)) return;
    this.inputs.set(id, 'taken');
    this.begin();
  }

  /** Returns whether the turn should be given up. */
  requestRetried({ error = '', usage_limit: limit }: Retry): boolean {
    const turn = this.current;
    this.answers.requestRetried();
    if (!limit && OVERLOADS.includes(error)) this.emit({ type: 'throttled' });
    if (!turn || turn.givenUp) return false;
    if (limit) turn.givenUp = { cause: 'usage_limit', detail: '', resetsAt: limit.resets_at * 1000 };
    else if (error === LOGIN_REFUSED && ++turn.refusals === REFUSALS_TO_GIVE_UP)
      turn.givenUp = { cause: 'login', detail: `The API refused the credentials (${LOGIN_REFUSED}).` };
    return turn.givenUp !== undefined;
  }

  limitsChanged(info: LimitInfo): void {
    const { status, rateLimitType, utilization } = info;
    const resetsAt = info.resetsAt ? info.resetsAt * 1000 : undefined;
    const limit = rateLimitType?.replaceAll('_', ' ');
    const isPaid = info.isUsingOverage || info.overageInUse;
    if (this.current) this.current.resetsAt = status === 'rejected' && !isPaid ? resetsAt : undefined;
    if (isPaid) this.emit({ type: 'plan', state: 'paid_extra', limit, resetsAt });
    else if (status === 'allowed_warning')
      this.emit({ type: 'plan', state: 'near_limit', limit, resetsAt, usedPercent: utilization && utilization * 100 });
  }

  backgroundChanged(commands: number): void {
    this.background.changed(commands);
    if (!this.current) this.background.awaitTurn();
  }

  spoke(chatMessage: ChatMessage): void {
    for (const edit of this.edits.finishedIn(chatMessage)) this.emit(edit);
    // A subagent may run on between turns, and its words are not the worker's.
    if (chatMessage.parent_tool_use_id || (chatMessage.type === 'user' && !this.current)) return;
    const turn = this.begin();
    if (chatMessage.is_api_error_message) {
      turn.error = chatMessage.error;
      turn.apiError = chatMessage.api_error;
      return;
    }
    // Before the inputs are confirmed, since an earlier answer is no reply to them.
    this.answers.take(chatMessage);
    if (chatMessage.type === 'assistant') {
      turn.refusals = 0;
      this.confirmInputs();
    } else this.background.catchUp();
    for (const step of stepsOf(chatMessage)) this.emit(step);
  }

  end(result: Result): void {
    const turn = this.begin();
    for (const id of result.user_message_uuids ?? []) this.inputTaken(id);
    this.confirmInputs();
    this.current = undefined;
    this.emit({ type: 'turn_ended', result: this.answers.end(outcomeOf(result, turn)) });
    this.background.awaitTurn();
  }

  private confirmInputs(): void {
    for (const [id, state] of this.inputs) {
      if (state !== 'taken') continue;
      this.inputs.delete(id);
      // Until its first input is on disk, the CLI does not know the conversation's id.
      if (!this.isResumable) this.emit({ type: 'conversation', id: this.conversation });
      this.isResumable = true;
      this.emit({ type: 'received', id });
    }
  }
}
