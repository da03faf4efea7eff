import type { RequestPermissionOutcome, RequestPermissionRequest, SessionUpdate } from '@agentclientprotocol/sdk';
import { shorten } from '@teamd/shared/text';
import { Alarm } from '../../support/alarm.ts';
import { untilSettled } from '../../support/deadline.ts';
import type { Decision, Failure, SessionEvent, SessionSpec, TurnResult } from '../contract.ts';
import { Answers } from './answers.ts';
import { Approvals, allows } from './approvals.ts';
import { readsFiles } from './calls.ts';
import type { ConfinedShell } from './confined-shell.ts';
import type { Connection } from './connection.ts';
import { failureOf, failureOfRetries, outcomeOf, parseAnswer, tokensOf } from './outcome.ts';
import type { Launch, Profile, SideChannel } from './profile.ts';
import { Steps } from './steps.ts';
import type { UsageMeter } from './usage.ts';

/** A limit per minute passes within this time. The agents would wait out any other in silence. */
const PATIENCE_MS = 75_000;
/** An agent may miss a cancellation that comes before it has begun. */
const CANCEL_AGAIN_MS = 1_000;

const INPUT_WAIT_MS = 5_000;

export interface SessionContext {
  id: string;
  connection: Connection;
  profile: Profile;
  launch: Launch;
  spec: SessionSpec;
  shell?: ConfinedShell;
  emit(event: SessionEvent): void;
}

/** One prompt, from its sending to its answer. A turn is one or, with denials, several. */
export class Prompt {
  /** What the model has yet to be told of the requests that were denied. */
  readonly denials: string[] = [];
  readonly steps: Steps;
  readonly answers: Answers;
  /** The size of the context at each report. */
  readonly contextSizes: number[] = [];
  tokens: number | undefined;
  /** The API's status for the latest refused request. */
  status: number | undefined;
  private readonly approvals: Approvals;
  private failingSince: number | undefined;
  private givenUp: Failure | undefined;
  private isCancelled = false;
  private readonly cancelAgain: Alarm;

  constructor(
    private readonly context: SessionContext,
    private readonly usage: UsageMeter,
    private readonly sideChannel: SideChannel | undefined,
    private readonly onModelHeard: () => void,
  ) {
    this.cancelAgain = new Alarm(context.spec.clock);
    this.steps = new Steps(context.profile, context.emit);
    this.answers = new Answers(context.emit);
    this.approvals = new Approvals(context);
  }

  async run(text: string): Promise<TurnResult> {
    const { id, connection, profile, spec } = this.context;
    connection.listener = {
      // A subagent's session has another id, and its words are not the worker's.
      update: ({ sessionId, update }) => {
        this.context.emit({ type: 'activity' });
        if (sessionId === id) this.take(update);
      },
      permission: (request, withdrawn) => this.decide(request, withdrawn),
    };
    let resultFor: (text: string) => TurnResult;
    try {
      const prompt = [{ type: 'text' as const, text }];
      const answer = parseAnswer(await connection.agent.request('session/prompt', { sessionId: id, prompt }));
      this.tokens = tokensOf(answer);
      resultFor = (closingText) => outcomeOf(answer, closingText, profile);
    } catch (error) {
      resultFor = () =>
        this.isCancelled
          ? { outcome: 'interrupted' }
          : { outcome: 'failed', ...failureOf(error, spec.clock.now(), this.status) };
    }
    this.close();
    const { givenUp } = this;
    return this.answers.end(givenUp ? () => ({ outcome: 'failed', ...givenUp }) : resultFor);
  }

  close(): void {
    this.context.connection.listener = undefined;
    this.cancelAgain.clear();
    this.approvals.close();
  }

  cancel(): void {
    if (this.isCancelled) return;
    this.isCancelled = true;
    const cancel = () => {
      void this.context.connection.agent.notify('session/cancel', { sessionId: this.context.id });
      this.cancelAgain.set(CANCEL_AGAIN_MS, cancel);
    };
    cancel();
    this.approvals.close();
  }

  /** A rejection has no room for a reason. So the prompt is ended, and the next one gives it. */
  deny(approval: string, reason: string): void {
    const request = this.approvals.settle(approval, { allow: false, reason });
    if (request === undefined) return;
    this.denials.push(`[teamd] Your request ${JSON.stringify(shorten(request, 200))} was denied. ${reason}`);
    if (!this.context.profile.stopsOnDenial) this.cancel();
  }

  allow(approval: string, decision: Decision): void {
    this.approvals.settle(approval, decision);
  }

  retrying(detail: string, at: number): void {
    const now = this.context.spec.clock.now();
    this.failingSince ??= now;
    this.context.emit({ type: 'throttled' });
    if (this.isCancelled || at - this.failingSince <= PATIENCE_MS) return;
    // A short wait is the agent's own guess, and not the vendor's word.
    this.givenUp = failureOfRetries(detail, now, at - now > PATIENCE_MS ? at - now : undefined);
    this.cancel();
  }

  private async decide(request: RequestPermissionRequest, withdrawn: AbortSignal): Promise<RequestPermissionOutcome> {
    this.heard();
    const { toolCallId } = request.toolCall;
    this.steps.noteRequest(request.toolCall);
    // It must be found before it is answered, since the call may then ask about something else.
    const found = this.sideChannel?.findRequest(request.sessionId, toolCallId);
    // A request to read does not say what, and may overtake the update that does.
    if (this.context.launch.readOf && readsFiles(request.toolCall))
      await untilSettled(this.context.spec.clock, INPUT_WAIT_MS, this.steps.untilWhole(toolCallId));
    const outcome = await this.approvals.decide(request, this.steps.call(toolCallId), withdrawn);
    const answerAgain = await found;
    if (outcome.outcome === 'selected') answerAgain?.(allows(request, outcome.optionId));
    return outcome;
  }

  private take(update: SessionUpdate): void {
    switch (update.sessionUpdate) {
      case 'agent_message_chunk':
        this.heard();
        if (update.content.type === 'text') this.answers.say(update.content.text, update);
        break;
      case 'agent_thought_chunk': {
        this.answers.thought();
        const retry = update.content.type === 'text' && this.context.profile.retryIn?.(update.content.text);
        if (retry) this.retrying(retry.detail, this.context.spec.clock.now() + retry.waitMs);
        else this.heard();
        break;
      }
      case 'tool_call':
      case 'tool_call_update':
        this.heard();
        if (!this.steps.call(update.toolCallId)) this.answers.calledTool();
        this.steps.track(update);
        break;
      case 'usage_update':
        this.contextSizes.push(update.used);
        this.context.emit({ type: 'context', used: update.used, size: update.size || undefined });
        if (!this.context.profile.reportsEachRequest) break;
        this.answers.responseEnded();
        this.usage.requestEnded(update.used);
    }
  }

  private heard(): void {
    this.failingSince = undefined;
    this.onModelHeard();
  }
}
