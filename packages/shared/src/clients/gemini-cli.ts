// How Gemini CLI, as a lead, talks to hooks. The lead is its process, which starts both the relay and the hooks.
import { SERVER_NAME } from '../names.ts';
import type { LeadSignal } from '../wire/protocol.ts';

export const GEMINI_CLI = 'gemini-cli';
export const GEMINI_MCP_NAME = 'gemini-cli-mcp-client';
/** Hooks also fire inside the subagent that this tool runs, and nothing in their input says so. */
export const GEMINI_SUBAGENT_TOOL = 'invoke_agent';
export const GEMINI_APPROVAL_TOOL = `mcp_${SERVER_NAME}_approval_answer`;

const NO_ANSWER = '[no response text]';

export interface GeminiHookInput {
  hook_event_name?: string;
  session_id?: string;
  transcript_path?: string;
  cwd?: string;
  tool_name?: string;
  tool_input?: { id?: unknown; request?: unknown };
  prompt_response?: string;
}

const MOMENTS: Record<string, LeadSignal['moment']> = {
  SessionStart: 'opened',
  BeforeAgent: 'prompted',
  AfterTool: 'stepped',
  AfterAgent: 'finished',
};

export const GEMINI_EVENTS = Object.keys(MOMENTS);

export function geminiSignal(input: GeminiHookInput, at: number): LeadSignal {
  const event = input.hook_event_name ?? '';
  const subagent = event === 'BeforeTool' ? 'began' : 'ended';
  return {
    moment: input.prompt_response === NO_ANSWER ? 'failed' : (MOMENTS[event] ?? 'other'),
    at,
    conversation: input.session_id || undefined,
    transcript: input.transcript_path || undefined,
    subagent: input.tool_name === GEMINI_SUBAGENT_TOOL ? subagent : undefined,
  };
}
