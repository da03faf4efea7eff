import assert from 'node:assert/strict';
import type { ChatMessage } from '@teamd/shared/operations/views';

export interface Debt {
  text: string;
  author: string;
  to: string;
  /** The worker whose report is to carry it. */
  reporter: string;
  /** The id of the message or the task. */
  job: string;
}

/** No final text is lost, or held back without a cause. */
export class TextLedger {
  #debts: Debt[] = [];
  delivered = 0;

  get debts(): readonly Debt[] {
    return this.#debts;
  }

  owe(debt: Debt): void {
    this.#debts.push(debt);
  }

  /** From here on it is a message, which the ledger of mail follows. A notice that quotes it does not count. */
  take(messages: ChatMessage[]): void {
    const carries = ({ text, to }: ChatMessage, debt: Debt) =>
      to.some(({ name, copy }) => name === debt.to && !copy) && text.split('\n').includes(debt.text);
    const left = this.#debts.filter((debt) => !messages.some((message) => carries(message, debt)));
    this.delivered += this.#debts.length - left.length;
    this.#debts = left;
  }

  check(mayWait: (debt: Debt) => boolean): void {
    for (const debt of this.#debts) {
      const { text, to, reporter, job } = debt;
      assert(mayWait(debt), `A final text on ${job} has not reached ${to}, and ${reporter} waits for nobody: ${text}`);
    }
  }
}
