import { setImmediate as nextLoopTurn } from 'node:timers/promises';
import { vi } from 'vitest';

/** What Node calls a file operation on the thread pool. */
const FILE_WORK = /^(FSReq|CloseReq|FileHandleCloseReq)/;

const isAnyActive = (kind: RegExp) => process.getActiveResourcesInfo().some((one) => kind.test(one));

export const isWorkingOnFiles = () => isAnyActive(FILE_WORK);

/** Knows whether anything in this process will still happen without time passing. */
export class Activity {
  readonly #programs = new Set<Promise<unknown>>();
  #settling: Promise<void> | undefined;
  #begun = 0;

  /** For the work of a real process, which `settle` waits for. */
  track<Result>(work: Promise<Result>): Promise<Result> {
    const forget = () => this.#programs.delete(ended);
    const ended: Promise<unknown> = work.then(forget, forget);
    this.#programs.add(ended);
    this.#begun++;
    return work;
  }

  /** Those who wait together share one wait, since each would take the other's for work. */
  readonly settle = (): Promise<void> => {
    this.#settling ??= this.#untilQuiet();
    return this.#settling;
  };

  /** Also waits for libraries that are loaded late, which Node does not show as work. It takes a real millisecond. */
  async settleWithImports(): Promise<void> {
    for (let before = -1; before !== this.#begun; ) {
      await this.settle();
      before = this.#begun;
      await vi.dynamicImportSettled();
      await this.settle();
    }
  }

  async #untilQuiet(): Promise<void> {
    do {
      await Promise.all(this.#programs);
      await nextLoopTurn();
    } while (this.#programs.size > 0 || isWorkingOnFiles() || isAnyActive(/^Immediate/));
    this.#settling = undefined;
  }
}
