// Which files differ between two commits, from output in which git quotes no name.
import { existsSync } from 'node:fs';
import type { ChangedFile, Version } from '@teamd/shared/operations/changes';
import type { Git } from './git.ts';

const KINDS: Record<string, Version['kind']> = { '100755': 'executable', '120000': 'link', '160000': 'submodule' };
const LARGE = { lines: 1_000, bytes: 1_000_000 };

/** By name alone. An attribute such as `linguist-generated` is a worker's to set. */
const GENERATED =
  /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|packages\.lock\.json|Package\.resolved|go\.sum)$|\.(lockb?|lockfile|min\.js|min\.css|js\.map|css\.map)$/;

const versionOf = (mode = '', id = ''): Version | undefined =>
  Number(mode) === 0 ? undefined : { kind: KINDS[mode] ?? 'file', id };

const blobsOf = (file: ChangedFile) =>
  [file.old, file.new].flatMap((one) => (one && one.kind !== 'submodule' ? one : []));

/** git lists all files in its raw format, and then counts their lines in the same order. */
function filesIn(fields: string[]): ChangedFile[] {
  const files: ChangedFile[] = [];
  let at = 0;
  const next = () => fields[at++] ?? '';
  while (fields[at]?.startsWith(':')) {
    const [oldMode, newMode, oldId, newId, status] = next().slice(1).split(' ');
    const renamed_from = status?.startsWith('R') ? next() : undefined;
    files.push({ path: next(), renamed_from, old: versionOf(oldMode, oldId), new: versionOf(newMode, newId) });
  }
  for (const file of files) {
    const [added, removed] = next().split('\t');
    if (file.renamed_from !== undefined) at += 2;
    if (added !== '-') file.lines = { added: Number(added), removed: Number(removed) };
  }
  return files;
}

function bulkOf(file: ChangedFile): ChangedFile['bulk'] {
  const { path, lines } = file;
  if (file.old?.id === file.new?.id) return undefined;
  if (GENERATED.test(path)) return 'generated';
  const isHeavy = blobsOf(file).some(({ bytes = 0 }) => bytes > LARGE.bytes);
  return isHeavy || (lines && lines.added + lines.removed > LARGE.lines) ? 'large' : undefined;
}

/** Undefined if the repository does not have both commits. */
export async function describeChangedFiles(git: Git, from: string, to: string): Promise<ChangedFile[] | undefined> {
  const flags = ['-r', '-z', '--raw', '--numstat', '--find-renames', '--no-textconv', '--ignore-submodules=none'];
  const listing = await git.attempt(['diff-tree', ...flags, from, to, '--']);
  if (listing.status !== 0) {
    if (/bad object|not a git repository/.test(listing.stderr) || !existsSync(git.cwd)) return undefined;
    throw git.failure(listing);
  }
  const files = filesIn(listing.stdout.split('\0'));
  const blobs = files.flatMap(blobsOf);
  const input = blobs.map(({ id }) => `${id}\n`).join('');
  const sizes = input ? await git.lines(['cat-file', '--batch-check=%(objectsize)'], { input }) : [];
  for (const [index, blob] of blobs.entries()) blob.bytes = Number.parseInt(sizes[index] ?? '', 10) || 0;
  return files.map((file) => ({ ...file, bulk: bulkOf(file) }));
}
