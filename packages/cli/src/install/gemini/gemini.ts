import { join, resolve } from 'node:path';
import { SERVER_NAME } from '@teamd/shared/names';
import { type InstallOptions, type LeadClient, type Problem, type Scope, target } from '../client.ts';
import { listAt } from '../document.ts';
import { listEntry } from '../entries.ts';
import { userFolders } from '../folders.ts';
import { json } from '../json-document.ts';
import { openAll, unlessUnmarked, when } from '../obstacles.ts';
import { approvedTools, relayCommand, WORKER_LOGINS } from '../relay.ts';
import { serverEntry } from '../server-entry.ts';
import { geminiHooks } from './hooks.ts';

const TITLE = 'Gemini CLI';
const NO_PUSH = 'so no mail is pushed to a lead.';

const settingsFile = (scope: Scope) =>
  join(scope === 'user' ? userFolders.gemini() : resolve('.gemini'), 'settings.json');
const rules = (options: InstallOptions) => approvedTools(options).map((name) => `mcp_${SERVER_NAME}_${name}`);

function obstacles(scopes: Scope[]): Problem[] {
  return [
    ...openAll(scopes.map(settingsFile), json).flatMap((file) => unlessUnmarked(file, TITLE)),
    ...openAll([settingsFile('project'), settingsFile('user')], json).flatMap(({ path, document }) => {
      const allowed = listAt(document, 'mcp', 'allowed');
      return [
        ...when(
          document.get(['hooksConfig', 'enabled']) === false,
          `${path} turns hooks off, ${NO_PUSH}`,
          'In that file, remove "hooksConfig.enabled".',
        ),
        ...when(
          listAt(document, 'hooksConfig', 'disabled').includes(SERVER_NAME),
          `${path} disables teamd's hooks, ${NO_PUSH}`,
          `In that file, remove "${SERVER_NAME}" from "hooksConfig.disabled".`,
        ),
        ...when(
          listAt(document, 'mcp', 'excluded').includes(SERVER_NAME),
          `${path} blocks teamd's server.`,
          'In that file, remove it from "mcp.excluded".',
        ),
        ...when(
          allowed.length > 0 && !allowed.includes(SERVER_NAME),
          `${path} allows only certain MCP servers, and teamd is not among them.`,
          `In that file, add "${SERVER_NAME}" to "mcp.allowed".`,
        ),
      ];
    }),
  ];
}

export const gemini: LeadClient = {
  name: 'gemini',
  title: TITLE,
  command: 'gemini',
  howToInstall: 'Run `npm install -g @google/gemini-cli`.',
  versions: {
    tested: '0.72.0',
    howToUpdate: 'Update it the way you installed it, such as with `npm install -g @google/gemini-cli@latest`.',
  },
  afterInstall: 'It starts MCP servers only in a folder that you have told it to trust.',

  targets(scope, options) {
    const env = Object.fromEntries(WORKER_LOGINS.map((name) => [name, `$${name}`]));
    return [
      target(settingsFile(scope), json, [
        serverEntry(['mcpServers', SERVER_NAME], relayCommand(), { env }),
        geminiHooks(),
        listEntry(['tools', 'allowed'], rules(options), rules({ trust: true })),
      ]),
    ];
  },

  obstacles,
};
