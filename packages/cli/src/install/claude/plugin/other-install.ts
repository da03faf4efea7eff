// Whether `teamd install` serves this conversation already. Each turn asks, so the files are not opened for editing.
import { existsSync, readFileSync } from 'node:fs';
import { claudeProjectFolder } from '@teamd/shared/clients/claude-code';
import { SERVER_NAME } from '@teamd/shared/names';
import { decodeText } from '@teamd/shared/text-file';
import type { Fields } from '../../hooks-entry.ts';
import { isRelay, programsOf } from '../../server-entry.ts';
import { claudeFiles } from '../files.ts';
import { WAKE_MESSAGE } from '../hook-list.ts';

interface Contents {
  mcpServers?: Record<string, Fields>;
  hooks?: { Stop?: { hooks: Fields[] }[] };
}

function anyFile(kind: 'servers' | 'settings', holds: (contents: Contents) => boolean | undefined): boolean {
  const { user, project } = claudeFiles(claudeProjectFolder());
  return [user[kind], project[kind]].some((path) => {
    try {
      return holds(JSON.parse(decodeText(readFileSync(path))) as Contents);
    } catch {
      // Claude Code loads nothing from a missing or malformed file either.
      return false;
    }
  });
}

/** Entries outlive a package that was removed without `teamd uninstall`. */
const canRun = (entry: unknown) => programsOf(entry).every(existsSync);

export const hasInstalledRelay = () =>
  anyFile('servers', ({ mcpServers }) => isRelay(mcpServers?.[SERVER_NAME]) && canRun(mcpServers?.[SERVER_NAME]));

export const hasInstalledHooks = () =>
  anyFile('settings', ({ hooks }) =>
    hooks?.Stop?.flatMap((group) => group.hooks).some((hook) => hook.rewakeMessage === WAKE_MESSAGE && canRun(hook)),
  );
