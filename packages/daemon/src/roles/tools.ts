// A role names its tools as Claude Code does.
import { HARMLESS_TOOLS } from '../adapters/role-tools.ts';
import { probablyMeant } from '../config/spelling.ts';

/** What `disallowedTools` takes away from, where a file has no `tools`. */
const USUAL_TOOLS = ['Read', 'Grep', 'Glob', 'Edit', 'Write', 'NotebookEdit', 'Bash', 'WebFetch', 'WebSearch', 'Skill'];

/** Those of earlier versions too, since agent files still name them. */
const OTHER_TOOLS = `Agent Artifact AskUserQuestion BashOutput CronCreate CronDelete CronList EnterPlanMode EnterWorktree
  ExitPlanMode ExitWorktree KillBash KillShell ListAgents ListMcpResourcesTool LSP Monitor MultiEdit PowerShell
  PushNotification ReadMcpResourceTool RemoteTrigger ReportFindings ScheduleWakeup SendMessage SlashCommand Task
  TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate TeamCreate TeamDelete TodoRead ToolSearch Workflow`;

const KNOWN_TOOLS = [...new Set([...USUAL_TOOLS, ...HARMLESS_TOOLS, ...OTHER_TOOLS.split(/\s+/)])];

export const ALL_TOOLS = '*';

/** Splits a list into the tools that exist, in their right case, and the rest. */
export function sortOutTools(written: string[]): { known: string[]; unknown: string[] } {
  const [known, unknown]: [string[], string[]] = [[], []];
  for (const entry of written) {
    const [name = ''] = entry.split('(', 1);
    const tool = KNOWN_TOOLS.find((one) => one.toLowerCase() === name.toLowerCase());
    if (tool) known.push(tool + entry.slice(name.length));
    else if (entry === ALL_TOOLS || /^mcp__./i.test(entry)) known.push(entry.replace(/^mcp/i, 'mcp'));
    else unknown.push(entry);
  }
  return { known, unknown };
}

export function withProbableTool(unknown: string): string {
  const meant = probablyMeant(unknown, KNOWN_TOOLS);
  return meant ? `${unknown} (did you mean ${meant}?)` : unknown;
}

/** Such a role is read-only on every vendor, also on one that cannot narrow its list of tools. */
export const onlyReads = (tools: string[] | undefined) =>
  tools?.every((tool) => HARMLESS_TOOLS.includes(tool.replace(/\(.*/s, ''))) ?? false;

const bareName = (tool: string) => tool.replace(/\(.*|(__)?\*$/s, '').toLowerCase();

/** A rule for part of a tool, such as `Bash(rm *)`, takes the whole tool away: a list cannot say less. */
export function withoutTools(tools: string[] | undefined, disallowed: string[] | undefined): string[] | undefined {
  if (!disallowed?.length) return tools;
  const overlaps = (a: string, b: string) => a === b || b === '' || a.startsWith(`${b}__`) || b.startsWith(`${a}__`);
  const isAllowed = (tool: string) => !disallowed.some((no) => overlaps(bareName(tool), bareName(no)));
  // Any one tool that edits lets a worker write the project, and whoever takes these two away does not want that.
  const mayEdit = isAllowed('Edit') || isAllowed('Write');
  return (tools ?? USUAL_TOOLS.filter((tool) => mayEdit || tool !== 'NotebookEdit')).filter(isAllowed);
}
