import { joinEnds } from '@teamd/shared/output';

/** Of each end. It is more than is ever shown, so that a secret which the cut splits stays out of sight. */
const END_CHARS = 8_000;

/** The start and the end of what a command prints. Streams take turns by whole lines, so none splits another's secret. */
export class Printed {
  #start = '';
  #end = '';
  #total = 0;
  /** Each stream's unfinished line. The stream that wrote last comes last. */
  readonly #open = new Map<string, string>();

  add(stream: string, chunk: string): void {
    const text = (this.#open.get(stream) ?? '') + chunk;
    const whole = text.lastIndexOf('\n') + 1;
    const kept = text.length - whole > END_CHARS ? text.length - END_CHARS / 2 : whole;
    this.#open.delete(stream);
    if (kept < text.length) this.#open.set(stream, text.slice(kept));
    this.#keep(text.slice(0, kept));
  }

  /** Only its last line can be unfinished. */
  soFar(): string {
    return this.#with([...this.#open.values()].at(-1) ?? '');
  }

  all(): string {
    return this.#with([...this.#open.values()].join('\n'));
  }

  #keep(text: string): void {
    const room = END_CHARS - this.#start.length;
    this.#start += text.slice(0, room);
    this.#end = (this.#end + text.slice(room)).slice(-END_CHARS);
    this.#total += text.length;
  }

  #with(rest: string): string {
    const total = this.#total + rest.length;
    if (total <= 2 * END_CHARS) return this.#start + this.#end + rest;
    return joinEnds(this.#start, (this.#end + rest).slice(-END_CHARS), total);
  }
}
