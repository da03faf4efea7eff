/** Far more than a model calls at once. */
const MOST_OPEN = 100;

/** Tool calls that have no result yet, by their ids. The oldest gives way, since a host may never send a result. */
export class OpenCalls<Call> extends Map<string, Call> {
  override set(id: string, call: Call): this {
    super.set(id, call);
    const [oldest = ''] = this.keys();
    if (this.size > MOST_OPEN) this.delete(oldest);
    return this;
  }
}
