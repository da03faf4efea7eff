// A hook runs in the gate's checkout, so the scripts and settings that it reads from there must be the person's too.
import { readFileSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { realPath } from '@teamd/shared/project';
import { placedIn } from '../../folders/placed.ts';
import { nulSeparated } from '../../git/git.ts';
import { copy, entryAt, filesUnder, isWithin, remove } from '../../support/files.ts';
import type { Checkout } from './pool.ts';

const MAX_SCRIPT_BYTES = 200_000;
/** Where the programs that manage hooks are told what to run. */
const HOOK_SETTINGS = [
  ...['yaml', 'yml'].flatMap((type) =>
    ['.pre-commit-config', 'lefthook', '.lefthook', 'lefthook-local', '.lefthook-local'].map(
      (name) => `${name}.${type}`,
    ),
  ),
  ...['', '.json', '.yaml', '.yml', '.js', '.cjs', '.mjs'].flatMap((type) => [
    `.lintstagedrc${type}`,
    `.commitlintrc${type}`,
  ]),
  ...['js', 'cjs', 'mjs', 'ts'].flatMap((type) => [`lint-staged.config.${type}`, `commitlint.config.${type}`]),
  ...['.overcommit.yml', '.gitleaks.toml', '.gitleaksignore', '.secrets.baseline', '.talismanrc'],
];
/** A path in a script, and the word before it if that runs it. */
const PATH_IN_SCRIPT =
  /(?:(?<=^|[\s;&|(])(\.|source|(?:ba|z|da)?sh|node|python[\d.]*|ruby|perl)\s+)?(?:["']*\$(?:\([^)]*\)|\{[^}]*\}|\w+))?["']*([\w./@+-]+)/gm;

/** The files of the person's checkout that a script runs. */
function helpersOf(script: string, top: string): string[] {
  const entry = entryAt(realPath(script));
  if (!entry?.isFile() || entry.size > MAX_SCRIPT_BYTES) return [];
  return [...readFileSync(script, 'utf8').matchAll(PATH_IN_SCRIPT)].flatMap(([, runner, word = '']) =>
    [join(top, word), resolve(word), join(script, '..', word)].filter((file) => {
      const helper = isWithin(top, file) ? entryAt(file) : undefined;
      return helper?.isFile() && (runner !== undefined || (helper.mode & 0o111) !== 0);
    }),
  );
}

/** By their paths in the checkout. */
async function hookFiles(top: string, hooks: string, names: string[]): Promise<string[]> {
  const [folder = ''] = isWithin(top, hooks) ? relative(top, hooks).split(sep) : [];
  // husky keeps its own scripts one level below the project's.
  const root = folder === '.husky' ? join(top, folder) : hooks;
  const beside = folder && folder !== '.git' ? (await filesUnder(root)).map((file) => join(root, file)) : [];
  const files = new Set([
    ...names.map((name) => join(hooks, name)),
    ...beside,
    ...HOOK_SETTINGS.map((name) => join(top, name)),
  ]);
  // A set is iterated as it grows.
  for (const file of files) for (const helper of helpersOf(file, top)) files.add(helper);
  return [...files]
    .filter((file) => isWithin(top, file))
    .map((file) => relative(top, file).replaceAll(sep, '/'))
    .filter((path) => !/(^|\/)(\.git|node_modules)\//.test(path));
}

/** Lays the person's versions over the checkout's, while what is staged stays the submission's. Returns their paths. */
export async function layOverHookFiles(
  { clone, checkout: top }: Checkout,
  hooks: string,
  names: string[],
): Promise<string[]> {
  const { made } = placedIn(clone);
  const contents = (file: string) => (entryAt(file)?.isFile() ? readFileSync(file, 'latin1') : entryAt(file) && '');
  const differing = (await hookFiles(top, hooks, names)).filter(
    (path) =>
      contents(join(top, path)) !== contents(join(clone.path, path)) &&
      !made.has(path) &&
      isWithin(clone.path, realPath(join(clone.path, path, '..'))),
  );
  for (const path of differing) {
    if (entryAt(realPath(join(top, path)))?.isFile()) await copy(join(top, path), join(clone.path, path));
    else await remove(join(clone.path, path));
  }
  return differing;
}

/** To the hook's git, those files then look as they are staged. */
export async function hideOverlay({ clone }: Checkout, paths: string[]): Promise<void> {
  if (paths.length === 0) return;
  const variables = { GIT_INDEX_FILE: join(clone.dotGit.path, 'index') };
  const tracked = await clone.git.list(['ls-files', '-z', '--', ...paths]);
  await clone.git.run(['update-index', '--assume-unchanged', '-z', '--stdin'], {
    variables,
    input: nulSeparated(tracked),
  });
}
