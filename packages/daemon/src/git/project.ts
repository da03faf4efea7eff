import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { TeamdError } from '@teamd/shared/errors';
import { branchRef, Git, type GitPlace, nulSeparated, OBJECTS_ONLY, withSettings } from './git.ts';
import { type GitSettings, isOn, parseSettings } from './settings.ts';

const UNFINISHED = {
  MERGE_HEAD: 'merge',
  'rebase-merge': 'rebase',
  'rebase-apply': 'rebase or am',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
  sequencer: 'cherry-pick or revert',
  BISECT_LOG: 'bisect',
};
/** The first with `merge-tree --write-tree`. */
const OLDEST_GIT = { major: 2, minor: 38 };

/** The git command that was begun in a checkout, and has been neither finished nor aborted. */
export function unfinishedOperation(gitDir: string): string | undefined {
  return Object.entries(UNFINISHED).find(([file]) => existsSync(join(gitDir, file)))?.[1];
}

export interface Layout {
  gitDir: string;
  /** What linked worktrees share. */
  commonDir: string;
  hooks: string;
  objectFormat: string;
}

export interface Setup extends Layout {
  settings: GitSettings;
  /** It lacks objects, which git would fetch when it needs them. */
  isPartial: boolean;
  lfsObjects: string;
}

export interface Ref {
  commit: string;
  /** The folder in which it is checked out. */
  checkedOutIn?: string;
}

/** The person's repository, or one of its submodules, as seen from one checkout. */
export class Project {
  readonly git: Git;

  constructor(
    readonly path: string,
    place: GitPlace,
  ) {
    this.git = new Git(place, path);
  }

  /** The checkout that holds `folder`, which must have a commit to start from. */
  static async around(folder: string, place: GitPlace): Promise<Project> {
    const git = new Git(place, folder);
    await checkVersion(git, 'Update git, or leave out `isolation`.');
    const { status, stdout, stderr } = await git.attempt(['rev-parse', '--show-toplevel']);
    const foreign = /dubious ownership in repository at '(.+)'/.exec(stderr)?.[1];
    if (foreign) {
      const fix = `If the user trusts it, they can run \`git config --global --add safe.directory ${JSON.stringify(foreign)}\`.`;
      throw new TeamdError('forbidden', `Another user owns the repository ${foreign}, so git will not use it. ${fix}`);
    }
    if (status !== 0) {
      const fix = stderr.includes('not a git repository')
        ? 'Run `git init` there and commit'
        : `git said: ${stderr}. Fix that`;
      throw new TeamdError(
        'invalid',
        `${folder} is not in a git repository that can be used, so it can have no workspace. ${fix}, or leave out \`isolation\`.`,
      );
    }
    const project = new Project(realpathSync.native(stdout.replace(/\n$/, '')), place);
    if (await project.commitOf('HEAD')) return project;
    throw new TeamdError(
      'invalid',
      `The git repository ${project.path} has no commit yet, so no workspace can start from it. Make a first commit.`,
    );
  }

  async layout(): Promise<Layout> {
    this.#checkIsThere();
    const question = ['--git-dir', '--git-common-dir', '--git-path', 'hooks', '--show-object-format'];
    const result = await this.git.asConfigured(['rev-parse', ...question]);
    if (result.status !== 0) throw this.git.failure(result);
    const [gitDir = '', commonDir = '', hooks = '', objectFormat = ''] = result.stdout.split('\n');
    const whole = (path: string) => resolve(this.path, path);
    return { gitDir: whole(gitDir), commonDir: whole(commonDir), hooks: whole(hooks), objectFormat };
  }

  async setup(): Promise<Setup> {
    const layout = await this.layout();
    const settings = parseSettings((await this.git.asConfigured(['config', '--list', '--null'])).stdout);
    return {
      ...layout,
      settings,
      isPartial: [...settings.keys()].some((key) => /^remote\..+\.promisor$/.test(key) && isOn(settings, key)),
      lfsObjects: resolve(layout.commonDir, settings.get('lfs.storage') ?? 'lfs', 'objects'),
    };
  }

