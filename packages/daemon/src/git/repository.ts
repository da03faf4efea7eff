import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod';
import { BoundedMap } from '../support/bounded-map.ts';
import { textAt } from '../support/files.ts';
import { Git, type GitPlace } from './git.ts';
import { lfsObjectsOf, shareLfsObjects } from './lfs.ts';
import type { Project, Setup } from './project.ts';
import { carriedOver, isOn, settingsText } from './settings.ts';

const OWN_SETTINGS = {
  'core.repositoryformatversion': '1',
  // Rows name its commits and no ref does, so no gc may drop any.
  'extensions.preciousObjects': 'true',
  // A row that has reached the disk must not name a commit that has not.
  'core.fsync': 'objects,pack-metadata',
  'core.fsyncMethod': 'batch',
  'core.safecrlf': 'false',
  'core.splitIndex': 'false',
  'core.untrackedCache': 'false',
  'core.ignoreStat': 'false',
  // Patterns of either kind can be read as the general kind, which can name single files too.
  'core.sparseCheckoutCone': 'false',
  'index.sparse': 'false',
  'checkout.workers': '0',
  'fetch.unpackLimit': '1',
  'pack.useBitmaps': 'false',
  'i18n.commitEncoding': 'UTF-8',
  'i18n.logOutputEncoding': 'UTF-8',
  'lfs.skipDownloadErrors': 'true',
};
const KNOWN_TREES = 2_000;
export const ALTERNATES = 'objects/info/alternates';

/** What each clone begins with: the history up to a first commit, in files that hold nothing of any worker's. */
const seed = z.object({ commit: z.string(), files: z.array(z.string()), tags: z.string() });
export type Seed = z.output<typeof seed>;

/** What is known of a commit: it was copied in, teamd or the person put it on the team's branch, or that cannot go on it. */
export type Mark = 'imported' | 'ours' | 'adopted' | 'refused';

export interface Commit {
  tree: string;
  parents: string[];
  message: string;
  /** The person, now, if there is none. */
  author?: { name: string; email: string; date: string };
}

/** Between two commits or trees of any repository. */
export const changedFiles = (git: Git, from: string, to: string) =>
  git.list(['diff-tree', '-r', '-z', '--name-only', '--no-renames', '--ignore-submodules=none', from, to]);

/** Makes a commit in any repository, and moves no ref. */
export function commitTree(git: Git, commit: Commit, flags: string[] = [], signal?: AbortSignal): Promise<string> {
  const { tree, parents, message, author } = commit;
  return git.run(['commit-tree', ...flags, ...parents.flatMap((parent) => ['-p', parent]), tree], {
    input: `${message.replaceAll('\0', '').trimEnd()}\n`,
    variables: author && { GIT_AUTHOR_NAME: author.name, GIT_AUTHOR_EMAIL: author.email, GIT_AUTHOR_DATE: author.date },
    signal,
  });
}

/** A repository with no checkout, which only teamd writes to. It is a copy of the person's. */
export class Repository {
  readonly git: Git;
  readonly #trees = new BoundedMap<string>(KNOWN_TREES);

  constructor(
    readonly path: string,
    readonly project: Project,
    readonly place: GitPlace,
  ) {
    this.git = new Git(place, path, [`--git-dir=${path}`]);
  }

  get seed(): Seed | undefined {
    const text = this.read('seed.json');
    return text === undefined ? undefined : seed.parse(JSON.parse(text));
  }

  read(file: string): string | undefined {
    return textAt(join(this.path, file));
  }

  /** Makes it, or brings its settings up to date. */
  configure({ settings, objectFormat, gitDir, commonDir, isPartial }: Setup): void {
    for (const folder of ['objects/pack', 'refs', 'info', 'marks'])
      mkdirSync(join(this.path, folder), { recursive: true, mode: 0o700 });
    const forClones = carriedOver(settings)
      .set('core.repositoryformatversion', '1')
      .set('extensions.objectFormat', objectFormat);
    // LFS asks there for a file that the person has never had.
    const remotes = [...settings].filter(([key]) => ['remote.origin.url', 'lfs.url'].includes(key));
    const patterns = isOn(settings, 'core.sparsecheckout') && textAt(join(gitDir, 'info/sparse-checkout'));
    const cone = patterns && isOn(settings, 'core.sparsecheckoutcone');
    const files = {
      HEAD: 'ref: refs/heads/none\n',
      config: settingsText([...forClones, ...remotes, ...Object.entries(OWN_SETTINGS)]),
      'for-clones.config': settingsText(forClones.set('core.sparseCheckoutCone', String(Boolean(cone)))),
      'sparse-patterns': patterns || '',
      partial: isPartial ? 'yes' : '',
      'info/exclude': textAt(join(commonDir, 'info/exclude')) ?? '',
      'info/attributes': textAt(join(commonDir, 'info/attributes')) ?? '',
    };
    for (const [file, text] of Object.entries(files))
      if (this.read(file) !== text) writeFileAtomic.sync(join(this.path, file), text);
  }

