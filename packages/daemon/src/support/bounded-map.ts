/** Keeps the `limit` keys that were set last, so that what an agent sends cannot grow the daemon. */
export class BoundedMap<Value> extends Map<string, Value> {
  constructor(private readonly limit: number) {
    super();
  }

  override set(key: string, value: Value): this {
    this.delete(key);
    super.set(key, value);
    const [oldest = ''] = this.keys();
    if (this.size > this.limit) this.delete(oldest);
    return this;
  }
}
