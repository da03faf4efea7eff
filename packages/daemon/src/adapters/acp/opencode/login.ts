import { join } from 'node:path';
import { userHome } from '@teamd/shared/platform/index';
import * as z from 'zod';
import type { LoginQuery } from '../../contract.ts';
import { maybe } from '../../lenient.ts';
import { readSettingsFile } from '../settings-file.ts';
import { projectConfigs, userConfigs } from './user.ts';

const logins = z.record(z.string(), maybe(z.object({ type: z.string() }))).catch({});

function savedLogins({ env }: LoginQuery) {
  const folder = env.XDG_DATA_HOME || join(userHome(env), '.local', 'share');
  try {
    return logins.parse(readSettingsFile(join(folder, 'opencode', 'auth.json')));
  } catch {
    // OpenCode takes a broken file for an empty one, and an error about it could quote a key.
    return {};
  }
}

/** Each provider has a login of its own, and a model's name begins with its provider. */
export function paysWith(query: LoginQuery, chosen?: string): string | undefined {
  const configs = () => [...userConfigs(query.env), ...projectConfigs(query.cwd)];
  const provider = (chosen ?? configs().findLast(({ model }) => model)?.model)?.split('/')[0];
  if (!provider) return undefined;
  return `${savedLogins(query)[provider]?.type === 'oauth' ? 'subscription' : 'provider'} (${provider})`;
}
