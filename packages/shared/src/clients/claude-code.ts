// How Claude Code, as a lead, identifies itself to the relay and talks to hooks.
import { isAncestor } from '../process-identity.ts';
import { handoversIn, type LeadIdentity, type LeadSignal } from '../wire/protocol.ts';
import { leadIdentity } from './identity.ts';
import { NOT_FOR_SUBAGENTS } from './wording.ts';

/** Also the name that it gives in the MCP handshake. */
export const CLAUDE_CODE = 'claude-code';

/** What a command hook gets on stdin. An `mcp_tool` hook is installed to pass the same fields. */
export interface ClaudeHookInput {
  hook_event_name?: string;
  session_id?: string;
  prompt_id?: string;
  agent_id?: string;
  tool_name?: string;
  transcript_path?: string;
  permission_mode?: string;
  cwd?: string;
  source?: string;
  prompt?: string;
  error?: string;
}

const MOMENTS: Record<string, LeadSignal['moment']> = {
  SessionStart: 'opened',
  UserPromptSubmit: 'prompted',
  PostToolBatch: 'stepped',
  Stop: 'finished',
  StopFailure: 'failed',
  Interrupt: 'interrupted',
};

export function claudeOfHook(input: ClaudeHookInput): LeadIdentity | undefined {
  return leadIdentity(CLAUDE_CODE, Number(process.env.CLAUDE_PID) || process.ppid, input.session_id);
}

/**
 * A relay's CLAUDE_PID may be that of an outer session, so it is not used. The CLI is the parent, unless a launcher
 * such as npx stands in between; the name of the messaging socket then tells which ancestor it is.
 */
export function claudeOfRelay(): LeadIdentity | undefined {
  const named = Number(/(\d+)\.sock$/.exec(process.env.CLAUDE_CODE_MESSAGING_SOCKET ?? '')?.[1]);
  const isNamedOurs = named !== Number(process.env.CLAUDE_PID) && isAncestor(named);
  return leadIdentity(CLAUDE_CODE, isNamedOurs ? named : process.ppid, process.env.CLAUDE_CODE_SESSION_ID);
}

export function claudeProjectFolder(): string | undefined {
  return process.env.CLAUDE_PROJECT_DIR;
}

export const isClaudeHeadless = () => process.env.CLAUDE_CODE_ENTRYPOINT?.startsWith('sdk-');

/** Hooks also fire inside subagents, with the lead's session id. */
export function isSubagent(input: ClaudeHookInput): boolean {
  return Boolean(input.agent_id);
}

export function claudeSignal(input: ClaudeHookInput, at: number): LeadSignal {
  // Compaction can happen in the middle of a turn.
  const moment = input.source === 'compact' ? 'other' : (MOMENTS[input.hook_event_name ?? ''] ?? 'other');
  return {
    moment,
    at,
    conversation: input.session_id || undefined,
    turn: input.prompt_id || undefined,
    transcript: input.transcript_path || undefined,
    receipts: input.prompt ? handoversIn(input.prompt) : undefined,
    error: input.error,
    headless: isClaudeHeadless(),
    permissionMode: input.permission_mode || undefined,
  };
}

/** The answer to a subagent that reaches for the lead's inbox or its approvals, which the relay cannot tell from the call itself. */
export function claudeSubagentAnswer(input: ClaudeHookInput): string | undefined {
  if (input.hook_event_name !== 'PreToolUse') return undefined;
  return JSON.stringify({
    hookSpecificOutput: {
      hookEventName: 'PreToolUse',
      permissionDecision: 'deny',
      permissionDecisionReason: NOT_FOR_SUBAGENTS,
    },
  });
}
