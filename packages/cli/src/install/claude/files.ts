import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:\\Program Files\\ClaudeCode',
};

/** Where Claude Code keeps MCP servers and settings. A project is the folder that it is started in. */
export function claudeFiles(project = '.') {
  const chosen = process.env.CLAUDE_CONFIG_DIR;
  const folder = resolve(chosen || join(homedir(), '.claude'));
  // Its name in early versions. Where it exists, Claude Code still prefers it.
  const earlyName = join(folder, '.config.json');
  return {
    user: {
      servers: existsSync(earlyName) ? earlyName : resolve(chosen || homedir(), '.claude.json'),
      settings: join(folder, 'settings.json'),
    },
    project: { servers: resolve(project, '.mcp.json'), settings: resolve(project, '.claude', 'settings.json') },
    marketplaces: join(folder, 'plugins', 'known_marketplaces.json'),
    localSettings: resolve(project, '.claude', 'settings.local.json'),
    managedSettings: join(MANAGED_FOLDERS[process.platform] ?? '/etc/claude-code', 'managed-settings.json'),
  };
}

/** The settings that apply in this folder, from the one that wins to the one that yields. */
export function settingsFiles(): string[] {
  const { user, project, localSettings, managedSettings } = claudeFiles();
  return [managedSettings, localSettings, project.settings, user.settings];
}
