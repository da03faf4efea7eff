// The diffs of a turn's patches, for its transcript.
import { formatPatch, OMIT_HEADERS, parsePatch, type StructuredPatch } from 'diff';
import { named, replacedBy, signed, unifiedDiff } from '../diffs.ts';
import type { Change } from './messages.ts';

const NO_FILE = '/dev/null';

function filesIn(turnDiff: string): StructuredPatch[] {
  try {
    return parsePatch(turnDiff);
  } catch {
    return [];
  }
}

/** A turn's diff names files from the top of the repository, so the longest name that fits is the file's. */
function patchFor(path: string, files: StructuredPatch[]): StructuredPatch | undefined {
  const nameOf = ({ newFileName = '' }: StructuredPatch) => newFileName.replace(/^b\/+/, '/');
  const fitting = files.filter((file) => file.newFileName && path.replaceAll('\\', '/').endsWith(nameOf(file)));
  return fitting.sort((a, b) => nameOf(b).length - nameOf(a).length)[0];
}

/** Codex calls it adding a file also when it overwrites one. Only the diff of the whole turn tells those apart. */
export class TurnDiffs {
  /** Whether each file that this turn has patched is there. */
  private readonly exists = new Map<string, boolean>();

  /** `turnDiff` is the one that came right after the changes. */
  of(changes: Change[], turnDiff = ''): string {
    const files = filesIn(turnDiff);
    return changes.map((change) => this.#diffOf(change, files)).join('');
  }

  note(changes: Change[]): void {
    for (const { path, kind } of changes) {
      this.exists.set(path, kind.type !== 'delete' && !kind.move_path);
      if (kind.move_path) this.exists.set(kind.move_path, true);
    }
  }

  #diffOf({ path, kind, diff }: Change, files: StructuredPatch[]): string {
    if (kind.type === 'delete') return named(path, NO_FILE, unifiedDiff(diff, '') ?? `${signed('-', diff)}\n`);
    if (kind.type !== 'add') return named(path, kind.move_path ?? path, diff.replace(/\n\nMoved to: .*$/, ''));
    // The turn's diff counts from before its first patch of a file.
    if (this.exists.get(path)) return `${path} ${replacedBy(diff)}\n`;
    const patch = this.exists.has(path) ? undefined : patchFor(path, files);
    if (patch && patch.oldFileName !== NO_FILE)
      return named(path, path, formatPatch({ ...patch, isGit: false }, OMIT_HEADERS));
    return named(NO_FILE, path, unifiedDiff('', diff) ?? `${signed('+', diff)}\n`);
  }
}
