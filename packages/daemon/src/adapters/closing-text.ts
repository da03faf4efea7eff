import type { SessionEvent } from './contract.ts';

/** What the model has said since its last tool call. Unless another call follows, it meant to end with this. */
export class ClosingText {
  private parts: string[] = [];

  constructor(private readonly emit: (event: SessionEvent) => void) {}

  add(text: string): void {
    if (text.trim()) this.parts.push(text);
  }

  /** It only led up to a tool call, or belongs to an answer that was broken off. */
  discard(): void {
    this.parts = [];
  }

  /** For the result of a turn that ends with it. */
  take(): string {
    return this.parts.splice(0).join('\n\n');
  }

  /** The answer has ended, but the turn goes on, or ends with no text of its own. */
  report(): string {
    const text = this.take();
    if (text) this.emit({ type: 'final_text', text });
    return text;
  }
}
