import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { CLAUDE_CODE } from '@teamd/shared/clients/claude-code';
import { version } from '@teamd/shared/installation';
import { JSONRPCClient, type JSONRPCResponse } from 'json-rpc-2.0';
import { onJsonLines, writeJsonLine } from './json-lines.ts';

const ENDED = 'The relay ended early.';

interface ToolResult {
  content: { text: string }[];
  isError?: boolean;
}

export type CallTool = (name: string, args: object) => Promise<string>;

/** As much of an MCP client as a scripted agent needs. The SDK's would slow the start of every command. */
export async function connectToRelay(relay: ChildProcessWithoutNullStreams): Promise<CallTool> {
  const rpc = new JSONRPCClient((message) => {
    if (!relay.stdin.writable) throw new Error(ENDED);
    writeJsonLine(relay.stdin, message);
  });
  relay.on('close', () => rpc.rejectAllPendingRequests(ENDED));
  relay.stdin.on('error', () => {});
  onJsonLines<JSONRPCResponse>(relay.stdout, (response) => rpc.receive(response));

  const clientInfo = { name: CLAUDE_CODE, version: version() };
  await rpc.request('initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo });
  rpc.notify('notifications/initialized', undefined);
  return async (name, args) => {
    const { content, isError }: ToolResult = await rpc.request('tools/call', { name, arguments: args });
    const text = content[0]?.text ?? '';
    if (isError) throw new Error(text);
    return text;
  };
}
