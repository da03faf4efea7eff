// Claude Code says little or nothing when one of these keeps teamd's server or hooks from loading.
import { PLUGIN_SERVER, SERVER_NAME, serverRule } from '@teamd/shared/names';
import { homePaths } from '@teamd/shared/paths';
import { projectOf } from '@teamd/shared/project';
import type { Problem, Scope } from '../client.ts';
import type { ConfigFile } from '../config-file.ts';
import { listAt } from '../document.ts';
import { json } from '../json-document.ts';
import { NO_WAKE, openAll, unlessUncommented, unlessUtf8, when } from '../obstacles.ts';
import { approvedTools } from '../relay.ts';
import { isRelay } from '../server-entry.ts';
import { claudeFiles, settingsFiles } from './files.ts';
import { toolName } from './hook-list.ts';
import { isPluginEnabled } from './plugin/installed.ts';

function unreadForms(scope: Scope): Problem[] {
  const { servers, settings } = claudeFiles()[scope];
  return openAll([servers, settings], json).flatMap((file) => [
    ...unlessUncommented(file.path, file.document.commentLine, 'Claude Code'),
    ...(file.path === servers ? unlessUtf8(file, 'Claude Code') : []),
  ]);
}

function deniesTools(rule: unknown, server: string): boolean {
  const names = [serverRule(server), ...approvedTools({}).map((tool) => toolName(tool, server))];
  const text = String(rule);
  return names.some((name) => (text.endsWith('*') ? name.startsWith(text.slice(0, -1)) : name === text));
}

const namesTeamd = (server: unknown) => (server as { serverName?: unknown } | null)?.serverName === SERVER_NAME;

function switchesIn(file: ConfigFile, scopes: Scope[], server: string): Problem[] {
  const { path, document } = file;
  const isManaged = path === claudeFiles().managedSettings;
  const fix = (action: string) => (isManaged ? `Ask your administrator to ${action}.` : `In that file, ${action}.`);
  const denial = listAt(file.document, 'permissions', 'deny').find((rule) => deniesTools(rule, server));
  return [
    ...['disableAllHooks', ...(isManaged ? ['allowManagedHooksOnly'] : [])].flatMap((key) =>
      when(document.get([key]) === true, `${path} sets "${key}", ${NO_WAKE}`, fix('remove that setting')),
    ),
    ...when(denial !== undefined, `${path} denies "${denial}".`, fix('remove it from "permissions.deny"')),
    ...when(
      server === SERVER_NAME && listAt(file.document, 'deniedMcpServers').some(namesTeamd),
      `${path} blocks teamd's server.`,
      fix('remove it from "deniedMcpServers"'),
    ),
    ...when(
      server === SERVER_NAME &&
        !scopes.includes('user') &&
        listAt(file.document, 'disabledMcpjsonServers').includes(SERVER_NAME),
      `${path} turns down teamd's server.`,
      fix('remove it from "disabledMcpjsonServers"'),
    ),
  ];
}

/** The lists of all files count as one. An entry by command may well be teamd's, so it gets the benefit of the doubt. */
function allowList(files: ConfigFile[]): Problem[] {
  const [first] = files.filter(({ document }) => Array.isArray(document.get(['allowedMcpServers'])));
  const allowed = files.flatMap((file) => listAt(file.document, 'allowedMcpServers'));
  return when(
    first !== undefined && !allowed.some((server) => namesTeamd(server) || 'serverCommand' in Object(server)),
    `${first?.path} allows only certain MCP servers, and teamd is not among them.`,
    `Have {"serverName": "${SERVER_NAME}"} added to "allowedMcpServers".`,
  );
}

/** What the user's file says about this project, as set with /mcp or `claude mcp add`. */
function projectChoices(file: ConfigFile, server: string): Problem[] {
  const project = ['projects', projectOf(process.cwd(), homePaths().home).replaceAll('\\', '/')];
  const local = file.document.get([...project, 'mcpServers', server]);
  return [
    ...when(
      listAt(file.document, ...project, 'disabledMcpServers').includes(server),
      "teamd's server is disabled for this project.",
      'Enable it with /mcp in Claude Code.',
    ),
    ...when(
      local !== undefined && !isRelay(local),
      `${file.path} has another server named "${SERVER_NAME}" for this project, which hides teamd's.`,
      `Run \`claude mcp remove --scope local ${SERVER_NAME}\`.`,
    ),
  ];
}

export function claudeObstacles(scopes: Scope[]): Problem[] {
  const server = scopes.length === 0 && isPluginEnabled() ? PLUGIN_SERVER : SERVER_NAME;
  const settings = openAll(settingsFiles(), json).filter(({ document }) => document.commentLine === undefined);
  return [
    ...scopes.flatMap(unreadForms),
    ...settings.flatMap((file) => switchesIn(file, scopes, server)),
    ...allowList(settings),
    ...openAll([claudeFiles().user.servers], json).flatMap((file) => projectChoices(file, server)),
  ];
}
