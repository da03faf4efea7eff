import { statSync } from 'node:fs';
import { join } from 'node:path';
import { TeamdError } from '@teamd/shared/errors';
import type { Environment } from '@teamd/shared/names';
import { jsonDepthCheck } from '@teamd/shared/nesting';
import { readTextFile } from '@teamd/shared/text-file';
import { parseObject } from '@teamd/shared/wire/lines';
import { visit } from 'jsonc-parser';

/** Names what the user would pass to `--settings`. The CLI takes that flag once, so the file goes into ours. */
export const SETTINGS_FILE_VARIABLE = 'TEAMD_CLAUDE_SETTINGS';

export function chosenSettings(env: Environment): Record<string, unknown> {
  const named = env[SETTINGS_FILE_VARIABLE];
  if (!named) return {};
  const path = statSync(named, { throwIfNoEntry: false })?.isDirectory() ? join(named, 'settings.json') : named;
  const text = readTextFile(path);
  visit(text, jsonDepthCheck(path));
  const settings = parseObject(text);
  if (!settings) throw new TeamdError('config', `${path} is not a JSON object of settings. Correct it.`);
  return settings;
}
