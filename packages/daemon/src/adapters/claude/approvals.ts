import type { Request } from '../contract.ts';
import { signed } from '../diffs.ts';

function diffOf(tool: string, { content, old_string, new_string, replace_all }: Record<string, unknown>) {
  if (tool === 'Write' && typeof content === 'string') return `(the whole file)\n${signed('+', content)}`;
  if (tool !== 'Edit' || typeof old_string !== 'string' || typeof new_string !== 'string') return undefined;
  return `(${replace_all ? 'every' : 'one'} match)\n${signed('-', old_string)}\n${signed('+', new_string)}`;
}

/** What exactly a tool would do if it were allowed. */
export function requestOf(tool: string, input: Record<string, unknown>, leavesSandbox = false): Omit<Request, 'tool'> {
  const { command, file_path, host, allowed_domains } = input;
  if (tool === 'SandboxNetworkAccess' && typeof host === 'string') return { kind: 'host', request: host };
  const namesHosts = Array.isArray(allowed_domains) && allowed_domains.length > 0;
  if ((leavesSandbox || ['Bash', 'PowerShell'].includes(tool)) && typeof command === 'string' && !namesHosts)
    return { kind: leavesSandbox ? 'outside' : 'command', request: command };
  const diff = diffOf(tool, input);
  return diff ? { kind: 'edit', request: `${file_path} ${diff}` } : { kind: 'other', request: JSON.stringify(input) };
}
