// One thread serves every team. Long work is spread over turns of the event loop, and others are served in between.
import { type Clock, giveWay } from './clock.ts';

interface Share {
  spent: number;
  waiting: Set<() => void>;
}

/** Limits how much of one kind of work each team gets done in a turn of the event loop. */
export class Pace {
  readonly #shares = new Map<string, Share>();

  constructor(
    private readonly clock: Clock,
    private readonly allowance: number,
  ) {}

  /** Whether the work may be done now. If not, `retry` is called in a later turn, first come first served. */
  admit(teamId: string, cost: number, retry: () => void): boolean {
    const share = this.#shares.get(teamId) ?? this.#open(teamId);
    const hasRoom = share.spent < this.allowance;
    if (hasRoom) share.spent += cost;
    else share.waiting.add(retry);
    return hasRoom;
  }

  /** For work that has turned out to cost more than it was admitted for. */
  charge(teamId: string, cost: number): void {
    (this.#shares.get(teamId) ?? this.#open(teamId)).spent += cost;
  }

  #open(teamId: string): Share {
    const share: Share = { spent: 0, waiting: new Set() };
    const renew = () => {
      if (share.waiting.size === 0) return void this.#shares.delete(teamId);
      this.clock.soon(renew);
      share.spent = 0;
      for (const retry of share.waiting) {
        if (share.spent >= this.allowance) break;
        share.waiting.delete(retry);
        retry();
      }
    };
    this.#shares.set(teamId, share);
    this.clock.soon(renew);
    return share;
  }
}

/** `flatMap` for a view, a few items in each turn. The store may change in between. */
export async function flatMapInSteps<Item, Row>(
  clock: Clock,
  items: Item[],
  itemsPerStep: number,
  rowsOf: (item: Item) => Row | Row[],
): Promise<Row[]> {
  const rows: Row[] = [];
  for (let start = 0; start < items.length; start += itemsPerStep) {
    if (start > 0) await giveWay(clock);
    rows.push(...items.slice(start, start + itemsPerStep).flatMap(rowsOf));
  }
  return rows;
}
