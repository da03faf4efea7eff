// Without a terminal, Claude Code starts every server in a project's .mcp.json unasked. This works out which of them
// it would have asked about, so that a worker runs none that the user has not approved.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { type Environment, SERVER_NAME } from '@teamd/shared/names';
import { userHome } from '@teamd/shared/platform/index';
import { checkoutOf, lineage, projectOf, upToCheckout } from '@teamd/shared/project';
import { decodeText, readTextFile } from '@teamd/shared/text-file';
import * as z from 'zod';
import { parseJsonText } from '../../config/json-text.ts';

const approvals = z
  .object({
    enableAllProjectMcpServers: z.boolean().optional(),
    enabledMcpjsonServers: z.array(z.string()).optional(),
    hasTrustDialogAccepted: z.boolean().optional(),
  })
  .catch({});
const state = z.object({ projects: z.record(z.string(), approvals) }).catch({ projects: {} });
const serverFile = z.object({ mcpServers: z.record(z.string(), z.unknown()) }).catch({ mcpServers: {} });

/** A file that Claude Code cannot read approves nothing. Its state file outgrows the limit of `readTextFile`. */
function readSettings(path: string): unknown {
  try {
    return JSON.parse(decodeText(readFileSync(path)));
  } catch {
    return undefined;
  }
}

/** Reads more forgivingly than Claude Code does, so that no server escapes by a slip in the file. */
function serversDeclaredIn(folder: string): string[] {
  const path = join(folder, '.mcp.json');
  return existsSync(path) ? Object.keys(serverFile.parse(parseJsonText(path, readTextFile(path))).mcpServers) : [];
}

/** The folders whose settings and trust apply in `cwd`: up to its checkout, and the main checkout of a worktree. */
export function projectFolders(cwd: string): string[] {
  return [...upToCheckout(cwd), ...(checkoutOf(cwd) ? [projectOf(cwd, '')] : [])];
}

function approvalsFor(cwd: string, env: Environment) {
  const home = userHome(env);
  const { projects } = state.parse(readSettings(join(env.CLAUDE_CONFIG_DIR || home, '.claude.json')));
  const folders = projectFolders(cwd);
  const remembered = folders.flatMap((folder) => projects[folder.replaceAll('\\', '/')] ?? []);
  // A repository's own files speak for the user only once the user has trusted it.
  const trusted = remembered.some((project) => project.hasTrustDialogAccepted) ? folders : [];
  const files = [
    join(env.CLAUDE_CONFIG_DIR || join(home, '.claude'), 'settings.json'),
    ...trusted.flatMap((folder) =>
      ['settings.json', 'settings.local.json'].map((name) => join(folder, '.claude', name)),
    ),
  ];
  return [...remembered, ...files.map((path) => approvals.parse(readSettings(path)))];
}

export function unapprovedServers(cwd: string, env: Environment): string[] {
  const folder = realpathSync.native(cwd);
  const declared = new Set(lineage(folder).flatMap(serversDeclaredIn));
  declared.delete(SERVER_NAME);
  if (declared.size === 0) return [];
  const sources = approvalsFor(folder, env);
  if (sources.some((source) => source.enableAllProjectMcpServers)) return [];
  const approved = new Set(sources.flatMap((source) => source.enabledMcpjsonServers ?? []));
  return [...declared].filter((name) => !approved.has(name));
}
