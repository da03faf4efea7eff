/** About as long as it takes to notice that the screen has changed. */
const SETTLING_MS = 500;

/** Notices one request taking another's place, so that a key meant for the first does not answer the second. */
export class RequestWatch {
  #drawn: string | undefined;
  /** When a request last left the screen. */
  #leftAt = Number.NEGATIVE_INFINITY;

  noteDrawn(id: string | undefined): void {
    if (this.#drawn !== undefined && this.#drawn !== id) this.#leftAt = performance.now();
    this.#drawn = id;
  }

  hasJustReplaced(id: string): boolean {
    return id !== this.#drawn || performance.now() - this.#leftAt < SETTLING_MS;
  }
}
