// The `.git` folder of a clone. It is its user's to ruin, so teamd writes it without running git in it.

import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { PLACEHOLDERS } from '../sandbox/places.ts';
import { copy, entryAt, isPlainFolder, move, put, remove } from '../support/files.ts';
import { branchRef, Git, NO_FETCHING } from './git.ts';
import { copyLfsObjects, lfsObjectsOf } from './lfs.ts';
import { ALTERNATES, type Repository } from './repository.ts';
import { settingsText } from './settings.ts';

/** Where a clone keeps the contents of large files. In Claude Code's sandbox, Git LFS cannot write its usual place. */
const LFS_STORAGE = 'large-files';

export interface Head {
  commit: string;
  /** HEAD is detached if there is none. */
  branch?: string;
}

export interface Contents extends Head {
  /** More branches, each at a commit that `commit` holds. */
  branches?: Record<string, string>;
  /** Text files, by their paths in the folder. */
  files?: Record<string, string>;
  settings?: Record<string, string>;
  /** It reads the repository's objects and holds none, which is quicker and shows it everyone's work. */
  borrowsObjects?: boolean;
}

export class DotGit {
  constructor(
    readonly path: string,
    private readonly repository: Repository,
  ) {}

  /** Whether it can be written to as it is: no link leads out of it, and it has the history that it was given. */
  isSound(branch: string): boolean {
    const folders = ['objects/pack', dirname(branchRef(branch))];
    const history = this.repository.read(ALTERNATES) ? [ALTERNATES] : this.#seedFiles;
    return folders.every((folder) => isPlainFolder(join(this.path, folder))) && history.every(this.#isIntact);
  }

  /** Replaces it whole. Large files are taken over from the old one. `scratch` is a private folder on the same disk. */
  async rebuild(contents: Contents, scratch: string): Promise<void> {
    const { repository } = this;
    const next = new DotGit(join(scratch, 'next.git'), repository);
    await remove(next.path);
    for (const folder of ['objects/pack', 'refs/heads', 'refs/tags'])
      await mkdir(join(next.path, folder), { recursive: true });
    for (const file of contents.borrowsObjects ? [] : this.#seedFiles) {
      if (this.#isIntact(file)) await move(join(this.path, file), join(next.path, file));
      else await copy(join(repository.path, file), join(next.path, file));
    }
    const tags = repository.seed?.tags;
    const files = {
      config: this.#config(contents.settings),
      'packed-refs': tags && `${tags}\n`,
      shallow: repository.read('shallow'),
      'info/exclude': [repository.read('info/exclude'), ...(contents.borrowsObjects ? [] : PLACEHOLDERS), ''].join(
        '\n',
      ),
      'info/attributes': repository.read('info/attributes'),
      // On a host, all clones read the history where their repository does.
      [ALTERNATES]: contents.borrowsObjects ? `${join(repository.path, 'objects')}\n` : repository.read(ALTERNATES),
      ...contents.files,
    };
    for (const [file, text] of Object.entries(files)) if (text) await put(join(next.path, file), text);
    for (const [name, commit] of Object.entries(contents.branches ?? {}))
      await put(join(next.path, branchRef(name)), `${commit}\n`);
    if (!contents.borrowsObjects) await next.receive(contents.commit);
    await move(next.path, this.path);
  }

  /** Gives it all that a commit needs. */
  async receive(commit: string): Promise<void> {
    const { repository } = this;
    await repository.pack(commit, repository.seed ? [repository.seed.commit] : [], this.path);
    const store = join(this.path, LFS_STORAGE, 'objects');
    if (entryAt(dirname(store)) && !isPlainFolder(store)) await remove(dirname(store));
    await copyLfsObjects(repository.git, [commit], lfsObjectsOf(repository.path), store);
  }

  /** `index` is the file that says what is staged. */
  async pointAt({ commit, branch }: Head, index: string): Promise<void> {
    if (branch) await put(join(this.path, branchRef(branch)), `${commit}\n`);
    await put(join(this.path, 'HEAD'), branch ? `ref: ${branchRef(branch)}\n` : `${commit}\n`);
    await copy(index, join(this.path, 'index'));
  }

  head(): Promise<string | undefined> {
    return this.#ask(['rev-parse', '--quiet', '--verify', 'HEAD']);
  }

  /** Whether a branch or the stash holds a commit that none of these does. */
  async hasCommitsBeyond(revisions: string[]): Promise<boolean> {
    const all = ['HEAD', '--branches', '--glob=refs/stas[h]'];
    return Boolean(
      await this.#ask(['rev-list', '--max-count=1', '--ignore-missing', ...all, '--not', ...revisions, '--']),
    );
  }

  /** Moves it away, without the hooks and settings that git would run for whoever looks into it. */
  async setAside(to: string): Promise<void> {
    await move(this.path, to);
    await remove(join(to, 'hooks'));
    await put(join(to, 'config'), this.#config({ 'core.bare': 'true' }));
  }

  #config(settings: Contents['settings']): string {
    const own = Object.entries({ 'lfs.storage': LFS_STORAGE, ...settings });
    return `${this.repository.read('for-clones.config')}${settingsText(own)}`;
  }

  /** For commands that read only refs and commits, and so run nothing that its settings name. */
  #ask(args: string[]): Promise<string | undefined> {
    const git = new Git(this.repository.place, dirname(this.path), [`--git-dir=${this.path}`]);
    return git.answer(args, { variables: NO_FETCHING });
  }

  get #seedFiles(): string[] {
    return this.repository.seed?.files.map((file) => join('objects/pack', file)) ?? [];
  }

  readonly #isIntact = (file: string): boolean => {
    const entry = isPlainFolder(dirname(join(this.path, file))) ? entryAt(join(this.path, file)) : undefined;
    return entry?.isFile() === true && entry.size === entryAt(join(this.repository.path, file))?.size;
  };
}
