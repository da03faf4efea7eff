// What a launch must know of the user's own setup of Gemini CLI.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import type { Environment } from '@teamd/shared/names';
import { userHome } from '@teamd/shared/platform/index';
import { readTextFile } from '@teamd/shared/text-file';
import * as z from 'zod';
import { maybe } from '../../lenient.ts';
import { readSettingsFile } from '../settings-file.ts';

const settings = z
  .object({
    policyPaths: z.array(z.string()).catch([]),
    adminPolicyPaths: z.array(z.string()).catch([]),
    security: maybe(z.object({ auth: z.object({ selectedType: z.string() }) })),
  })
  .catch({ policyPaths: [], adminPolicyPaths: [] });

export function readUser(given: Environment) {
  const folder = join(given.GEMINI_CLI_HOME || userHome(given), '.gemini');
  const { policyPaths, adminPolicyPaths, security } = settings.parse(readSettingsFile(join(folder, 'settings.json')));
  // The CLI reads this file, which often holds the API key, only in a folder that the user has trusted.
  const envFile = join(folder, '.env');
  const env: Environment = { ...(existsSync(envFile) ? parseEnv(readTextFile(envFile)) : {}), ...given };
  // The CLI opens a session on a bare API key, but loads one only once a way to log in is chosen.
  const hasBareKey = env.GEMINI_API_KEY && !security && !env.GOOGLE_GEMINI_BASE_URL;
  return {
    folder,
    loginType: security?.auth.selectedType,
    env: hasBareKey ? { GEMINI_CLI_AUTH_OVERRIDE: 'gemini-api-key', ...env } : env,
    policyPaths: policyPaths.length > 0 ? policyPaths : [join(folder, 'policies')],
    adminPolicyPaths,
  };
}
