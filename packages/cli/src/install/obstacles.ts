import type { Problem } from './client.ts';
import { ConfigFile } from './config-file.ts';
import type { Format, SettingsDocument } from './document.ts';

export const NO_WAKE = 'so no mail can wake a lead.';

export const when = (applies: boolean, detail: string, fix: string): Problem[] => (applies ? [{ detail, fix }] : []);

/** A file that does not parse sets nothing. Where it holds teamd's entries, the caller has reported it. */
export function openAll<Document extends SettingsDocument>(paths: string[], format: Format<Document>) {
  return [...new Set(paths)].flatMap((path) => {
    try {
      return [new ConfigFile(path, format)];
    } catch {
      return [];
    }
  });
}

export function unlessUtf8({ path, byteOrderMark }: ConfigFile, title: string): Problem[] {
  return when(
    byteOrderMark === 'utf-16le',
    `${path} is saved as UTF-16, which ${title} does not load.`,
    'Save it as UTF-8.',
  );
}

export function unlessUnmarked({ path, byteOrderMark }: ConfigFile, title: string): Problem[] {
  const form = byteOrderMark === 'utf-8' ? 'has a byte order mark' : 'is saved as UTF-16';
  const detail = `${path} ${form}, and ${title} does not load such a file.`;
  return when(byteOrderMark !== undefined, detail, 'Save it as UTF-8 without a byte order mark.');
}

export function unlessUncommented(path: string, commentLine: number | undefined, title: string): Problem[] {
  const detail = `${path} has a comment on line ${commentLine}, and ${title} does not load a file with comments.`;
  return when(commentLine !== undefined, detail, 'Remove the comments.');
}
