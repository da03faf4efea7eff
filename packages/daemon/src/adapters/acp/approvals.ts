import { randomUUID } from 'node:crypto';
import type { PermissionOption, RequestPermissionOutcome, RequestPermissionRequest } from '@agentclientprotocol/sdk';
import { mayRead, mayWrite } from '../../sandbox/policy.ts';
import type { Decision, Request } from '../contract.ts';
import * as calls from './calls.ts';
import { isOwnFile } from './own-files.ts';
import type { SessionContext } from './prompt.ts';

const CANCELLED: RequestPermissionOutcome = { outcome: 'cancelled' };

/** Never an "always" option, which the agent may write into the user's settings. */
function choose(options: PermissionOption[], kind: 'allow_once' | 'reject_once'): RequestPermissionOutcome {
  const option = options.find((candidate) => candidate.kind === kind);
  return option ? { outcome: 'selected', optionId: option.optionId } : CANCELLED;
}

export const allows = ({ options }: RequestPermissionRequest, chosen: string): boolean =>
  options.some(({ optionId, kind }) => optionId === chosen && kind === 'allow_once');

function describe(call: calls.Call, { shell }: SessionContext): Request {
  const tool = calls.nameOf(call);
  if (call.kind === 'execute')
    return { tool, kind: 'command', request: calls.commandOf(call), ...shell?.describe(calls.commandOf(call)) };
  const lines = (...parts: (string | null | undefined)[]) => parts.filter(Boolean).join('\n');
  if (calls.changesFiles(call)) {
    const change = calls.diffOf(call) || lines(call.title, calls.inputOf(call));
    return { tool, kind: 'edit', request: lines(...calls.pathsOf(call), change) };
  }
  return { tool, kind: 'other', request: lines(call.title, calls.inputOf(call) || calls.textOf(call)) };
}

/** The requests of one prompt. What the worker's access covers is allowed at once, and the rest is passed on. */
export class Approvals {
  private readonly open = new Map<string, { request: string; settle(decision?: Decision): void }>();
  /** An agent may ask twice about one command: for the folders that it names, and for itself. */
  private readonly allowed = new Set<string>();
  private isClosed = false;

  constructor(private readonly context: SessionContext) {}

  /** `known` is what the agent has told of the call so far. */
  async decide(
    { toolCall, options }: RequestPermissionRequest,
    known: calls.Call | undefined,
    withdrawn: AbortSignal,
  ): Promise<RequestPermissionOutcome> {
    if (this.isClosed) return CANCELLED;
    // A request to read says less than the call did.
    const told = known && calls.readsFiles(toolCall) ? calls.merged(toolCall, known) : calls.merged(known, toolCall);
    const call = known?.kind === 'execute' ? { ...told, kind: known.kind } : told;
    const { profile, shell, emit } = this.context;
    if (
      this.isCovered(call) ||
      this.isConfined(call, toolCall) ||
      (known && profile.isPreliminary?.(toolCall, known))
    ) {
      return choose(options, 'allow_once');
    }
    const asked = describe(call, this.context);
    const key = `${call.toolCallId} ${asked.request}`;
    if (this.allowed.delete(key)) return choose(options, 'allow_once');

    const id = randomUUID();
    const decision = await new Promise<Decision | undefined>((settle) => {
      this.open.set(id, { request: asked.request, settle });
      withdrawn.addEventListener('abort', () => this.withdraw(id));
      emit({ type: 'approval', id, ...asked });
    });
    if (!decision) return CANCELLED;
    if (decision.allow && call.kind === 'execute') shell?.allow(calls.commandOf(call), decision);
    if (decision.allow && calls.mayBeOfServer(toolCall) && call.kind === 'execute') this.allowed.add(key);
    return choose(options, decision.allow ? 'allow_once' : 'reject_once');
  }

  /** Returns the request, if it was still open. */
  settle(id: string, decision: Decision | undefined): string | undefined {
    const approval = this.open.get(id);
    this.open.delete(id);
    approval?.settle(decision);
    return approval?.request;
  }

  /** A cancelled prompt does not end while a request is open. */
  close(): void {
    this.isClosed = true;
    for (const id of this.open.keys()) this.withdraw(id);
  }

  private withdraw(id: string): void {
    if (this.settle(id, undefined) !== undefined) this.context.emit({ type: 'approval_withdrawn', id });
  }

  /** Whether it stays in the sandbox, and no rule of the user's asks about it. `asked` is the request itself. */
  private isConfined(call: calls.Call, asked: calls.Call): boolean {
    const { spec, launch, shell } = this.context;
    const policy = spec.sandbox;
    if (!policy || policy.isShared) return false;
    if (call.kind === 'execute') {
      const command = calls.commandOf(call);
      if (launch.mayHaveRule) return shell?.describe(command).kind === 'command' && !launch.mayHaveRule(command);
      // This request is about the folders that a command names. A rule about the command brings another.
      return calls.mayBeOfServer(asked);
    }
    if (!launch.readOf || !calls.readsFiles(call)) return false;
    const { path, isUsers } = launch.readOf(call);
    return !isUsers && mayRead(policy, spec.cwd, path);
  }

  private isCovered(call: calls.Call): boolean {
    const { access, cwd, teamTools, sandbox } = this.context.spec;
    if (access === 'full' || teamTools.includes(this.context.profile.teamToolAskedFor?.(call) ?? '')) return true;
    const paths = calls.pathsOf(call);
    const isFileWork = calls.changesFiles(call) && paths.length > 0;
    const isOwn = (path: string) =>
      sandbox && !sandbox.isShared ? mayWrite(sandbox, cwd, path) : isOwnFile(cwd, path);
    return access === 'edit' && isFileWork && paths.every(isOwn);
  }
}
