import { ClosingText } from '../closing-text.ts';
import type { SessionEvent } from '../contract.ts';
import type { Item } from './messages.ts';

type AgentMessage = Extract<Item, { type: 'agentMessage' }>;

/** Finds the texts with which the model meant to end, in one turn. Only some models mark them with a `phase`. */
export class Answers {
  private readonly closing: ClosingText;
  /** It stands in where a turn ends with nothing else. */
  private commentary = '';
  private isMarkedFinal = false;
  private hasResponseEnded = false;

  constructor(private readonly emit: (event: SessionEvent) => void) {
    this.closing = new ClosingText(emit);
  }

  said({ text, delivery, phase }: AgentMessage): void {
    // The model has tools to address its user along the way, and expects to be heard.
    if (delivery === 'async') {
      if (text) this.emit({ type: 'final_text', text });
      return;
    }
    // Some tools, such as the one for a plan, show as no item.
    if (this.hasResponseEnded) this.wentOn();
    if (phase === 'commentary') this.commentary = text;
    else this.closing.add(text);
    this.isMarkedFinal ||= phase === 'final_answer';
  }

  responseEnded(): void {
    this.hasResponseEnded = true;
  }

  /** Codex runs the stop hooks only for an answer that would end the turn. */
  stopHookStarted(): void {
    this.isMarkedFinal = true;
  }

  /** The model called a tool, or the turn was interrupted. */
  wentOn(): void {
    if (this.isMarkedFinal) this.closing.report();
    this.closing.discard();
    this.commentary = '';
    this.isMarkedFinal = false;
    this.hasResponseEnded = false;
  }

  /** The model is given mail or a hook's words, or the turn has failed. */
  report(): void {
    this.closing.report();
    this.wentOn();
  }

  /** The text of a turn that has completed. */
  take(): string {
    return this.closing.take() || this.commentary;
  }
}
