// Once trusted, Gemini CLI takes variables from a repository's .env file, and through NODE_OPTIONS and the like that
// runs code. It never replaces one that is already set.
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { TeamdError } from '@teamd/shared/errors';
import { limits } from '@teamd/shared/limits';
import { lineage } from '@teamd/shared/project';

/** The CLI takes these from an untrusted folder too. */
const FOR_LOGIN = ['GEMINI_API_KEY', 'GOOGLE_API_KEY', 'GOOGLE_CLOUD_PROJECT', 'GOOGLE_CLOUD_LOCATION'];
/** The first word of any line, so that no spelling of an assignment escapes. */
const NAME = /^[^\S\n\r\u2028\u2029]*(?:export\s+)?([\w.-]+)/gm;

function namesIn(path: string): string[] {
  const file = statSync(path, { throwIfNoEntry: false });
  if (!file?.isFile()) return [];
  if (file.size > limits.fileBytes)
    throw new TeamdError('config', `${path} is larger than 1 MiB. Remove or shorten it.`);
  // Not `decodeText`: the CLI takes UTF-8 whatever a byte order mark says, so a false mark would hide names from us.
  return Array.from(readFileSync(path, 'utf8').matchAll(NAME), ([, name = '']) => name);
}

/** An empty value for each variable that the repository would set. */
export function blankProjectVariables(cwd: string, home: string): Record<string, string> {
  const folders = lineage(realpathSync.native(cwd)).filter((folder) => folder !== home);
  const names = folders.flatMap((folder) => [join(folder, '.env'), join(folder, '.gemini', '.env')]).flatMap(namesIn);
  return Object.fromEntries(names.filter((name) => !FOR_LOGIN.includes(name)).map((name) => [name, '']));
}
