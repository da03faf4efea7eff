import { ClosingText } from '../closing-text.ts';
import type { SessionEvent, TurnResult } from '../contract.ts';
import type { ChatMessage } from './messages.ts';

/**
 * Finds the texts with which the model meant to end. The CLI's result holds only the last block of the last answer, and
 * its messages, one for each block, do not say why an answer stopped.
 */
export class Answers {
  private readonly closing: ClosingText;
  private current: { id: string | undefined; hasCall: boolean } | undefined;
  private lastReported = '';

  constructor(emit: (event: SessionEvent) => void) {
    this.closing = new ClosingText(emit);
  }

  take({ type, message, isSynthetic }: ChatMessage): void {
    if (type === 'user') {
      if (isSynthetic) this.report();
      return;
    }
    if (!this.current || this.current.id !== message.id) {
      this.report();
      this.current = { id: message.id, hasCall: false };
    }
    for (const block of message.content) {
      if (block?.type === 'tool_use') this.current.hasCall = true;
      if (block?.type === 'text') this.closing.add(block.text);
    }
    if (this.current.hasCall) this.closing.discard();
  }

  /** The answer that broke off comes again. */
  requestRetried(): void {
    this.closing.discard();
  }

  /** Returns the turn's result with all of its last answer. */
  end(result: TurnResult): TurnResult {
    this.current = undefined;
    if (result.outcome === 'failed') this.report();
    const text = this.closing.take();
    const { lastReported } = this;
    this.lastReported = '';
    if (result.outcome !== 'completed') return result;
    // Without last words from the model, the CLI's own text may say why: a hook can block a prompt.
    return { ...result, text: text || (lastReported.endsWith(result.text) ? '' : result.text) };
  }

  private report(): void {
    this.lastReported = this.closing.report() || this.lastReported;
  }
}
