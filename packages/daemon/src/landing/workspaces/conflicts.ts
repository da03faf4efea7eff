// The conflicts that a workspace was handed: how they are told, and whether they are still open.

import { isNamed } from '../../folders/snapshot.ts';
import { SIDES, VERSIONS } from '../../folders/versions.ts';
import { type Applied, type Conflict, entriesIn, indexEntry, withEntries } from '../../git/apply.ts';
import type { Repository } from '../../git/repository.ts';
import { forModel, joinWords, modelText, type Wording } from '../../mail/wording.ts';
import type { OpenConflicts, Workspace } from '../../store/workspaces.ts';
import { fileList } from '../../support/file-list.ts';

const LISTED = 20;
const SUBMODULE_MODE = '160000';
const MARKER = /^\+(<{7,}|>{7,}) /m;
const MIDDLE_MARKER = /^\+={7}\r?$/m;

/** Those that were open stay so. */
export function withConflicts(
  open: OpenConflicts | null,
  { conflicts, label }: Applied,
  side: OpenConflicts['with'],
): OpenConflicts | null {
  if (conflicts.length === 0) return open;
  const earlier = open?.files.filter(({ path }) => !conflicts.some((one) => one.path === path)) ?? [];
  return {
    with: side,
    labels: [...(open?.labels ?? []), ...(label ? [label] : [])],
    files: [...earlier, ...conflicts],
  };
}

/** Those that the worker has not dealt with, given that its files are now those of `commit`. */
export async function untouchedConflicts(
  repository: Repository,
  { conflicts, start, included }: Workspace,
  commit: string,
): Promise<OpenConflicts | null> {
  if (!conflicts) return null;
  const edited = await repository.changedFiles(start, commit);
  const files = conflicts.files.filter(({ path }) => !edited.includes(path) && !isNamed(included, path));
  return files.length > 0 ? { ...conflicts, files } : null;
}

function describeConflict({ path, kinds, theirs, own }: Conflict, names: (typeof SIDES)['team']): string {
  const has = (kind: string) => kinds.some((one) => one.includes(kind));
  const what = () => {
    if (theirs?.mode === SUBMODULE_MODE && own)
      return `a submodule, which ${names.theirs} moved to ${theirs.id} and ${names.own} to ${own.id}`;
    if (has('file/directory')) return 'a file on one side and a folder on the other, so the file was moved here';
    if (has('modify/delete'))
      return theirs
        ? `${names.own} deleted it, and ${names.theirs} changed it`
        : `${names.theirs} deleted it, and ${names.own} changed it`;
    if (has('binary')) return `both changed this binary file. It holds the version of ${names.theirs}`;
    const isText = kinds.every((kind) => kind === 'contents') && theirs?.mode.startsWith('100');
    return isText
      ? 'both changed the same lines. It holds both sides, between conflict markers'
      : `git calls this conflict ${kinds.join(', ') || 'a rename'}`;
  };
  return `- ${JSON.stringify(path)}: ${what()}.`;
}

export function describeConflicts({ with: side, files }: OpenConflicts): Wording {
  const names = SIDES[side];
  const { theirs, own } = names.folders;
  return joinWords(
    [
      ...files.slice(0, LISTED).map((conflict) => describeConflict(conflict, names)),
      ...(files.length > LISTED ? [`- And ${fileList(files.slice(LISTED).map(({ path }) => path))}.`] : []),
      forModel(
        `Both versions are in .git/${VERSIONS}/${theirs} and .git/${VERSIONS}/${own}. Edit or delete each file so that both intents are kept. To keep one as it is now, pass it in \`include\` when you complete the task.`,
      ),
    ],
    '\n',
  );
}

/** Where git cannot put both sides into a file, as with a binary one, it holds the team's. This puts the worker's back. */
export async function withOwnVersions(
  repository: Repository,
  tree: string,
  open: OpenConflicts | null,
): Promise<string> {
  if (open?.with !== 'team') return tree;
  const present = await entriesIn(
    repository,
    tree,
    open.files.map(({ path }) => path),
  );
  const hidden = open.files.flatMap(({ path, theirs, own }) =>
    own && theirs && present.includes(indexEntry(path, theirs)) ? indexEntry(path, own) : [],
  );
  return hidden.length > 0 ? withEntries(repository, tree, hidden) : tree;
}

/** The files that have gained a conflict marker since the base. `chosen` files may hold one that is not teamd's. */
async function markedFiles(
  repository: Repository,
  workspace: Workspace,
  tree: string,
  chosen: string[],
): Promise<string[]> {
  const { base, conflicts } = workspace;
  const diff = ['--literal-pathspecs', 'diff-tree', '-r', '--no-textconv', '--no-ext-diff', '--no-renames'];
  const suspects = await repository.git.list([...diff, '-z', '--name-only', '-G^(<{7,} |>{7,} |={7}.?$)', base, tree]);
  const marked: string[] = [];
  for (const path of suspects) {
    const patch = await repository.git.run([...diff, '--patch', '--unified=0', base, tree, '--', path]);
    const added = patch.match(/^\+.*/gm)?.join('\n') ?? '';
    const wasInConflict = conflicts?.files.some((one) => one.path === path);
    const isOurs = conflicts?.labels.some((label) => added.includes(`<<<<<<< ${label}`));
    const hasMarker = MARKER.test(added) || (wasInConflict && MIDDLE_MARKER.test(added));
    if (isOurs || (wasInConflict && MARKER.test(added)) || (hasMarker && !isNamed(chosen, path))) marked.push(path);
  }
  return marked;
}

/** Why these files cannot be handed in yet. */
export async function openConflictsIn(
  repository: Repository,
  workspace: Workspace,
  tree: string,
  chosen: string[],
): Promise<string | undefined> {
  const { conflicts, start } = workspace;
  const marked = await markedFiles(repository, workspace, tree, chosen);
  const edited = new Set(conflicts ? await repository.changedFiles(start, tree) : []);
  const isOpen = ({ path }: Conflict) =>
    marked.includes(path) || !(isNamed(chosen, path) || [...edited].some((file) => isNamed([path], file)));
  const files = conflicts?.files.filter(isOpen) ?? [];
  if (conflicts && files.length > 0)
    return `These conflicts are still open:\n${modelText(describeConflicts({ ...conflicts, files }))}`;
  if (marked.length === 0) return undefined;
  return `These files hold conflict markers: ${fileList(marked)}. Resolve them. If a file is meant to hold such lines, pass it in \`include\`.`;
}
