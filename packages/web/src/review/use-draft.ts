// What the person has typed and not sent. It outlives a reload, and is the same in every tab.
import { useStore } from '@nanostores/react';
import { atom, type WritableAtom } from 'nanostores';

const drafts = new Map<string, WritableAtom<unknown>>();

const stored = (item: string): unknown => JSON.parse(localStorage.getItem(item) ?? 'null') ?? undefined;

addEventListener('storage', ({ key }) => key && drafts.get(key)?.set(stored(key)));

/** A change that gives undefined drops the draft. */
export function useDraft<Draft>(name: string) {
  const item = `teamd-draft ${name}`;
  const draft = (drafts.get(item) ?? atom(stored(item))) as WritableAtom<Draft | undefined>;
  drafts.set(item, draft);
  const change = (next: (last: Draft | undefined) => Draft | undefined) => {
    const value = next(draft.get());
    // First, so that typing goes on if the browser's storage is full.
    draft.set(value);
    if (value === undefined) localStorage.removeItem(item);
    else localStorage.setItem(item, JSON.stringify(value));
  };
  return [useStore(draft), change] as const;
}