  commitOf(revision: string): Promise<string | undefined> {
    return this.git.answer(['rev-parse', '--quiet', '--verify', `${revision}^{commit}`]);
  }

  async currentBranch(): Promise<string | undefined> {
    return (await this.git.answer(['symbolic-ref', '--quiet', 'HEAD']))?.replace(/^refs\/heads\//, '');
  }

  /** By their full names. */
  async refs(...patterns: string[]): Promise<Map<string, Ref>> {
    this.#checkIsThere();
    const lines = await this.git.lines([
      'for-each-ref',
      '--format=%(refname) %(objectname) %(worktreepath)',
      ...patterns,
    ]);
    return new Map(
      lines.map((line) => {
        const [name = '', commit = '', ...folder] = line.split(' ');
        return [name, { commit, checkedOutIn: folder.join(' ') || undefined }];
      }),
    );
  }

  async branch(name: string): Promise<Ref | undefined> {
    return (await this.refs(branchRef(name))).get(branchRef(name));
  }

  /** Where a branch has been, latest first. */
  async formerTips(branch: string, most: number): Promise<string[]> {
    const log = await this.git.answer([
      'log',
      '--walk-reflogs',
      `--max-count=${most}`,
      '--format=%H',
      branchRef(branch),
      '--',
    ]);
    return log?.split('\n').filter(Boolean) ?? [];
  }

  async uncommittedFiles(): Promise<string[]> {
    const entries = await this.git.list(['status', '--porcelain', '-z', '--no-renames', '--untracked-files=all']);
    return entries.map((entry) => entry.slice(3));
  }

  /** Of these files, those that are there and that git ignores. */
  async ignoredAmong(files: string[]): Promise<string[]> {
    const there = files.filter((file) => existsSync(join(this.path, file)));
    if (there.length === 0) return [];
    const { stdout } = await this.git.attempt(['check-ignore', '-z', '--stdin'], { input: nulSeparated(there) });
    return stdout.split('\0').filter(Boolean);
  }

  /** Copies a commit in, and changes no ref. */
  async fetch(from: string, commit: string): Promise<void> {
    const settings = withSettings('protocol.version=2', 'protocol.file.allow=always', 'fetch.writeCommitGraph=false');
    await this.git.run([...settings, 'fetch', ...OBJECTS_ONLY, from, commit]);
  }

  /** Its submodule at this path, if that has been filled in. */
  submodule(path: string): Project | undefined {
    const folder = join(this.path, path);
    return existsSync(join(folder, '.git')) ? new Project(folder, this.git.place) : undefined;
  }

  /** Whether the repository at this path is a submodule of theirs, and not one that only lies there. */
  async hasFilledIn(path: string): Promise<boolean> {
    const entries = this.submodule(path)
      ? await this.git.list(['ls-files', '-z', '--stage', '--', `:(literal)${path}`])
      : [];
    return entries.some((entry) => /^160000 \w+ \d\t(.+)$/s.exec(entry)?.[1] === path);
  }

  /** Whether the person has this submodule, and has chosen not to fill it in. */
  leavesEmpty(path: string): boolean {
    const folder = join(this.path, path);
    return existsSync(folder) && readdirSync(folder).length === 0;
  }

  #checkIsThere(): void {
    if (existsSync(join(this.path, '.git'))) return;
    throw new TeamdError(
      'not_found',
      `The repository ${this.path} is gone. If it was moved, the user must move it back.`,
    );
  }
}

export async function checkVersion(git: Git, fix: string): Promise<void> {
  const version = await git.run(['version']);
  const [major = 0, minor = 0] = /(\d+)\.(\d+)/.exec(version)?.slice(1).map(Number) ?? [];
  if (major > OLDEST_GIT.major || (major === OLDEST_GIT.major && minor >= OLDEST_GIT.minor)) return;
  throw new TeamdError(
    'unavailable',
    `Workspaces need git ${OLDEST_GIT.major}.${OLDEST_GIT.minor} or newer, and this is ${version}. ${fix}`,
  );
}
