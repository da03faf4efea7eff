import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, relative, resolve } from 'node:path';

/** `folder` and each folder above it. */
export function lineage(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...lineage(parent)];
}

/** Follows links as far as the path exists. */
export function realPath(path: string): string {
  const existing = lineage(path).find(existsSync) ?? path;
  return join(realpathSync.native(existing), relative(existing, path));
}

/** The file in a workspace's `.git` that names the checkout of which it is a clone. */
export const PROJECT_POINTER = 'teamd-project';

/** As git decides it: a `.git` that is empty, such as one that a sandbox left behind, makes no repository. */
function isCheckout(folder: string): boolean {
  const dotGit = join(folder, '.git');
  if (!existsSync(dotGit)) return false;
  const entry = statSync(dotGit);
  if (!entry.isDirectory()) return entry.size > 0;
  const has = (name: string) => existsSync(join(dotGit, name));
  // A workspace still belongs to its project after its worker has ruined its `.git`.
  return ['HEAD', 'objects', 'refs'].every(has) || has(PROJECT_POINTER);
}

/** The top of the git checkout, or of the linked worktree, that holds `folder`. */
export const checkoutOf = (folder: string) => lineage(folder).find(isCheckout);

/** `folder` and each folder above it, as far as its checkout goes. */
export function upToCheckout(folder: string): string[] {
  const folders = lineage(folder);
  return folders.slice(0, folders.indexOf(checkoutOf(folder) ?? '') + 1 || undefined);
}

function originOf(checkout: string, teamdHome: string): string {
  const pointer = join(checkout, '.git', PROJECT_POINTER);
  const isWorkspace = existsSync(pointer) && lineage(checkout).includes(realPath(resolve(teamdHome)));
  const origin = teamdHome && isWorkspace && readFileSync(pointer, 'utf8');
  return origin && existsSync(join(origin, '.git')) ? origin : checkout;
}

function mainCheckout(checkout: string): string {
  const dotGit = join(checkout, '.git');
  if (statSync(dotGit).isDirectory()) return checkout;
  // A linked worktree has a file that names its git folder, and that folder names the shared one.
  const gitFolder = resolve(checkout, readFileSync(dotGit, 'utf8').replace('gitdir:', '').trim());
  const pointer = join(gitFolder, 'commondir');
  if (!existsSync(pointer)) return checkout;
  const shared = realpathSync.native(resolve(gitFolder, readFileSync(pointer, 'utf8').trim()));
  return basename(shared) === '.git' ? dirname(shared) : shared;
}

/** The project that a folder belongs to. Starts no process, since hooks use it. */
export function projectOf(folder: string, teamdHome: string): string {
  if (!existsSync(folder)) return resolve(folder);
  const real = realpathSync.native(folder);
  const checkout = checkoutOf(real);
  if (checkout) return mainCheckout(originOf(checkout, teamdHome));
  // teamd's own data folder has the same name, and must not make one project of everything under the home folder.
  const dataFolders = [teamdHome, join(homedir(), '.teamd')]
    .filter(existsSync)
    .map((path) => realpathSync.native(path));
  const isMarked = (candidate: string) =>
    existsSync(join(candidate, '.teamd')) && !dataFolders.includes(join(candidate, '.teamd'));
  return lineage(real).find(isMarked) ?? real;
}
