// Whether diffs are drawn side by side.
import { atom, computed } from 'nanostores';

const LAYOUT_ITEM = 'teamd-diff-layout';

const narrow = matchMedia('(width < 720px)');
const prefersSplit = atom(localStorage.getItem(LAYOUT_ITEM) === 'split');

export const isNarrow = atom(narrow.matches);
narrow.addEventListener('change', () => isNarrow.set(narrow.matches));

export const isSplit = computed([prefersSplit, isNarrow], (prefers, isTooNarrow) => prefers && !isTooNarrow);

export function chooseSplit(split: boolean): void {
  localStorage.setItem(LAYOUT_ITEM, split ? 'split' : 'unified');
  prefersSplit.set(split);
}
