// What there is to say of a changed file, besides its lines.
import type { ChangedFile, Version } from '@teamd/shared/operations/changes';

const NOUNS = { file: 'a file', executable: 'an executable file', link: 'a symbolic link', submodule: 'a submodule' };

const kilobytes = new Intl.NumberFormat('en-US', { maximumFractionDigits: 1 });

export function showBytes(bytes: number): string {
  if (bytes < 1e3) return `${bytes} B`;
  return bytes < 1e6 ? `${kilobytes.format(bytes / 1e3)} kB` : `${kilobytes.format(bytes / 1e6)} MB`;
}

export const statusOf = (file: ChangedFile) =>
  !file.old ? 'added' : !file.new ? 'deleted' : file.renamed_from ? 'renamed' : 'changed';

/** A submodule's id names a commit of another repository. */
export const blobOf = (version?: Version) => (version?.kind === 'submodule' ? undefined : version?.id);

export const hasLines = (file: ChangedFile) =>
  blobOf(file.old) !== blobOf(file.new) && Boolean(file.old?.bytes || file.new?.bytes);

export const isLink = (file: ChangedFile) => [file.old, file.new].every((one) => !one || one.kind === 'link');

const KINDS = { executable: 'executable', file: 'a file', link: 'a link', submodule: 'a submodule' };

function kindTag({ old: before, new: after }: ChangedFile): string | undefined {
  if (before && after && before.kind !== after.kind)
    return after.kind === 'file' ? `no longer ${KINDS[before.kind]}` : `now ${KINDS[after.kind]}`;
  const kind = (after ?? before)?.kind;
  return kind === 'file' ? undefined : kind;
}

/** Shown next to its name, so that folding hides none of it. */
export const tagsOf = (file: ChangedFile) => [kindTag(file), file.bulk].filter((tag) => tag !== undefined);

export function factsOf(file: ChangedFile): string[] {
  const { old: before, new: after } = file;
  const commit = (version: Version) => `\`${version.id.slice(0, 12)}\``;
  const isEmpty = (version?: Version) => version?.bytes === 0;
  const facts = [
    before && after && before.kind !== after.kind && `It was ${NOUNS[before.kind]}, and is now ${NOUNS[after.kind]}.`,
    before?.kind === 'submodule' && `The submodule was at commit ${commit(before)}.`,
    after?.kind === 'submodule' && `The submodule is now at commit ${commit(after)}.`,
    isLink(file) && hasLines(file) && 'A symbolic link. Its line is the path that it points to.',
    before?.id === after?.id ? 'Its content is unchanged.' : isEmpty(after) && 'The file is empty.',
    !after && isEmpty(before) && 'The file was empty.',
  ];
  return facts.filter((fact) => typeof fact === 'string');
}
