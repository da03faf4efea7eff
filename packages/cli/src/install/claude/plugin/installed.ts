// What Claude Code's own files say about teamd's plugin.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { PLUGIN_ID } from '@teamd/shared/names';
import which from 'which';
import type { Plugin } from '../../client.ts';
import { json } from '../../json-document.ts';
import { openAll, when } from '../../obstacles.ts';
import { claudeFiles, settingsFiles } from '../files.ts';

const MARKETPLACE = PLUGIN_ID.slice(PLUGIN_ID.indexOf('@') + 1);

/** The first file that has a value wins. */
const valueIn = (paths: string[], key: string[]) =>
  openAll(paths, json).flatMap(({ document }) => document.get(key) ?? [])[0];

export const isPluginEnabled = () => valueIn(settingsFiles(), ['enabledPlugins', PLUGIN_ID]) === true;

export function enabledPlugin(): Plugin | undefined {
  if (!isPluginEnabled()) return undefined;
  // Claude Code reads the plugin from this folder at each start.
  const folder = valueIn([claudeFiles().marketplaces], [MARKETPLACE, 'installLocation']);
  const isThere = typeof folder === 'string' && existsSync(join(folder, 'dist', 'plugin.cjs'));
  return {
    detail: `Installed as the plugin ${PLUGIN_ID}, from ${folder}`,
    problems: [
      ...when(
        !isThere,
        `The plugin ${PLUGIN_ID} is enabled, but its files are missing${folder ? ` from ${folder}` : ''}.`,
        `Run \`claude plugin marketplace remove ${MARKETPLACE}\`, and then \`teamd install claude\`.`,
      ),
      ...when(
        which.sync('node', { nothrow: true }) === null,
        `The plugin ${PLUGIN_ID} runs \`node\`, which is not on PATH.`,
        "Add Node's folder to PATH.",
      ),
    ],
  };
}