  /** Copies commits of the person's, with what they need beyond the `known` ones. */
  async import(setup: Setup, commits: string[], known: string[] = []): Promise<void> {
    const wanted = commits.filter((commit) => !this.hasMark('imported', commit));
    if (wanted.length === 0) return;
    const tags = this.seed ? '' : await this.#tagsUpTo(wanted[0] ?? '');
    // Where the person's history is cut off, so is this one.
    const shallow = `${this.read('shallow') ?? ''}${textAt(join(setup.commonDir, 'shallow')) ?? ''}`;
    if (shallow) writeFileAtomic.sync(join(this.path, 'shallow'), [...new Set(shallow.match(/.+\n/g))].join(''));
    const revisions = [...wanted, ...(tags.match(/^\w+/gm) ?? []), ...known.map((commit) => `^${commit}`)];
    const flags = ['--quiet', '--revs', '--delta-base-offset', '--non-empty', ...this.#missing];
    await this.git.run(['pack-objects', ...flags, join(this.path, 'objects/pack/pack')], {
      input: `${revisions.join('\n')}\n`,
      // Quoted, since the variable holds a list.
      variables: { GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(setup.commonDir, 'objects')) },
    });
    await shareLfsObjects(setup.lfsObjects, lfsObjectsOf(this.path));
    this.noteImport(wanted, tags);
  }

  noteImport(commits: string[], tags = ''): void {
    const files = readdirSync(join(this.path, 'objects/pack')).filter((file) => file.startsWith('pack-'));
    if (!this.seed)
      writeFileAtomic.sync(join(this.path, 'seed.json'), JSON.stringify({ commit: commits[0], files, tags }));
    for (const commit of commits) this.mark('imported', commit);
  }

  /** Writes what a commit needs beyond the `known` ones, as a pack in another repository's folder. */
  async pack(commit: string, known: string[], gitDir: string): Promise<void> {
    if (known.includes(commit)) return;
    const flags = ['--quiet', '--revs', '--non-empty', '--window=0', ...this.#missing];
    const input = `${[commit, ...known.map((one) => `^${one}`)].join('\n')}\n`;
    await this.git.run(['-c', 'core.fsync=none', 'pack-objects', ...flags, join(gitDir, 'objects/pack/pack')], {
      input,
    });
  }

  /** Writes to a file what a commit needs beyond the `known` commits and trees, for another machine. */
  async packInto(file: string, commit: string, known: string[]): Promise<void> {
    const flags = ['--quiet', '--revs', '--thin', '--delta-base-offset', '--stdout', ...this.#missing];
    const input = `${[commit, ...known.map((one) => `^${one}`)].join('\n')}\n`;
    await this.git.run(['pack-objects', ...flags], { input, files: { output: file } });
  }

  /** Takes in such a file. A `checked` one may hold no path such as `.git` or `..`, and may lack nothing. */
  async unpack(file: string, trust: 'trusted' | 'checked'): Promise<void> {
    const isChecked = trust === 'checked';
    // A partial clone lacks objects on purpose, which only this command can pass over.
    const command = this.read('partial')
      ? ['index-pack', '--stdin', '--fix-thin', ...(isChecked ? ['--fsck-objects'] : [])]
      : ['unpack-objects', '-q', ...(isChecked ? ['--strict'] : [])];
    await this.git.run(command, { files: { input: file } });
  }

  mark(mark: Mark, commit: string): void {
    writeFileSync(join(this.path, 'marks', `${mark}-${commit}`), '');
  }

  hasMark(mark: Mark, commit: string): boolean {
    return existsSync(join(this.path, 'marks', `${mark}-${commit}`));
  }

  async commit(commit: Commit): Promise<string> {
    const id = await commitTree(this.git, commit);
    this.#trees.set(id, commit.tree);
    return id;
  }

  /** A new commit that has the files of `source`. */
  async commitFilesOf(source: string, parent: string, message: string): Promise<string> {
    return this.commit({ tree: await this.treeOf(source), parents: [parent], message });
  }

  async treeOf(commit: string): Promise<string> {
    const tree = this.#trees.get(commit) ?? (await this.git.run(['rev-parse', '--verify', `${commit}^{tree}`]));
    this.#trees.set(commit, tree);
    return tree;
  }

  /** In the order that they are given in. */
  async readCommits(ids: string[]): Promise<Required<Commit>[]> {
    if (ids.length === 0) return [];
    const format = '--format=%H%n%T%n%P%n%an%n%ae%n%ad%n%B';
    const args = ['log', '--no-walk=unsorted', '--stdin', '-z', '--date=raw', '--no-notes', format];
    const entries = await this.git.list(args, { input: `${ids.join('\n')}\n` });
    return ids.map((id) => {
      const entry = entries.find((one) => one.startsWith(id)) ?? '';
      const [, tree = '', parents = '', name = '', email = '', date = '', ...message] = entry.split('\n');
      this.#trees.set(id, tree);
      return { tree, parents: parents.match(/\w+/g) ?? [], author: { name, email, date }, message: message.join('\n') };
    });
  }

  changedFiles(from: string, to: string): Promise<string[]> {
    return changedFiles(this.git, from, to);
  }

  get #missing(): string[] {
    return this.read('partial') ? ['--missing=allow-any'] : [];
  }

  #tagsUpTo(commit: string): Promise<string> {
    return this.project.git.run([
      'for-each-ref',
      `--merged=${commit}`,
      '--format=%(objectname) %(refname)',
      'refs/tags',
    ]);
  }
}
