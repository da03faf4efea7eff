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
    installedPlugins: join(folder, 'plugins', 'installed_plugins.json'),
    localSettings: resolve(project, '.claude', 'settings.local.json'),
    managedSettings: join(MANAGED_FOLDERS[process.platform] ?? '/etc/claude-code', 'managed-settings.json'),
  };
}
