// The hooks of a Claude Code lead. `teamd install` and the plugin differ only in how they reach teamd.
import type { ClaudeHookInput } from '@teamd/shared/clients/claude-code';
import { SERVER_NAME, serverRule } from '@teamd/shared/names';
import { type Fields, type Hook, relayCall } from '../hooks-entry.ts';

export const WAKE_MESSAGE = 'Team mail from teamd:';
const WEEK_S = 7 * 24 * 60 * 60;
const PASSED_FIELDS: (keyof ClaudeHookInput)[] = [
  'hook_event_name',
  'session_id',
  'prompt_id',
  'agent_id',
  'transcript_path',
  'permission_mode',
];

export const toolName = (tool: string, server = SERVER_NAME) => `${serverRule(server)}__${tool}`;

/** `run` returns a handler that starts the hook program with these words. */
export function leadHooks(server: string, run: (...words: string[]) => Fields): Hook[] {
  const waiter = {
    ...run(),
    asyncRewake: true,
    timeout: WEEK_S,
    rewakeMessage: WAKE_MESSAGE,
    rewakeSummary: 'Team mail arrived',
  };
  const call = (fields: string[]) => ({ ...relayCall(fields), server });
  const matching = (...tools: string[]) => tools.map((tool) => toolName(tool, server)).join('|');
  const signal = call(PASSED_FIELDS);
  return [
    { event: 'SessionStart', handler: { ...run('brief'), timeout: 10 } },
    { event: 'SessionStart', handler: waiter },
    // Says who wrote, under the fixed line of a wake.
    { event: 'UserPromptSubmit', handler: call(['hook_event_name', 'session_id', 'prompt']) },
    // Esc ends a turn without a Stop, so a waiter must be there from the turn's start, or from the team's.
    { event: 'UserPromptSubmit', handler: waiter },
    { event: 'PostToolUse', matcher: matching('team_create', 'team_join'), handler: waiter },
    { event: 'Stop', handler: waiter },
    { event: 'StopFailure', handler: waiter },
    { event: 'PostToolBatch', handler: signal },
    { event: 'Interrupt', handler: signal },
    // Only a hook can tell that a subagent is the caller.
    { event: 'PreToolUse', matcher: matching('inbox_read'), handler: signal },
    // The relay shows the person the request in place of Claude Code's own prompt.
    { event: 'PreToolUse', matcher: matching('approval_answer'), handler: call([...PASSED_FIELDS, 'tool_name']) },
  ];
}
