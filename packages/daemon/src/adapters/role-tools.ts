import { SERVER_NAME } from '@teamd/shared/names';

/** A role's `tools`, taken apart. They are written in Claude Code's names: `Read`, `Bash(git:*)`, `mcp__server__tool`. */
export interface RoleTools {
  builtIn: string[];
  /** The MCP servers that it names, other than teamd's. */
  servers: string[];
  /** Entries that name only a part of a built-in tool or of a server. */
  partial: string[];
}

export function readRoleTools(tools: string[]): RoleTools {
  const found: RoleTools = { builtIn: [], servers: [], partial: [] };
  for (const entry of tools) {
    const [, server, tool = '*'] = /^mcp__(.+?)(?:__(.+))?$/.exec(entry) ?? [];
    if (server === SERVER_NAME) continue;
    if (server) found.servers.push(server);
    else found.builtIn.push(entry.replace(/\(.*/s, ''));
    if (tool !== '*' || entry.includes('(')) found.partial.push(entry);
  }
  return found;
}

export function partialToolsNote(cli: string, { partial }: RoleTools): string[] {
  if (partial.length === 0) return [];
  return [`${cli} keeps a tool or an MCP server whole, so its own rules decide the rest of: ${partial.join(', ')}.`];
}

export const READING_TOOLS = ['Read', 'Grep', 'Glob'];
/** These change no file and run nothing. */
export const HARMLESS_TOOLS = [...READING_TOOLS, 'LS', 'NotebookRead', 'TodoWrite'];
export const EDITING_TOOLS = ['Edit', 'Write', 'MultiEdit', 'NotebookEdit'];

/** A role with no such tool is not to write the project with its shell either. */
export const canEdit = (tools: string[] | undefined) =>
  !tools || readRoleTools(tools).builtIn.some((tool) => EDITING_TOOLS.includes(tool));
