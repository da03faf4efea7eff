// The policy files that hold Gemini CLI to a worker's tools. A tool that is denied is not even shown to the model.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TeamdError } from '@teamd/shared/errors';
import { SERVER_NAME } from '@teamd/shared/names';
import type { SessionSpec } from '../../contract.ts';
import { keptTools, type ToolNames } from '../tool-lists.ts';
import type { readUser } from './user.ts';

export const TOOL_NAMES: ToolNames = {
  Read: ['read_file', 'read_many_files', 'list_directory'],
  LS: ['list_directory'],
  Grep: ['grep_search'],
  Glob: ['glob'],
  TodoWrite: ['write_todos'],
  Edit: ['replace'],
  MultiEdit: ['replace'],
  Write: ['write_file'],
  Bash: ['run_shell_command', 'list_background_processes', 'read_background_output'],
  WebFetch: ['web_fetch'],
  WebSearch: ['google_web_search'],
  Skill: ['activate_skill'],
  Agent: ['invoke_agent'],
  Task: ['invoke_agent'],
};
/** Plan mode would hide the team tools. */
const WITHHELD_TOOLS = ['enter_plan_mode', 'exit_plan_mode'];
const HIGHEST = 999;

function rule(tools: string[], decision: 'allow' | 'deny' | 'ask_user', priority: number): string {
  if (tools.length === 0) return '';
  return `[[rule]]\ntoolName = ${JSON.stringify(tools)}\ndecision = "${decision}"\npriority = ${priority}\n`;
}

/** Returns the flags that name the files. Each flag replaces the user's own list, so that is passed too. */
export function writePolicies(spec: SessionSpec, user: ReturnType<typeof readUser>): string[] {
  if (spec.runFolder.includes(',')) {
    throw new TeamdError('config', 'Gemini CLI splits paths at commas. Set TEAMD_HOME to a folder without one.');
  }
  const flags = (flag: string, rules: string[], others: string[]) => {
    const path = join(spec.runFolder, `${flag}.toml`);
    writeFileSync(path, rules.join('\n'), { mode: 0o600 });
    return [path, ...others].map((one) => `--${flag}=${one}`);
  };
  const kept = keptTools(spec, TOOL_NAMES);
  const dropped = kept
    ? [...Object.values(TOOL_NAMES).flat(), 'discovered_tool_*'].filter((tool) => !kept.includes(tool))
    : [];
  const teamTools = spec.teamTools.map((tool) => `mcp_${SERVER_NAME}_${tool}`);
  const firm = [rule(teamTools, 'allow', HIGHEST), rule([...WITHHELD_TOOLS, ...dropped], 'deny', HIGHEST)];
  // This tier outranks every rule of the user's.
  const adminFlags = flags('admin-policy', firm, user.adminPolicyPaths);
  if (!kept) return adminFlags;

  // The CLI ignores that flag on a machine with policies of its own, so the rules also lead the user's tier.
  // At the foot of that tier, where the user's own denials still count, all other tools go.
  const asking = kept.filter((tool) => !keptTools({ access: 'read-only' }, TOOL_NAMES)?.includes(tool));
  const unasked = kept.filter((tool) => spec.access === 'full' || !asking.includes(tool));
  const rest = [rule(unasked, 'allow', 2), rule(asking, 'ask_user', 1), rule(['*'], 'deny', 0)];
  return [
    ...adminFlags,
    ...flags('policy', [...firm, ...rest], user.policyPaths),
    `--allowed-mcp-server-names=${SERVER_NAME}`,
    '--extensions=none',
  ];
}
