// Without a terminal, Claude Code starts every server in a project's .mcp.json unasked. This works out which of them
// it would have asked about, so that a worker runs none that the user has not approved.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Environment, SERVER_NAME } from '@teamd/shared/names';
import { checkoutOf, lineage, projectOf, realPath, upToCheckout } from '@teamd/shared/project';
import { readTextFile } from '@teamd/shared/text-file';
import * as z from 'zod';
import { parseJsonText } from '../../config/json-text.ts';
import type { SessionSpec, Trust } from '../contract.ts';
import { answersIn, readRemembered, readSettings, settingsFilesIn, userSettingsFile } from './remembered.ts';

const serverFile = z.object({ mcpServers: z.record(z.string(), z.unknown()) }).catch({ mcpServers: {} });

/** Reads more forgivingly than Claude Code does, so that no server escapes by a slip in the file. */
function serversDeclaredIn(folder: string): string[] {
  const path = join(folder, '.mcp.json');
  return existsSync(path) ? Object.keys(serverFile.parse(parseJsonText(path, readTextFile(path))).mcpServers) : [];
}

/** The folders whose settings and trust apply in `cwd`: up to its checkout, and the main checkout of a worktree. */
export function projectFolders(cwd: string): string[] {
  return [...upToCheckout(cwd), ...(checkoutOf(cwd) ? [projectOf(cwd, '')] : [])];
}

function answersFor(cwd: string, env: Environment, trust: Trust | undefined) {
  const folders = projectFolders(cwd);
  const remembered = folders.map(readRemembered(env));
  // A repository's own files speak for the user only once the user has trusted it.
  const trusted = trust === 'trusted' || remembered.some((project) => project.hasTrustDialogAccepted) ? folders : [];
  const files = [userSettingsFile(env), ...trusted.flatMap(settingsFilesIn)];
  return [...remembered, ...files.map((path) => answersIn(readSettings(path)))];
}

export function unapprovedServers({ cwd, origin, env, trust }: SessionSpec): string[] {
  const declared = new Set(lineage(realPath(cwd)).flatMap(serversDeclaredIn));
  declared.delete(SERVER_NAME);
  if (declared.size === 0) return [];
  const sources = answersFor(realPath(origin ?? cwd), env, trust);
  const approvesAll = sources.some((source) => source.enableAllProjectMcpServers);
  const approved = sources.flatMap((source) => source.enabledMcpjsonServers);
  const refused = sources.flatMap((source) => source.disabledMcpjsonServers);
  return [...declared].filter((name) => refused.includes(name) || !(approvesAll || approved.includes(name)));
}
