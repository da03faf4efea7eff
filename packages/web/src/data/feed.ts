// A window on a long history that grows at its end, such as a chat or a transcript.
import type { Changes } from '@teamd/shared/web';
import { atom, type WritableAtom } from 'nanostores';
import pLimit from 'p-limit';
import { useEffect, useState } from 'react';
import { follow } from './connection.ts';
import { problemOf } from './use-live.ts';

/** Past this, a feed that is followed lets go of its older items. */
const MOST_KEPT = 2_000;

interface Page<Item> {
  items: Item[];
  more: boolean;
  /** Why there can be no items. */
  unavailable?: string;
}

export interface Source<Item> {
  /** Grows along the history. */
  positionOf(item: Item): number;
  read(range: { before?: number; after?: number }): Promise<Page<Item>>;
  isOfConcern(news: Changes): boolean;
  /** The present state of those items that the news may have changed. */
  readChanged?(items: Item[], news: Changes[]): Promise<Item[]>;
}

interface FeedState<Item> {
  /** Undefined until the first page is there. */
  items?: Item[];
  hasOlder: boolean;
  hasNewer: boolean;
  grewAtStart: boolean;
  unavailable?: string;
  problem?: string;
}

export class Feed<Item> {
  readonly state = atom<FeedState<Item>>({ hasOlder: false, hasNewer: false, grewAtStart: false });
  /** Whether the reader is at the end, and wants to stay there. */
  readonly isFollowed: WritableAtom<boolean>;
  readonly #oneAtATime = pLimit(1);
  #isPaging = false;

  /** It opens at `anchor`, or else at the end. */
  constructor(
    readonly source: Source<Item>,
    readonly anchor?: number,
  ) {
    this.isFollowed = atom(anchor === undefined);
  }

  refresh(news: Changes[] = []): Promise<void> {
    return this.#queue(async ({ items, hasNewer }) => {
      if (!items?.length) return this.#open(items ? undefined : this.anchor);
      const changed = (await this.source.readChanged?.(items, news)) ?? [];
      const byPosition = new Map(changed.map((item) => [this.source.positionOf(item), item]));
      const current = items.map((item) => byPosition.get(this.source.positionOf(item)) ?? item);
      const next = hasNewer ? { items: current } : await this.#extended(current);
      const isFarBehind = next.hasNewer || (next.items?.length ?? 0) > MOST_KEPT;
      return isFarBehind && this.isFollowed.get() ? this.#open() : next;
    });
  }

  readOlder(): void {
    this.#page(async ({ items = [], hasOlder }) => {
      if (!hasOlder || !items[0]) return undefined;
      const page = await this.source.read({ before: this.source.positionOf(items[0]) });
      return { items: [...page.items, ...items], hasOlder: page.more, grewAtStart: true };
    });
  }

  readNewer(): void {
    this.#page(async ({ items = [], hasNewer }) => (hasNewer ? this.#extended(items) : undefined));
  }

  goToEnd(): void {
    this.isFollowed.set(true);
    void this.#queue(async ({ hasNewer }) => (hasNewer ? this.#open() : undefined));
  }

  async #open(anchor?: number): Promise<Partial<FeedState<Item>>> {
    const { items, more, unavailable } = await this.source.read({ before: anchor && anchor + 1 });
    const rest = anchor && items.length > 0 ? await this.#extended(items) : { items, hasNewer: false };
    return { hasOlder: more, unavailable, ...rest };
  }

  async #extended(items: Item[]): Promise<Partial<FeedState<Item>>> {
    const page = await this.source.read({ after: this.source.positionOf(items.at(-1) as Item) });
    return { items: [...items, ...page.items], hasNewer: page.more };
  }

  /** Scrolling asks many times for the same page. */
  #page(step: (state: FeedState<Item>) => Promise<Partial<FeedState<Item>> | undefined>): void {
    if (this.#isPaging) return;
    this.#isPaging = true;
    void this.#queue(step).then(() => {
      this.#isPaging = false;
    });
  }

  /** Each step starts from what the last one left, so no item is missed or doubled. */
  #queue(step: (state: FeedState<Item>) => Promise<Partial<FeedState<Item>> | undefined>): Promise<void> {
    return this.#oneAtATime(async () => {
      const before = this.state.get();
      const next = await step(before).catch((error: unknown) => ({ problem: problemOf(error) }));
      if (next) this.state.set({ ...before, grewAtStart: false, problem: undefined, ...next });
    });
  }
}

/** To read another source, give the component another `key`. */
export function useFeed<Item>(source: Source<Item>, anchor?: number): Feed<Item> {
  const [feed] = useState(() => new Feed(source, anchor));
  useEffect(() => follow(feed.source.isOfConcern, (news) => feed.refresh(news)), [feed]);
  return feed;
}
