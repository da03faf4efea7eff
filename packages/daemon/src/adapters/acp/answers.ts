import type { ContentChunk } from '@agentclientprotocol/sdk';
import { ClosingText } from '../closing-text.ts';
import type { SessionEvent, TurnResult } from '../contract.ts';

/**
 * Joins the chunks of one prompt into texts, and finds those with which the model meant to end: an answer that is
 * followed by another with no tool call between them. Agents mark an answer's end by a new `messageId`, or by its usage.
 */
export class Answers {
  private readonly closing: ClosingText;
  private chunks = '';
  private messageId: string | undefined;
  private hasResponseEnded = false;
  /** The messages in which the agent sums up its own context. */
  private readonly summaries = new Set<string | undefined>();

  constructor(private readonly emit: (event: SessionEvent) => void) {
    this.closing = new ClosingText(emit);
  }

  say(text: string, { messageId, _meta }: ContentChunk): void {
    const isNewMessage = Boolean(messageId && this.messageId && messageId !== this.messageId);
    if (isNewMessage || this.hasResponseEnded) this.report();
    this.messageId = messageId ?? undefined;
    // Gemini CLI starts over after a stream that broke off.
    this.chunks = _meta?.reset === true ? text : this.chunks + text;
  }

  thought(): void {
    if (this.hasResponseEnded) this.report();
  }

  responseEnded(): void {
    if (this.hasResponseEnded) this.report();
    this.hasResponseEnded = true;
  }

  markAsSummary(messageId: string): void {
    this.summaries.add(messageId);
  }

  calledTool(): void {
    this.endText();
    this.closing.discard();
  }

  /** Ends the prompt with the result that `resultFor` makes of its last text, which is reported if that lacks it. */
  end(resultFor: (text: string) => TurnResult): TurnResult {
    const isWhole = this.hasResponseEnded;
    this.endText();
    const text = this.closing.take();
    const result = resultFor(text);
    const isLeftOut = result.outcome === 'failed' || (result.outcome === 'interrupted' && isWhole);
    if (text && isLeftOut) this.emit({ type: 'final_text', text });
    return result;
  }

  private report(): void {
    this.endText();
    this.closing.report();
  }

  private endText(): void {
    const text = this.chunks.trim();
    this.chunks = '';
    this.hasResponseEnded = false;
    if (text) this.emit({ type: 'text', text });
    if (!this.summaries.has(this.messageId)) this.closing.add(text);
  }
}
