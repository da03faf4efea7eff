// The shape in which sub-agents-mcp gives its result, which its users' prompts and scripts rely on.
import type { CallToolResult } from '@modelcontextprotocol/server';
import type { Reply } from './reply.ts';

export const RUN_AGENT = 'run_agent';

export function agentResult({ text, isError }: Reply): CallToolResult {
  const value = isError ? { status: 'error', error: text } : (JSON.parse(text) as Record<string, unknown>);
  return {
    content: [{ type: 'text', text: JSON.stringify(value) }],
    structuredContent: value,
    isError: value.status !== 'success',
    ...('session_id' in value && { _meta: { session_id: value.session_id } }),
  };
}
