// After Cursor's docs. It has not been run against the real program.
import { join, resolve } from 'node:path';
import { SERVER_NAME } from '@teamd/shared/names';
import { type LeadClient, target } from './client.ts';
import { userFolders } from './folders.ts';
import { json } from './json-document.ts';
import { relayCommand } from './relay.ts';
import { serverEntry } from './server-entry.ts';

export const cursor: LeadClient = {
  name: 'cursor',
  title: 'Cursor',
  command: 'cursor-agent',
  howToInstall: 'The editor reads the same entry. The CLI is at https://cursor.com/cli.',
  afterInstall: 'Nothing is pushed to Cursor: its model waits for mail with inbox_read.',

  targets: (scope) => [
    target(join(scope === 'user' ? userFolders.cursor() : resolve('.cursor'), 'mcp.json'), json, [
      serverEntry(['mcpServers', SERVER_NAME], { type: 'stdio', ...relayCommand() }),
    ]),
  ],

  obstacles: () => [],
};
