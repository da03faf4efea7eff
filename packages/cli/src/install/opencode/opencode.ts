import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { SERVER_NAME } from '@teamd/shared/names';
import { type LeadClient, type Problem, type Scope, target } from '../client.ts';
import { allowingScripts } from '../client-version.ts';
import type { Format } from '../document.ts';
import { userFolders } from '../folders.ts';
import { JsonDocument } from '../json-document.ts';
import { openAll, unlessUtf8, when } from '../obstacles.ts';
import { relayCommand } from '../relay.ts';
import { isRelay, serverEntry } from '../server-entry.ts';
import { permissionsEntry } from './permissions-entry.ts';
import { pluginEntry } from './plugin-entry.ts';

const SERVER = ['mcp', SERVER_NAME];

const jsonc: Format<JsonDocument> = (file, text) => new JsonDocument(file, text, { allowTrailingComma: true });

/** OpenCode reads both, and where they differ the first wins. */
function configFiles(scope: Scope) {
  const folder = scope === 'user' ? userFolders.opencode() : process.cwd();
  return [join(folder, 'opencode.jsonc'), join(folder, 'opencode.json')] as const;
}

function configFile(scope: Scope): string {
  const files = configFiles(scope);
  const installed = openAll([...files], jsonc).find(({ document }) => isRelay(document.get(SERVER)));
  return installed?.path ?? files.find(existsSync) ?? files[1];
}

function obstacles(scopes: Scope[]): Problem[] {
  return [
    ...openAll(scopes.map(configFile), jsonc).flatMap((file) => unlessUtf8(file, 'OpenCode')),
    ...openAll([...configFiles('project'), ...configFiles('user')], jsonc).flatMap(({ path, document }) =>
      when(
        document.get([...SERVER, 'enabled']) === false,
        `${path} disables teamd's server.`,
        `In that file, remove "${SERVER.join('.')}.enabled".`,
      ),
    ),
  ];
}

export const openCode: LeadClient = {
  name: 'opencode',
  title: 'OpenCode',
  command: 'opencode',
  howToInstall: 'Run `npm install -g --allow-scripts=opencode-ai opencode-ai`.',
  versions: { tested: '1.19.5', howToUpdate: `Run \`${allowingScripts('opencode-ai')} opencode upgrade\`.` },

  targets(scope, options) {
    const { command, args } = relayCommand();
    return [
      target(configFile(scope), jsonc, [
        serverEntry(SERVER, { type: 'local', command: [command, ...args] }),
        pluginEntry(),
        permissionsEntry(options),
      ]),
    ];
  },

  obstacles,
};
