import { SERVER_NAME } from '@teamd/shared/names';
import { type InstallOptions, type LeadClient, target } from '../client.ts';
import { allowingScripts } from '../client-version.ts';
import { listEntry } from '../entries.ts';
import { json } from '../json-document.ts';
import { approvedTools, relayCommand } from '../relay.ts';
import { serverEntry } from '../server-entry.ts';
import { claudeFiles } from './files.ts';
import { toolName } from './hook-list.ts';
import { claudeHooks } from './hooks.ts';
import { claudeObstacles } from './obstacles.ts';
import { enabledPlugin } from './plugin/installed.ts';
import { hasStatusLine, statusLineEntry } from './status-line.ts';

export const claude: LeadClient = {
  name: 'claude',
  title: 'Claude Code',
  command: 'claude',
  howToInstall: 'Run `npm install -g --allow-scripts=@anthropic-ai/claude-code @anthropic-ai/claude-code`.',
  versions: {
    // The first whose hooks take `args`. An older one would run a bare `node` on the hook's input.
    oldest: '2.1.139',
    tested: '2.1.358',
    howToUpdate: `Run \`${allowingScripts('@anthropic-ai/claude-code')} claude update\`.`,
  },

  targets(scope, { trust, statusLine, version }) {
    const { servers, settings } = claudeFiles()[scope];
    const rules = (options: InstallOptions) => approvedTools(options).map((tool) => toolName(tool));
    const server = serverEntry(['mcpServers', SERVER_NAME], { type: 'stdio', ...relayCommand() });
    return [
      { ...target(servers, json, [server]), hasLock: scope === 'user' },
      target(settings, json, [
        claudeHooks(version),
        statusLineEntry(statusLine),
        listEntry(['permissions', 'allow'], rules({ trust }), rules({ trust: true })),
        ...(scope === 'project' ? [listEntry(['enabledMcpjsonServers'], [SERVER_NAME])] : []),
      ]),
    ];
  },

  hasStatusLine,
  plugin: enabledPlugin,
  obstacles: claudeObstacles,
};
