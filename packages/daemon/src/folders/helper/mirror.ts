// A host's copy of a team's repository, or of a submodule's, and its stand-in for the person's checkout.
import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, statSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import type { HomePaths } from '@teamd/shared/paths';
import { realPath } from '@teamd/shared/project';
import writeFileAtomic from 'write-file-atomic';
import { withEntries } from '../../git/apply.ts';
import type { GitPlace } from '../../git/git.ts';
import { lfsFilesOf, lfsObjectsOf } from '../../git/lfs.ts';
import { checkVersion, Project } from '../../git/project.ts';
import { ALTERNATES, Repository, type Seed } from '../../git/repository.ts';
import { submoduleRepository } from '../../git/submodules.ts';
import { put, remove } from '../../support/files.ts';
import { isForAgents } from '../local-files.ts';
import { placesOf } from '../places.ts';

/** So many of the latest are enough to tell what the other side lacks. */
export const REMEMBERED_COMMITS = 16;
const AUTHOR = { name: 'teamd', email: 'teamd@localhost', date: '@0 +0000' };

/** `modules`: the path of each submodule on the way to it. */
export interface Address {
  teamId: string;
  modules: string[];
}

export interface Description extends Address {
  objectFormat: string;
  settings: [string, string][];
  isPartial: boolean;
  /** By their paths in a `.git`. */
  files: Record<'info/exclude' | 'info/attributes' | 'info/sparse-checkout' | 'shallow', string>;
}

export class Mirrors {
  constructor(
    private readonly paths: HomePaths,
    private readonly place: GitPlace,
  ) {}

  at({ teamId, modules }: Address): Repository {
    const { repository, standIn } = placesOf(this.paths, teamId);
    return modules.reduce(
      submoduleRepository,
      new Repository(repository, new Project(standIn, this.place), this.place),
    );
  }

  /** Makes it, or brings its settings up to date. Resolves with the commits that it was last given. */
  async open(description: Description): Promise<{ commits: string[]; history: string }> {
    const { teamId, modules, objectFormat, settings, isPartial, files } = description;
    const { project } = this.at({ teamId, modules: [] });
    const repository = this.at(description);
    if (modules.length === 0) {
      mkdirSync(project.path, { recursive: true, mode: 0o700 });
      await checkVersion(project.git, 'Update git.');
      await project.git.run(['init', '--quiet', '--template=', `--object-format=${objectFormat}`]);
      for (const [file, text] of Object.entries(files))
        if (file !== 'shallow') await put(join(project.path, '.git', file), text);
      const [, url] = settings.find(([key]) => key === 'remote.origin.url') ?? [];
      if (url) await project.git.run(['config', '--', 'remote.origin.url', url]);
    }
    const own = await project.setup();
    const isSparse = String(files['info/sparse-checkout'] !== '');
    const all = new Map([...own.settings, ['remote.origin.url', ''], ['core.sparsecheckout', isSparse], ...settings]);
    repository.configure({ ...own, objectFormat, isPartial, settings: all });
    if (files.shallow) writeFileAtomic.sync(join(repository.path, 'shallow'), files.shallow);
    const history = relative(realPath(this.paths.home), join(this.#historyOf(description), 'pack'));
    return { commits: this.#given(repository), history };
  }

  /** Its first files have come. They lie apart, so that each workspace may read them and nothing else. */
  async seed({ commit, tags, ...address }: Address & Omit<Seed, 'files'>) {
    const repository = this.at(address);
    await put(join(repository.path, ALTERNATES), `${this.#historyOf(address)}\n`);
    writeFileAtomic.sync(join(repository.path, 'seed.json'), JSON.stringify({ commit, tags, files: [] }));
    return null;
  }

  /** `pack` is absent if it has all that the commit needs. Resolves with whether that has submodules. */
  async receive({ commit, pack, ...address }: Address & { commit: string; pack?: string }): Promise<boolean> {
    const repository = this.at(address);
    const file = pack && join(this.paths.home, pack);
    if (file) await repository.unpack(file, 'trusted').finally(() => remove(file));
    repository.mark('imported', commit);
    const given = [...new Set([...this.#given(repository), commit])].slice(-REMEMBERED_COMMITS);
    writeFileAtomic.sync(join(repository.path, 'given'), given.join('\n'), { fsync: false });
    return repository.git.succeeds(['cat-file', '-e', `${commit}:.gitmodules`]);
  }

  /** Packs what a tree needs beyond `start` and the `known` trees. Null if it is one of those. */
  async pack({ teamId, tree, start, known }: { teamId: string; tree: string; start: string; known: string[] }) {
    const repository = this.at({ teamId, modules: [] });
    if (tree === (await repository.treeOf(start))) return null;
    const commit = await repository.commit({ tree, parents: [start], message: 'Files', author: AUTHOR });
    const file = join(repository.path, `out-${randomBytes(6).toString('hex')}.pack`);
    await repository.packInto(file, commit, [start, ...known]);
    const store = lfsObjectsOf(repository.path);
    const large = (await lfsFilesOf(repository.git, [start, commit], store, true)).map((path) => ({
      hash: basename(path),
      bytes: statSync(join(store, path)).size,
    }));
    return { name: basename(file), bytes: statSync(file).size, large };
  }

  /** Gives the stand-in the agents' files of the person's commit. Of their ignored files, only `copies` stay. */
  async furnish({ teamId, commit, copies }: { teamId: string; commit: string; copies: string[] }) {
    const repository = this.at({ teamId, modules: [] });
    const { git, path, project } = repository;
    const earlier = JSON.parse(repository.read('copies.json') ?? '[]') as string[];
    for (const file of earlier) if (!copies.includes(file)) await remove(join(project.path, file));
    writeFileAtomic.sync(join(path, 'copies.json'), JSON.stringify(copies));
    const entries = (await git.list(['ls-tree', '-r', '-z', commit]))
      .filter((entry) => isForAgents(entry.replace(/^.*?\t/s, '')))
      .map((entry) => entry.replace(/ \w+ /, ' '));
    const tree = await withEntries(repository, await git.run(['mktree']), entries);
    const variables = { GIT_INDEX_FILE: join(path, 'stand-in-index') };
    await remove(`${variables.GIT_INDEX_FILE}.lock`);
    await git.run([`--work-tree=${project.path}`, 'read-tree', '--reset', '-u', tree], { variables });
    return null;
  }

  /** The person has chosen not to fill this submodule in. */
  async leaveEmpty(address: Address) {
    const { path } = this.at(address).project;
    if (!existsSync(path)) mkdirSync(path, { recursive: true });
    return null;
  }

  #given(repository: Repository): string[] {
    return repository.read('given')?.match(/\w+/g) ?? [];
  }

  #historyOf(address: Address): string {
    const { history, repository } = placesOf(this.paths, address.teamId);
    const names = relative(repository, this.at(address).path).match(/[0-9a-f]{12}/g) ?? [];
    return join(history, ['objects', ...names].join('-'));
  }
}
