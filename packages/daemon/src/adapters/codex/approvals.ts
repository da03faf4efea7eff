import { quote } from 'shlex';
import type { Decision, Request, SessionEvent, SessionSpec } from '../contract.ts';
import { type Item, parseQuestion, type Question } from './messages.ts';
import type { Incoming, RequestId, Rpc } from './rpc.ts';
import { HOST_REQUEST, UNEXPLAINED } from './sandbox.ts';
import { scriptOf } from './shell-words.ts';
import { describeChange } from './steps.ts';

const ELICITATION = 'mcpServer/elicitation/request';

function replyTo(method: string, allow: boolean): object {
  const word = allow ? 'accept' : 'decline';
  return method === ELICITATION ? { action: word, content: allow ? {} : null } : { decision: word };
}

/** What Codex asks of its user, and waits on. */
export class Approvals {
  private readonly open = new Map<string, { id: RequestId; method: string }>();

  constructor(
    private readonly rpc: Rpc,
    private readonly spec: SessionSpec,
    private readonly runningItem: (id: string) => Item | undefined,
    private readonly emit: (event: SessionEvent) => void,
    private readonly answer: (approval: string, decision: Decision) => void,
  ) {}

  ask(id: RequestId, message: Incoming): void {
    const question = parseQuestion(message);
    const request = question && this.describe(question);
    if (request && this.spec.access === 'full') this.rpc.reply(id, replyTo(message.method, true));
    else if (question && request) {
      this.open.set(String(id), { id, method: message.method });
      const isUnexplained = request.kind === 'outside' && !('reason' in question.params && question.params.reason);
      if (isUnexplained && this.spec.sandbox) this.answer(String(id), { allow: false, reason: UNEXPLAINED });
      else this.emit({ type: 'approval', id: String(id), ...request });
    } else if (question) this.rpc.reply(id, replyTo(message.method, false));
    // Codex would wait for ever.
    else this.rpc.refuse(id, `A teamd worker has nobody to answer "${message.method}".`);
  }

  /** Returns the way to answer it, or nothing if Codex no longer waits. */
  take(approval: string): ((allow: boolean) => void) | undefined {
    const asked = this.open.get(approval);
    this.open.delete(approval);
    return asked && ((allow) => this.rpc.reply(asked.id, replyTo(asked.method, allow)));
  }

  resolved(id: RequestId): void {
    if (this.open.delete(String(id))) this.emit({ type: 'approval_withdrawn', id: String(id) });
  }

  /** Nothing for what cannot be shown in full, or is a question rather than a request for permission. */
  private describe({ method, params }: Question): Request | undefined {
    switch (method) {
      case 'item/commandExecution/requestApproval': {
        const { threadId: _, ...all } = params;
        const { kind, command, cwd = this.spec.cwd, networkApprovalContext, additionalPermissions } = all;
        if (kind !== 'command' || !command || networkApprovalContext || additionalPermissions) {
          return { tool: 'shell', kind: 'other', request: JSON.stringify(all) };
        }
        // The same words in another folder are another command.
        const move = cwd === this.spec.cwd ? '' : `cd ${quote(cwd)} && `;
        const host = this.spec.sandbox && HOST_REQUEST.exec(scriptOf(command))?.[1];
        if (host) return { tool: 'shell', kind: 'host', request: host };
        // A request does not say whether the command would stay in the sandbox.
        return { tool: 'shell', kind: 'outside', request: move + scriptOf(command) };
      }
      case 'item/fileChange/requestApproval': {
        const item = this.runningItem(params.itemId);
        if (item?.type !== 'fileChange') return undefined;
        return { tool: 'apply_patch', kind: 'edit', request: item.changes.map(describeChange).join('\n') };
      }
      case ELICITATION: {
        const { serverName, message, _meta: meta } = params;
        if (meta?.codex_approval_kind !== 'mcp_tool_call') return undefined;
        const tool = meta.tool_name ? `mcp__${serverName}__${meta.tool_name}` : message;
        return { tool, kind: 'other', request: JSON.stringify(meta.tool_params ?? {}) };
      }
    }
  }
}
