import type { TeamdError } from '@teamd/shared/errors';

/** The text of a settings file, edited by path. What is not edited stays byte for byte. */
export interface SettingsDocument {
  readonly text: string;
  /** Whether it holds nothing at all, not even a comment. */
  readonly isBlank: boolean;
  get(path: string[]): unknown;
  set(path: string[], value: unknown): void;
  remove(path: string[]): void;
  /** Whether this is a container with nothing in it. */
  isEmpty(path: string[]): boolean;
  /** An error that names the file, and the line of the value at `path` where that is known. */
  fault(path: string[], problem: string, fix: string): TeamdError;
}

export type Format<Document extends SettingsDocument = SettingsDocument> = (file: string, text: string) => Document;

export function listAt(document: SettingsDocument, ...path: string[]): unknown[] {
  const value = document.get(path);
  return Array.isArray(value) ? value : [];
}
