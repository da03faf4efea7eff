import { existsSync } from 'node:fs';
import { readTextFile } from '@teamd/shared/text-file';
import { parseJsonText } from '../../config/json-text.ts';

/** An agent's settings file. The agent itself complains of a broken one. */
export function readSettingsFile(path: string): unknown {
  return existsSync(path) ? parseJsonText(path, readTextFile(path), { allowTrailingComma: true }) : undefined;
}
