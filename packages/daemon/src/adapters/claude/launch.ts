import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Environment, PLUGIN_ID, SERVER_NAME } from '@teamd/shared/names';
import type { Program, SessionSpec } from '../contract.ts';
import { sandboxRule } from '../sandbox-rule.ts';
import { carriedOver } from './carried-over.ts';
import { chosenSettings } from './chosen-settings.ts';
import { beganWith, newConversation } from './conversations.ts';
import { TELL_WHY_NOT_STARTED, withoutDeclinedKey } from './login.ts';
import { STREAM_JSON } from './messages.ts';
import { unapprovedServers } from './project-servers.ts';
import { answersIn } from './remembered.ts';
import { guardingConfig, permissionMode, restrictionsOf } from './rights.ts';
import { HOW_TO_LEAVE, sandboxSettings } from './sandbox.ts';
import { merged, type Settings } from './settings.ts';
import { LEAVING_TOOLS, refusingWorktrees } from './stay-in-folder.ts';

const HEADLESS = [...STREAM_JSON, '--permission-prompt-tool', 'stdio'];

/** These need a person at the keyboard, or reach the person, other agents and later turns behind the team's back. */
const WITHHELD_TOOLS = [
  'AskUserQuestion',
  'EnterPlanMode',
  'ExitPlanMode',
  'SendMessage',
  'ListAgents',
  'CronCreate',
  'CronDelete',
  'CronList',
  'ScheduleWakeup',
  'RemoteTrigger',
  'PushNotification',
  'SendUserFile',
];

/** teamd's own plugin is for leads. A server that `--mcp-config` names does not replace the plugin's. */
const WITHOUT_PLUGIN: Settings = { enabledPlugins: { [PLUGIN_ID]: false } };

/** Only the lead adds members, so Claude Code's own teams are switched off. */
function workerEnvironment({ CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: _, ...env }: Environment): Environment {
  return env;
}

/** Writes the files that the command line names. Anyone can read a command line, so it holds no text of the user's. */
export function prepareLaunch(
  spec: SessionSpec,
  more: Settings = {},
): { program: Program; env: Environment; conversation: string } {
  const file = (name: string, text: string) => {
    const path = join(spec.runFolder, name);
    writeFileSync(path, text, { mode: 0o600 });
    return path;
  };
  const carried = carriedOver(spec);
  const servers = { mcpServers: { ...carried.servers, [SERVER_NAME]: { type: 'stdio', ...spec.relay } } };
  const chosen = chosenSettings(spec.env);
  const restrictions = restrictionsOf(spec, chosen);
  const policy = spec.sandbox?.isShared ? undefined : spec.sandbox;
  const sandbox = policy && sandboxSettings(policy, spec);
  const instructions = policy ? `${spec.instructions}\n${sandboxRule(policy, HOW_TO_LEAVE)}` : spec.instructions;
  const conversation = spec.conversation ?? newConversation(instructions);
  const login = withoutDeclinedKey(spec, chosen, !restrictions.args.includes('--setting-sources'));
  const layers = [carried.settings, login, refusingWorktrees(), guardingConfig(spec), sandbox?.settings ?? {}];
  const settings = {
    ...[...layers, more, WITHOUT_PLUGIN].reduce(merged, chosen),
    ...restrictions.settings,
    // The user's other conversations could otherwise prompt it.
    crossSessionInbound: 'refuse',
    disabledMcpjsonServers: [...answersIn(chosen).disabledMcpjsonServers, ...unapprovedServers(spec)],
  };
  const options = {
    [spec.conversation ? '--resume' : '--session-id']: conversation,
    '--permission-mode': permissionMode(spec),
    '--append-system-prompt-file': file('instructions.md', instructions),
    // A resumed conversation keeps its first system prompt, and so its cache, unless the instructions have changed.
    '--system-prompt-snapshot': beganWith(conversation, instructions) ? undefined : 'off',
    // Replaces a server of the same name in the user's or the project's settings.
    '--mcp-config': file('mcp.json', JSON.stringify(servers)),
    '--settings': file('settings.json', JSON.stringify(settings)),
    '--allowedTools': `mcp__${SERVER_NAME}`,
    '--disallowedTools': [...WITHHELD_TOOLS, ...LEAVING_TOOLS].join(','),
    '--model': spec.model,
    '--effort': spec.effort,
  };
  const flags = Object.entries(options).flatMap(([flag, value]) => (value ? [flag, value] : []));
  const args = [
    ...spec.program.args,
    ...(spec.isInTerminal ? [] : HEADLESS),
    ...flags,
    ...carried.args,
    ...restrictions.args,
  ];
  return {
    program: { ...spec.program, args },
    conversation,
    env: { ...workerEnvironment(spec.env), ...TELL_WHY_NOT_STARTED, ...restrictions.env, ...sandbox?.env },
  };
}
