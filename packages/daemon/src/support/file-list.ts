const LISTED_FILES = 30;

export function fileList(files: string[]): string {
  const more = files.length > LISTED_FILES ? `, and ${files.length - LISTED_FILES} more` : '';
  return `${files
    .slice(0, LISTED_FILES)
    .map((file) => JSON.stringify(file))
    .join(', ')}${more}`;
}
