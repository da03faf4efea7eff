// Turns the items of a turn into session events.

import { SERVER_NAME } from '@teamd/shared/names';
import type { SessionEvent } from '../contract.ts';
import { signed } from '../diffs.ts';
import type { Change, Item } from './messages.ts';
import { scriptOf } from './shell-words.ts';

/** For a file that is added or deleted, Codex gives the plain content. */
export function describeChange({ path, kind, diff }: Change): string {
  const sign = { add: '+', delete: '-' }[kind.type];
  const lines = sign ? signed(sign, diff) : diff.trimEnd();
  const note = kind.type === 'delete' ? ' (deleted)' : kind.move_path ? ` (moved to ${kind.move_path})` : '';
  return `${path}${note}\n${lines}`;
}

function callOf(item: Item): { name: string; input: string; output?: string } | undefined {
  switch (item.type) {
    case 'commandExecution':
      return { name: 'shell', input: scriptOf(item.command), output: item.aggregatedOutput };
    case 'fileChange':
      return { name: 'apply_patch', input: item.changes.map(({ path }) => path).join(', ') };
    case 'mcpToolCall': {
      const output = item.error?.message ?? item.result?.content.map(({ text }) => text).join('\n');
      return { name: `mcp__${item.server}__${item.tool}`, input: JSON.stringify(item.arguments ?? {}), output };
    }
    case 'webSearch':
      return { name: 'web_search', input: item.query };
    case 'imageView':
      return { name: 'view_image', input: item.path };
    default:
      return undefined;
  }
}

export function stepAtStart(item: Item): SessionEvent | undefined {
  const call = callOf(item);
  if (!call) return undefined;
  const purpose = call.name === `mcp__${SERVER_NAME}__send_message` ? 'message' : 'work';
  return { type: 'tool_call', id: item.id, name: call.name, input: call.input, purpose };
}

export function editAtEnd(item: Item): SessionEvent | undefined {
  if (item.type !== 'fileChange' || item.status !== 'completed') return undefined;
  return { type: 'edited', paths: item.changes.flatMap(({ path, kind }) => [path, kind.move_path ?? []].flat()) };
}

export function stepAtEnd(item: Item, diff?: string): SessionEvent | undefined {
  if (item.type === 'agentMessage') return item.text ? { type: 'text', text: item.text } : undefined;
  const call = callOf(item);
  const { id, status = 'completed' } = item;
  return call && { type: 'tool_result', id, text: call.output || status, isError: status !== 'completed', diff };
}
