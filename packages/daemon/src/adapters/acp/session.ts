import type { Decision, Input, Session, TurnResult } from '../contract.ts';
import type { Handshake } from './handshake.ts';
import type { SideChannel } from './profile.ts';
import { Prompt, type SessionContext } from './prompt.ts';
import { UsageMeter } from './usage.ts';

/** An agent takes a prompt that starts with "/" or "$" for a command of its own. */
const HEADER = '[teamd]';
/** A context that has shrunk to this share was summed up, and the instructions with it. */
const COMPACTED = 0.7;

/** Keeps one prompt in flight: a second would cancel the first in some agents. What comes meanwhile is the next turn. */
export class AcpSession implements Session {
  private readonly queue: Input[] = [];
  private readonly usage = new UsageMeter((event) => this.context.emit(event));
  private turn: { isInterrupted: boolean } | undefined;
  private prompt: Prompt | undefined;
  private sideChannel: SideChannel | undefined;
  /** The text of interrupted prompts that the agent has dropped. */
  private forgotten: string[] = [];
  private contextSize = 0;
  private isInstructed = false;
  private isResumable = false;
  private hasLostTools = false;

  constructor(private readonly context: SessionContext & { handshake: Handshake }) {}

  async openSideChannel(): Promise<void> {
    this.sideChannel = await this.context.launch.openSideChannel?.(this.context.id, {
      used: (tokens, usd) => this.context.emit({ type: 'usage', tokens, usd }),
      refused: (status) => {
        if (this.prompt) this.prompt.status = status;
      },
      summarising: (messageId) => this.prompt?.answers.markAsSummary(messageId),
      retrying: (detail, at) => this.prompt?.retrying(detail, at),
    });
  }

  send(input: Input): void {
    this.queue.push(input);
    // Inputs that are handed over together share a turn.
    queueMicrotask(() => void this.work());
  }

  interrupt(): void {
    if (this.turn) this.turn.isInterrupted = true;
    this.prompt?.cancel();
  }

  answer(approval: string, answer: Decision): void {
    if (this.context.shell?.answer(approval, answer)) return;
    if (answer.allow) this.prompt?.allow(approval, answer);
    else this.prompt?.deny(approval, answer.reason);
  }

  restoreTools(): void {
    if (this.sideChannel) this.sideChannel.restoreTools();
    else this.hasLostTools = true;
  }

  close(): void {
    this.prompt?.close();
    this.context.shell?.close();
  }

  private async work(): Promise<void> {
    while (!this.turn && this.queue.length > 0) {
      const turn = { isInterrupted: false };
      this.turn = turn;
      if (this.hasLostTools) await this.reload();
      turn.isInterrupted = false;
      this.context.emit({ type: 'turn_started' });
      let { result, denials } = await this.ask([]);
      while (denials.length > 0 && !turn.isInterrupted && result.outcome !== 'failed') {
        this.reportTextOf(result);
        ({ result, denials } = await this.ask(denials));
      }
      this.turn = undefined;
      // An agent may answer a cancellation as if it had finished.
      const isCutShort = turn.isInterrupted && result.outcome === 'completed' && (!result.text || denials.length > 0);
      if (isCutShort) this.reportTextOf(result);
      this.context.emit({ type: 'turn_ended', result: isCutShort ? { outcome: 'interrupted' } : result });
    }
  }

  /** For a prompt whose result will not be the turn's. */
  private reportTextOf(result: TurnResult): void {
    if (result.outcome === 'completed' && result.text) this.context.emit({ type: 'final_text', text: result.text });
  }

  /** The protocol starts a server only with a session. If that fails, the worker goes on without the team tools. */
  private async reload(): Promise<void> {
    await this.context.handshake.load(this.context.id).catch(() => {});
    this.hasLostTools = false;
  }

  private async ask(notes: string[]): Promise<{ result: TurnResult; denials: string[] }> {
    const { profile, launch, spec } = this.context;
    const inputs = this.queue.splice(0);
    const texts = [...this.forgotten, ...notes, ...inputs.map(({ text }) => text)];
    const instructions = launch.hasInstructions || this.isInstructed ? [] : [`${spec.instructions}\n`];
    const prompt = new Prompt(this.context, this.usage, this.sideChannel, () => this.confirm(inputs.splice(0)));
    this.prompt = prompt;
    const result = await prompt.run([HEADER, ...instructions, ...texts].join('\n'));
    this.prompt = undefined;

    const wasAnswered = result.outcome === 'completed' || prompt.steps.hasCalls;
    // A prompt that only a restart may mend has perhaps never reached the conversation.
    const isLost = result.outcome === 'failed' && (profile.forgetsUnanswered || result.isWorthRestart) && !wasAnswered;
    this.confirm(inputs.splice(0), !isLost);
    this.forgotten = profile.forgetsUnanswered && !wasAnswered && result.outcome === 'interrupted' ? texts : [];
    this.isInstructed ||= wasAnswered;
    this.account(prompt);
    if (isLost) result.isInputLost = true;
    return { result, denials: prompt.denials };
  }

  private confirm(inputs: Input[], areKept = true): void {
    for (const { id } of inputs) {
      // An agent may not keep a session that was never prompted, or that has dropped its only prompt.
      if (areKept && !this.isResumable) this.context.emit({ type: 'conversation', id: this.context.id });
      this.isResumable ||= areKept;
      this.context.emit({ type: 'received', id });
    }
  }

  private account({ tokens, contextSizes }: Prompt): void {
    for (const size of contextSizes) {
      if (size < COMPACTED * this.contextSize) this.isInstructed = false;
      this.contextSize = size;
    }
    // The answer to a prompt that was cancelled or failed has no count.
    const used = tokens ?? (this.context.profile.reportsEachRequest ? contextSizes.reduce((a, b) => a + b, 0) : 0);
    if (!this.sideChannel) this.usage.promptEnded(used);
  }
}
