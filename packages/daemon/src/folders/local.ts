import { join } from 'node:path';
import { PROJECT_POINTER } from '@teamd/shared/project';
import type { Clone } from '../git/clone.ts';
import { put, remove, textAt } from '../support/files.ts';
import { clean } from './cleaning.ts';
import type { Contents, Folder, Inclusion, Reading, WorkspaceContents } from './contract.ts';
import { withoutCaches } from './held-back.ts';
import { keepPrivately, keepWholeFolder } from './keeping.ts';
import { copyLocalFiles, removeCopies } from './local-files.ts';
import { notePlaced, placedIn, withoutPlaced } from './placed.ts';
import { beginSetUp, finishSetUp, pathsOf, trackedChanges } from './set-up.ts';
import { type InnerWork, isNamed, takeSnapshot } from './snapshot.ts';
import { submit } from './submitting.ts';
import { writeVersions } from './versions.ts';

const DIFF = { files: 50, bytes: 12_000 };

/** A clone on the machine that this runs on, which is the daemon's or a helper's. */
export class LocalFolder implements Folder {
  constructor(
    private readonly clone: Clone,
    /** Where what is kept goes. */
    private readonly kept: string,
  ) {}

  async exists() {
    return this.clone.exists;
  }

  async show({ conflicts, localFiles, origin: _, ...showing }: WorkspaceContents) {
    const { clone } = this;
    const wasThere = clone.exists;
    if (!wasThere) await notePlaced(clone, { ...placedIn(clone), made: new Map(), before: undefined });
    await removeCopies(clone);
    await clone.show({ ...showing, files: { [PROJECT_POINTER]: clone.repository.project.path } });
    await writeVersions(clone, conflicts);
    await copyLocalFiles(clone, localFiles);
    return wasThere;
  }

  async fill({ localFiles, ...showing }: Contents) {
    await clean(this.clone);
    await this.clone.show({ ...showing, borrowsObjects: true });
    await copyLocalFiles(this.clone, localFiles);
  }

  beginSetUp(commit: string) {
    return beginSetUp(this.clone, commit);
  }

  finishSetUp(commit: string) {
    return finishSetUp(this.clone, commit);
  }

  async editsSince(commit: string, except: string[]) {
    const files = pathsOf(await trackedChanges(this.clone, commit)).filter((path) => !except.includes(path));
    const diff = files.length > 0 ? await this.clone.git.diff([], files.slice(0, DIFF.files), DIFF.bytes) : '';
    return { files, diff: diff ?? '' };
  }

  async snapshot(reading: Reading) {
    const { tree, inSubmodules } = await takeSnapshot(this.clone, reading);
    await (inSubmodules.length > 0
      ? put(this.#innerWorkFile, JSON.stringify(inSubmodules))
      : remove(this.#innerWorkFile));
    return tree;
  }

  submit(reading: Reading, inclusion: Inclusion) {
    return submit(this.clone, reading, inclusion);
  }

  async keepRest(isLast: boolean) {
    const { clone } = this;
    const others = await withoutPlaced(clone, await clone.untracked());
    // The next task is likely to need them.
    const files = isLast ? others : withoutCaches(clone.path, others);
    const hasHistory = await clone.dotGit.hasCommitsBeyond(['HEAD', clone.shown ?? 'HEAD']);
    return keepPrivately(this.kept, clone, files, this.#innerWork, hasHistory);
  }

  async keepInTheWay(incoming: string[]) {
    const { clone } = this;
    const isInTheWay = (path: string) => isNamed(incoming, path) || incoming.some((one) => isNamed([path], one));
    const files = await withoutPlaced(clone, (await clone.untracked()).filter(isInTheWay));
    return keepPrivately(this.kept, clone, files, this.#innerWork);
  }

  async keepWhole(reason: string) {
    const kept = await keepWholeFolder(this.kept, this.clone.path, reason);
    await remove(this.clone.records);
    return kept;
  }

  remove() {
    return this.clone.remove();
  }

  get #innerWorkFile(): string {
    return join(this.clone.records, 'in-submodules.json');
  }

  /** As the last snapshot found it. */
  get #innerWork(): InnerWork[] {
    return JSON.parse(textAt(this.#innerWorkFile) ?? '[]') as InnerWork[];
  }
}
