// OpenCode has a second plugin loader, which heeds neither OPENCODE_DISABLE_PROJECT_CONFIG nor --pure.
import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { TeamdError } from '@teamd/shared/errors';
import { userHome } from '@teamd/shared/platform/index';
import { lineage } from '@teamd/shared/project';
import * as z from 'zod';
import type { SessionSpec } from '../../contract.ts';
import { readSettingsFile } from '../settings-file.ts';
import { filesIn } from './user.ts';

const OF_TERMINAL = ['tui.json', 'tui.jsonc'];

const some = z.array(z.unknown()).min(1);
const namesPlugins = z.union([z.object({ plugin: some }), z.object({ plugins: some })]);

function pluginsIn(folder: string, isInTerminal = false): string[] {
  const own = join(folder, '.opencode');
  const settingsIn = (at: string) => [
    ...filesIn(at),
    ...(isInTerminal ? OF_TERMINAL.map((name) => join(at, name)) : []),
  ];
  return [
    ...['plugin', 'plugins'].map((name) => join(own, name)).filter(existsSync),
    ...[folder, own].flatMap(settingsIn).filter((path) => namesPlugins.safeParse(readSettingsFile(path)).success),
  ];
}

export function refuseProjectPlugins({ cwd, env, access, isInTerminal }: SessionSpec): void {
  const home = userHome(env);
  const [found] = lineage(realpathSync.native(cwd))
    .filter((folder) => folder !== home)
    .flatMap((folder) => pluginsIn(folder, isInTerminal));
  if (!found) return;
  const why = isInTerminal
    ? 'which the worker may have changed. Write to it with `teamd say` instead.'
    : access === 'read-only'
      ? 'so it cannot be read-only or plan there. Use another adapter, or `edit` access if you trust them.'
      : "and its settings there are not those of the user's checkout. Use another adapter until they are merged.";
  throw new TeamdError('invalid', `OpenCode cannot be kept from running the plugins in ${found}, ${why}`);
}
