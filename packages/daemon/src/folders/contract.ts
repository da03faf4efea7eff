// What teamd does to the files of a workspace or of a gate's checkout. All of it is plain JSON, so a host can do it too.
import type { Showing } from '../git/clone.ts';
import type { Submission } from '../store/submissions.ts';
import type { OpenConflicts } from '../store/workspaces.ts';

/** Work that was not merged, and where it is. */
export interface Kept {
  branch?: string;
  /** A private folder, and what it holds. */
  path?: string;
  reason?: string;
}

export interface Contents extends Pick<Showing, 'commit' | 'branch' | 'branches'> {
  /** Files of the person's checkout that git does not carry. */
  localFiles: string[];
}

export interface WorkspaceContents extends Contents, Pick<Showing, 'sparseWith' | 'keepsHistory'> {
  conflicts: OpenConflicts | null;
  /** The person's own commit, which says what their agents' settings are. */
  origin: string;
}

/** How a workspace's files are to be read. */
export interface Reading {
  /** The commit whose files it was handed. */
  start: string;
  /** What its worker has passed in `include`. */
  included: string[];
  /** Values that no new file may hold. */
  secrets: string[];
}

export interface Inclusion {
  /** As the worker wrote them. */
  names: string[];
  /** Its own folder, from the top. */
  from: string;
  /** The person's checkout, whose paths stand for the same files. */
  checkout: string;
  /** These may be named although they are not there. */
  inConflict: string[];
}

export interface Submitted extends Pick<Submission, 'heldBack' | 'ignored'> {
  tree: string;
  included: string[];
}

interface Edits {
  files: string[];
  /** Its start. */
  diff: string;
}

/** One thing is done to a folder at a time. A tree that it resolves with is in the team's repository. */
export interface Folder {
  exists(): Promise<boolean>;
  /** For a workspace. Untracked files stay. Resolves with whether the folder was there. */
  show(contents: WorkspaceContents): Promise<boolean>;
  /** For a gate. Nothing stays but what set-up made. */
  fill(contents: Contents): Promise<void>;
  /** Notes what is there, so that nothing which set-up does can pass for work. `commit` has the tracked files. */
  beginSetUp(commit: string): Promise<void>;
  /** After a crash, this is still to do. */
  finishSetUp(commit: string): Promise<void>;
  /** The tracked files that are not as in the commit. */
  editsSince(commit: string, except: string[]): Promise<Edits>;
  /** Resolves with the tree of all that could be handed in. */
  snapshot(reading: Reading): Promise<string>;
  /** The same, or rejects with why the files cannot be handed in. */
  submit(reading: Reading, inclusion: Inclusion): Promise<Submitted>;
  /** Moves out what the last snapshot does not hold. Caches stay, unless it `isLast`. */
  keepRest(isLast: boolean): Promise<Kept[]>;
  /** The same, for only what these files would overwrite. */
  keepInTheWay(incoming: string[]): Promise<Kept[]>;
  keepWhole(reason: string): Promise<Kept[]>;
  remove(): Promise<void>;
}
