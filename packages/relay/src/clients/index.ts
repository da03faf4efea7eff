import { CLAUDE_CODE } from '@teamd/shared/clients/claude-code';
import { CODEX_MCP_NAME } from '@teamd/shared/clients/codex';
import { GEMINI_MCP_NAME } from '@teamd/shared/clients/gemini-cli';
import { OPENCODE } from '@teamd/shared/clients/opencode';
import type { HomePaths } from '@teamd/shared/paths';
import { readProcess } from '@teamd/shared/process-identity';
import { claudeClient } from './claude-code.ts';
import type { RelayClient } from './client.ts';
import { CodexClient } from './codex/client.ts';
import { geminiClient } from './gemini-cli.ts';
import { openCodeClient } from './opencode.ts';

/** The client that gave this name in the MCP handshake. */
export function clientNamed(name: string | undefined, paths: HomePaths, hasDialogs: boolean): RelayClient {
  const relay = { pid: process.pid, startTime: readProcess(process.pid)?.startTime ?? '' };
  const known = new Map<string | undefined, () => RelayClient | undefined>([
    [CLAUDE_CODE, () => claudeClient(hasDialogs)],
    [CODEX_MCP_NAME, () => new CodexClient(relay, paths)],
    [GEMINI_MCP_NAME, geminiClient],
    [OPENCODE, openCodeClient],
  ]);
  // Nothing is known about other clients, so each relay is a lead of its own.
  return known.get(name)?.() ?? { lead: { client: 'mcp', ...relay } };
}
