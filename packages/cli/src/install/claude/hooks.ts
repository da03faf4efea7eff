import type { ClaudeHookInput } from '@teamd/shared/clients/claude-code';
import { bundlePath, nodePath } from '@teamd/shared/installation';
import { SERVER_NAME } from '@teamd/shared/names';
import isOlder from 'semver/functions/lt.js';
import { callsRelay, type Fields, type Hook, hooksEntry, relayCall } from '../hooks-entry.ts';
import { homeArguments } from '../relay.ts';
import { programsOf } from '../server-entry.ts';
import { installCheckHooks, isInstallCheck } from './install-check-hook.ts';

export const toolName = (tool: string) => `mcp__${SERVER_NAME}__${tool}`;

const WAKE_MESSAGE = 'Team mail from teamd:';
// An older Claude Code opens a warning about the unknown event at every start.
const FIRST_WITH_INTERRUPT = '2.1.337';
const WEEK_S = 7 * 24 * 60 * 60;
const PASSED_FIELDS: (keyof ClaudeHookInput)[] = [
  'hook_event_name',
  'session_id',
  'prompt_id',
  'agent_id',
  'transcript_path',
  'permission_mode',
];

function wantedHooks(version: string | undefined): Hook[] {
  const hasInterrupt = !version || !isOlder(version, FIRST_WITH_INTERRUPT, { loose: true });
  const run = (...words: string[]) => ({
    type: 'command',
    command: nodePath(),
    args: [bundlePath('hook'), ...words, ...homeArguments()],
  });
  const waiter = {
    ...run(),
    asyncRewake: true,
    timeout: WEEK_S,
    rewakeMessage: WAKE_MESSAGE,
    rewakeSummary: 'Team mail arrived',
  };
  const signal = relayCall(PASSED_FIELDS);
  return [
    { event: 'SessionStart', handler: { ...run('brief'), timeout: 10 } },
    { event: 'SessionStart', handler: waiter },
    ...installCheckHooks(),
    // Says who wrote, under the fixed line of a wake.
    { event: 'UserPromptSubmit', handler: relayCall(['hook_event_name', 'session_id', 'prompt']) },
    // Esc ends a turn without a Stop, so a waiter must be there from the turn's start, or from the team's.
    { event: 'UserPromptSubmit', handler: waiter },
    { event: 'PostToolUse', matcher: ['team_create', 'team_join'].map(toolName).join('|'), handler: waiter },
    { event: 'Stop', handler: waiter },
    { event: 'StopFailure', handler: waiter },
    { event: 'PostToolBatch', handler: signal },
    ...(hasInterrupt ? [{ event: 'Interrupt', handler: signal }] : []),
    // Only a hook can tell that a subagent is the caller.
    { event: 'PreToolUse', matcher: toolName('inbox_read'), handler: signal },
    // The relay shows the person the request in place of Claude Code's own prompt.
    { event: 'PreToolUse', matcher: toolName('approval_answer'), handler: relayCall([...PASSED_FIELDS, 'tool_name']) },
  ];
}

/** Also knows the hooks of a copy of teamd that has since moved. Another program may have a hook.cjs too. */
function isOurs(handler: Fields): boolean {
  const { args, rewakeMessage } = handler;
  if (callsRelay(handler) || isInstallCheck(handler)) return true;
  if (!Array.isArray(args) || !/[\\/]dist[\\/]hook\.cjs$/.test(String(args[0]))) return false;
  return args[0] === bundlePath('hook') || args[1] === 'brief' || rewakeMessage === WAKE_MESSAGE;
}

function jobOf(handler: Fields): string {
  if (callsRelay(handler)) return 'relay call';
  if (isInstallCheck(handler)) return 'install check';
  return handler.asyncRewake ? 'waiter' : 'briefing';
}

export const claudeHooks = (version: string | undefined) =>
  hooksEntry(wantedHooks(version), { isOurs, jobOf, programsOf });
