// Whether `teamd install` serves this conversation already. Each turn asks, so the files are not opened for editing.
import { existsSync, readFileSync } from 'node:fs';
import { claudeProjectFolder } from '@teamd/shared/clients/claude-code';
import { SERVER_NAME } from '@teamd/shared/names';
import { decodeText } from '@teamd/shared/text-file';
import which from 'which';
import type { Fields } from '../../hooks-entry.ts';
import { isRelay, programsOf } from '../../server-entry.ts';
import { claudeFiles } from '../files.ts';
import { WAKE_MESSAGE } from '../hook-list.ts';

interface Contents {
  mcpServers?: Record<string, Fields>;
  disabledMcpjsonServers?: string[];
  hooks?: { Stop?: { hooks: Fields[] }[] };
}

function anyFile(paths: string[], holds: (contents: Contents) => boolean | undefined): boolean {
  return paths.some((path) => {
    try {
      return holds(JSON.parse(decodeText(readFileSync(path))) as Contents);
    } catch {
      // Claude Code loads nothing from a missing or malformed file either.
      return false;
    }
  });
}

/** Entries outlive a package that was removed without `teamd uninstall`, and a repository may bring a colleague's. */
const canRun = (entry: Fields) =>
  programsOf(entry).every(existsSync) && which.sync(String(entry.command), { nothrow: true }) !== null;

export function hasInstalledRelay(): boolean {
  const { user, project, localSettings, managedSettings } = claudeFiles(claudeProjectFolder());
  const isDeclined = anyFile([user.settings, project.settings, localSettings, managedSettings], (settings) =>
    settings.disabledMcpjsonServers?.includes(SERVER_NAME),
  );
  return anyFile(isDeclined ? [user.servers] : [user.servers, project.servers], ({ mcpServers }) => {
    const entry = mcpServers?.[SERVER_NAME];
    return entry && isRelay(entry) && canRun(entry);
  });
}

export function hasInstalledHooks(): boolean {
  const { user, project } = claudeFiles(claudeProjectFolder());
  return anyFile([user.settings, project.settings], ({ hooks }) =>
    hooks?.Stop?.flatMap((group) => group.hooks).some((hook) => hook.rewakeMessage === WAKE_MESSAGE && canRun(hook)),
  );
}
