// Turns the CLI's account of what a worker said and did into session events.
import { SERVER_NAME } from '@teamd/shared/names';
import type { SessionEvent } from '../contract.ts';
import { diffOfCall, diffOfResult } from './diffs.ts';
import type { ChatMessage } from './messages.ts';

const TODO_TOOLS = ['TodoWrite', 'TaskCreate', 'TaskUpdate', 'TaskList', 'TaskGet'];

function purposeOf(tool: string) {
  if (tool === `mcp__${SERVER_NAME}__send_message`) return 'message';
  return TODO_TOOLS.includes(tool) ? 'todo' : 'work';
}

/** The command, file or address that a tool call is about, else all of its input. */
function subjectOf(input: Record<string, unknown>, tool: string): string {
  const subject = input.command ?? input.file_path ?? input.notebook_path ?? input.url;
  return typeof subject === 'string' && !tool.startsWith('mcp__') ? subject : JSON.stringify(input);
}

export function stepsOf({ type, message, tool_use_result }: ChatMessage): SessionEvent[] {
  return message.content.flatMap((block): SessionEvent[] => {
    switch (block?.type) {
      case 'text':
        return type === 'assistant' ? [{ type: 'text', text: block.text }] : [];
      case 'tool_use': {
        const { id, name, input } = block;
        return [
          {
            type: 'tool_call',
            id,
            name,
            input: subjectOf(input, name),
            purpose: purposeOf(name),
            diff: diffOfCall(name, input),
          },
        ];
      }
      case 'tool_result':
        return [
          {
            type: 'tool_result',
            id: block.tool_use_id,
            text: block.content,
            isError: block.is_error,
            diff: diffOfResult(tool_use_result),
          },
        ];
      default:
        return [];
    }
  });
}
