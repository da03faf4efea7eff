import { join } from 'node:path';
import type { Environment } from '@teamd/shared/names';
import { userHome } from '@teamd/shared/platform/index';
import { upToCheckout } from '@teamd/shared/project';
import * as z from 'zod';
import { parseJsonText } from '../../../config/json-text.ts';
import { maybe } from '../../lenient.ts';
import { readSettingsFile } from '../settings-file.ts';

const action = z.enum(['allow', 'ask', 'deny']);
const patterns = z.union([action.transform((all) => ({ '*': all })), z.record(z.string(), action)]);
const permission = z
  .union([action.transform((all) => ({ '*': { '*': all } })), z.record(z.string(), patterns)])
  .catch({});
const table = z.record(z.string(), z.unknown()).catch({});
const config = z.object({
  model: maybe(z.string()),
  mcp: table,
  tools: table,
  permission,
  agent: maybe(z.object({ build: z.object({ permission }) })),
});

export type Action = z.infer<typeof action>;
export type Config = z.infer<typeof config>;

const FILES = ['opencode.json', 'opencode.jsonc'];

export const filesIn = (folder: string | undefined) => (folder ? FILES.map((name) => join(folder, name)) : []);
const configsOf = (values: unknown[]) => values.flatMap((value) => config.safeParse(value).data ?? []);

/** The config that the user passes in the variable that a worker needs too. */
export function inlineConfig(env: Environment): Record<string, unknown> {
  return table.parse(parseJsonText('OPENCODE_CONFIG_CONTENT', env.OPENCODE_CONFIG_CONTENT ?? '{}'));
}

/** Later ones win. */
export function userConfigs(env: Environment): Config[] {
  const home = userHome(env);
  const folder = join(env.XDG_CONFIG_HOME || join(home, '.config'), 'opencode');
  const paths = [
    join(folder, 'config.json'),
    ...filesIn(folder),
    ...(env.OPENCODE_CONFIG ? [env.OPENCODE_CONFIG] : []),
    ...filesIn(join(home, '.opencode')),
    ...filesIn(env.OPENCODE_CONFIG_DIR),
  ];
  const rules = { permission: parseJsonText('OPENCODE_PERMISSION', env.OPENCODE_PERMISSION ?? '{}') };
  return configsOf([...paths.map(readSettingsFile), inlineConfig(env), rules]);
}

export function projectFiles(cwd: string): string[] {
  const own = upToCheckout(cwd).reverse();
  return own.flatMap((folder) => [folder, join(folder, '.opencode')].flatMap(filesIn));
}

export const projectConfigs = (cwd: string): Config[] => configsOf(projectFiles(cwd).map(readSettingsFile));
