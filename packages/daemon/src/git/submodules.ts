// A submodule in a clone is one more clone, of a copy that teamd keeps of that submodule's repository.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from '@teamd/shared/digest';
import { TeamdError } from '@teamd/shared/errors';
import { withDeadline } from '../support/deadline.ts';
import { remove } from '../support/files.ts';
import { Queues } from '../support/queues.ts';
import type { Clone } from './clone.ts';
import { Project } from './project.ts';
import { ALTERNATES, Repository } from './repository.ts';
import { type GitSettings, parseSettings, withoutLogin } from './settings.ts';

const FETCH_MS = 300_000;
/** Many clones share the copy of a submodule. */
const fetches = new Queues();

export interface Submodule {
  path: string;
  /** The one that is recorded for it. */
  commit: string;
  clone: Clone;
}

export function submoduleRepository({ path: folder, project, place }: Repository, path: string): Repository {
  const key = digest(path, 12);
  return new Repository(join(folder, 'modules', key), new Project(join(project.path, path), place), place);
}

export async function submodulesOf(parent: Clone): Promise<Submodule[]> {
  const mayHaveAny =
    existsSync(join(parent.path, '.gitmodules')) || existsSync(join(parent.repository.path, 'modules'));
  if (!mayHaveAny) return [];
  return (await parent.git.list(['ls-files', '-z', '--stage', '-t'])).flatMap((entry) => {
    // One that a sparse checkout leaves out has another letter.
    const [, commit, path] = /^H 160000 (\w+) \d\t(.+)$/s.exec(entry) ?? [];
    return commit && path ? { path, commit, clone: parent.submoduleAt(path) } : [];
  });
}

/** What has a submodule: a clone, or with `commit` its repository alone. */
export type Parent = Pick<Clone, 'repository' | 'git'> & { commit?: string };

/** The name and address of each submodule that its `.gitmodules` has, by its path. */
export async function declaredSubmodules(parent: Parent): Promise<Map<string, { name: string; url?: string }>> {
  const source = parent.commit ? `--blob=${parent.commit}:.gitmodules` : '--file=.gitmodules';
  const listing = await parent.git.answer(['config', source, '--no-includes', '--list', '--null']);
  const settings = parseSettings(listing ?? '');
  return new Map(
    [...settings].flatMap(([key, path]) => {
      const name = /^submodule\.(.+)\.path$/s.exec(key)?.[1];
      return name ? [[path, { name, url: settings.get(`submodule.${name}.url`) }] as const] : [];
    }),
  );
}

/** An address that begins with dots is relative to where the project came from. */
function wholeAddress(url: string, settings: GitSettings, project: Project): string {
  const [, dots = '', rest = ''] = /^((?:\.\.?\/)*)(.*)$/s.exec(url) ?? [];
  if (!dots) return url;
  let base = `${(settings.get('remote.origin.url') ?? project.path).replace(/\/$/, '')}/`;
  for (const _ of dots.matchAll(/\.\.\//g)) base = base.replace(/[^/:]+\/$/, '');
  return `${base}${rest}`;
}

/** The address may hold a password, so git reads it from the copy's settings. */
async function fetchInto(copy: Repository, isPersons: boolean, commit: string): Promise<boolean> {
  // As git does for a submodule, an address from a file may not name a folder of this machine, or a command.
  const variables = { GIT_PROTOCOL_FROM_USER: isPersons ? '1' : '0' };
  const fetch = (...refspecs: string[]) =>
    withDeadline(copy.place.clock, FETCH_MS, undefined, (signal) =>
      copy.git.attempt(['fetch', '--quiet', '--no-recurse-submodules', 'origin', ...refspecs], { variables, signal }),
    );
  const isThere = () => copy.git.succeeds(['cat-file', '-e', `${commit}^{commit}`]);
  await fetch('+refs/heads/*:refs/upstream/*', '+refs/tags/*:refs/tags/*');
  if (!(await isThere())) await fetch(commit);
  return isThere();
}

/** Gets a submodule's commit from the person's own copy, or from where that came from. Resolves with that address. */
export function obtain(
  parent: Parent,
  { path, commit }: Omit<Submodule, 'clone'>,
): Promise<{ isThere: boolean; url?: string }> {
  const copy = submoduleRepository(parent.repository, path);
  return fetches.run(copy.path, async () => {
    // A host's copy has been told its address, which the daemon has accepted.
    if (copy.hasMark('imported', commit) || copy.read(ALTERNATES)) {
      const url = await copy.git.answer(['config', 'remote.origin.url']);
      if (url && !copy.hasMark('imported', commit) && (await fetchInto(copy, true, commit))) copy.noteImport([commit]);
      return { isThere: copy.hasMark('imported', commit), url };
    }
    const { project } = parent.repository;
    const persons = project.submodule(path);
    const outer = await (existsSync(join(project.path, '.git')) ? project : undefined)?.setup();
    const setup = (await persons?.setup()) ?? outer;
    if (!setup) return { isThere: false };
    const declared = (await declaredSubmodules(parent)).get(path);
    const known = persons
      ? setup.settings.get('remote.origin.url')
      : setup.settings.get(`submodule.${declared?.name}.url`);
    const url = known ?? (declared?.url && outer && wholeAddress(declared.url, outer.settings, project));
    const settings = new Map(setup.settings);
    settings.delete('core.sparsecheckout');
    copy.configure({ ...setup, settings: settings.set('remote.origin.url', url ?? '') });
    if (await persons?.commitOf(commit)) await copy.import(setup, [commit], copy.seed ? [copy.seed.commit] : []);
    else if (url && (await fetchInto(copy, known !== undefined, commit))) copy.noteImport([commit]);
    return { isThere: copy.hasMark('imported', commit), url };
  });
}

/** `before`: those that it had, and whose changes have been saved. */
export async function fillSubmodules(parent: Clone, before: Submodule[], borrowsObjects?: boolean): Promise<void> {
  const now = await parent.submodules();
  for (const { path, clone } of before) {
    if (now.some((one) => one.path === path)) continue;
    // The commit may have ordinary files there now.
    const tracked = await parent.git.list(['ls-files', '-z', '--', path]);
    await clone.remove();
    await parent.restore(tracked);
  }
  for (const submodule of now) {
    const { path, commit, clone } = submodule;
    if (parent.repository.project.leavesEmpty(path) && !clone.repository.seed) continue;
    const { isThere, url } = await obtain(parent, submodule);
    if (!isThere) {
      const fix = 'The user must run `git submodule update --init --recursive`, or push that commit.';
      throw new TeamdError(
        'not_found',
        `The commit ${commit} of the submodule ${JSON.stringify(path)} cannot be had. ${fix}`,
      );
    }
    if (!clone.shown) await remove(clone.path);
    const address = url && withoutLogin(url);
    const remote = address && {
      'remote.origin.url': address,
      'remote.origin.fetch': '+refs/heads/*:refs/remotes/origin/*',
    };
    await clone.show({ commit, borrowsObjects, settings: remote || {} });
  }
}
