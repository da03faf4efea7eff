import { shortList } from '@teamd/shared/text';

const LISTED_FILES = 30;

export function fileList(files: string[]): string {
  return shortList(
    files.map((file) => JSON.stringify(file)),
    LISTED_FILES,
  );
}
