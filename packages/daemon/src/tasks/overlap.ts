import { existsSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { platform } from '@teamd/shared/platform/index';

const GLOB_SYNTAX = /[*?{[]/;
/** Not ".github" or "v1.2". */
const FILE_ENDING = /[^/\\]\.[a-z]\w*$/i;

interface Reach {
  /** As it was written. */
  pattern: string;
  /** The path, or all of a glob up to its first wildcard. */
  start: string;
  /** For a glob, what follows its last wildcard, or nothing if it may name a folder. */
  end?: string;
  /** For a path, once that has been asked. */
  mayBeFolder?: boolean;
}

function extentOf(folder: string, pattern: string): Omit<Reach, 'pattern'> {
  const wildcard = pattern.search(GLOB_SYNTAX);
  if (wildcard === -1) return { start: resolve(folder, pattern) };
  // The letter keeps a closing slash from being dropped.
  const start = resolve(folder, `${pattern.slice(0, wildcard)}x`).slice(0, -1);
  return { start, end: (FILE_ENDING.test(pattern) && /[^*?}\]/]*$/.exec(pattern)?.[0]) || '' };
}

/** `inner.start` begins with `outer.start`. */
function mayHold(outer: Reach, inner: Reach): boolean {
  if (outer.end === undefined) return (inner.start[outer.start.length] ?? sep) === sep;
  if (inner.end !== undefined) return outer.end.endsWith(inner.end) || inner.end.endsWith(outer.end);
  // With a closing slash, only a folder exists.
  inner.mayBeFolder ??= !FILE_ENDING.test(inner.start) || existsSync(inner.start + sep);
  return inner.mayBeFolder || inner.start.endsWith(outer.end);
}

/** Files, folders and globs, kept so that a search does not read them all. */
export class FileSet {
  /** How many pairs of entries it has looked at. */
  pairs = 0;
  readonly #reachOf: (pattern: string) => Reach;
  /** Sorted. */
  readonly #starts: string[] = [];
  readonly #byStart = new Map<string, Reach[]>();
  readonly #startLengths = new Set<number>();

  constructor(folder: string, patterns: string[], { foldPath } = platform) {
    this.#reachOf = (pattern) => ({ pattern, ...extentOf(foldPath(folder), foldPath(pattern)) });
    this.add(patterns);
  }

  add(patterns: string[]): void {
    if (patterns.length === 0) return;
    for (const reach of patterns.map(this.#reachOf)) {
      if (this.#byStart.get(reach.start)?.push(reach)) continue;
      this.#byStart.set(reach.start, [reach]);
      this.#starts.push(reach.start);
      this.#startLengths.add(reach.start.length);
    }
    this.#starts.sort();
  }

  /** An entry that may name the same file as one of `patterns`. In doubt it does. */
  overlap(patterns: string[]): string | undefined {
    for (const pattern of patterns) {
      const reach = this.#reachOf(pattern);
      const found = this.#around(reach) ?? this.#within(reach);
      if (found) return found.pattern;
    }
    return undefined;
  }

  #mayHold(outer: Reach, inner: Reach): boolean {
    this.pairs++;
    return mayHold(outer, inner);
  }

  #around(inner: Reach): Reach | undefined {
    for (const length of this.#startLengths) {
      if (length > inner.start.length) continue;
      const found = this.#byStart.get(inner.start.slice(0, length))?.find((outer) => this.#mayHold(outer, inner));
      if (found) return found;
    }
    return undefined;
  }

  #within(outer: Reach): Reach | undefined {
    let [low, high] = [0, this.#starts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#starts[middle] ?? '') < outer.start) low = middle + 1;
      else high = middle;
    }
    for (let start = this.#starts[low]; start?.startsWith(outer.start); start = this.#starts[++low]) {
      const found = this.#byStart.get(start)?.find((inner) => this.#mayHold(outer, inner));
      if (found) return found;
    }
    return undefined;
  }
}
