// A role lists tools by the names that Claude Code gives them. These map such a list onto an agent's own names.
import { SERVER_NAME } from '@teamd/shared/names';
import type { WorkerOptions } from '../contract.ts';
import { HARMLESS_TOOLS } from '../role-tools.ts';

export type ToolNames = Record<string, string[]>;

/** The agent's own tools that the worker may have, or undefined for all. */
export function keptTools({ access, tools }: WorkerOptions, names: ToolNames): string[] | undefined {
  const isReadOnly = access === 'read-only';
  const kept = tools?.filter((tool) => !isReadOnly || HARMLESS_TOOLS.includes(tool)) ?? (isReadOnly && HARMLESS_TOOLS);
  return kept ? Object.entries(names).flatMap(([tool, own]) => (kept.includes(tool) ? own : [])) : undefined;
}

export function limitationsOfTools(agent: string, { tools = [] }: WorkerOptions, names: ToolNames): string[] {
  const unknown = tools.filter((tool) => !Object.hasOwn(names, tool) && !tool.startsWith(`mcp__${SERVER_NAME}`));
  return unknown.length > 0
    ? [`A worker of ${agent} goes without these tools of its role: ${unknown.join(', ')}.`]
    : [];
}
