// What a role's `tools` can take away from Codex, which reads, searches and runs with one shell tool.
import type { Access, WorkerOptions } from '../contract.ts';
import { canEdit, partialToolsNote, READING_TOOLS, readRoleTools } from '../role-tools.ts';

export interface ToolChoice {
  access: Access;
  hasShell: boolean;
  hasWebSearch: boolean;
  /** The user's MCP servers that stay. Absent: all, and plugins too. */
  servers?: string[];
  limitations: string[];
}

export function chooseTools({ access: given, tools }: WorkerOptions): ToolChoice {
  const role = tools && readRoleTools(tools);
  const has = (...names: string[]) => !role || names.some((name) => role.builtIn.includes(name));
  const access = has('Bash') || canEdit(tools) ? given : 'read-only';
  const hasShell = has('Bash', ...READING_TOOLS);
  const canWrite = access !== 'read-only';
  const limitations = [
    canWrite &&
      hasShell &&
      !has('Bash') &&
      'Codex reads files with its shell, so it keeps the shell that the role leaves out.',
    canWrite &&
      !canEdit(tools) &&
      `Codex keeps its tool for edits, which the role leaves out. ${access === 'full' ? 'Access "edit" makes it ask.' : 'Each edit asks.'}`,
  ].filter((note) => note !== false);
  return {
    access,
    hasShell,
    hasWebSearch: has('WebSearch', 'WebFetch'),
    servers: given === 'read-only' ? [] : role?.servers,
    limitations: [...limitations, ...(role ? partialToolsNote('Codex', role) : [])],
  };
}
