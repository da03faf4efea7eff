import { randomUUID } from 'node:crypto';
import { SERVER_NAME } from '@teamd/shared/names';
import { Alarm } from '../../support/alarm.ts';
import {
  type AgentProcess,
  type Decision,
  type Input,
  type Session,
  type SessionEvent,
  type SessionSpec,
  StartFailure,
} from '../contract.ts';
import { requestOf } from './approvals.ts';
import { ContextGauge } from './context.ts';
import { describeAccount } from './login.ts';
import { type Answer, type ControlRequest, type Message, parseMessage } from './messages.ts';
import { failureOf } from './outcome.ts';
import { allowsEveryRequest, permissionMode } from './rights.ts';
import { Confinement, confinedCommand } from './sandbox.ts';
import { Turns } from './turns.ts';
import { UsageMeter } from './usage.ts';

const START_TIMEOUT_S = 30;

export class ClaudeSession implements Session {
  private readonly turns: Turns;
  private readonly usage: UsageMeter;
  private readonly context: ContextGauge;
  /** The open request for the CLI's totals, and whether another may follow. */
  private totals: { request?: string; mayAsk: boolean } = { mayAsk: false };
  /** The tool input of each open approval, which an answer of "allow" must repeat. */
  private readonly approvals = new Map<string, Record<string, unknown>>();
  private readonly confinement: Confinement | undefined;
  private starting:
    | { request: string; isCheckingSandbox?: boolean; resolve(): void; reject(error: Error): void }
    | undefined;

  constructor(
    private readonly child: AgentProcess,
    private readonly spec: SessionSpec,
    conversation: string,
    private readonly emit: (event: SessionEvent) => void,
  ) {
    this.turns = new Turns(conversation, spec.clock, emit);
    this.usage = new UsageMeter(emit);
    this.context = new ContextGauge(emit);
    this.confinement = spec.sandbox && !spec.sandbox.isShared ? new Confinement(spec.sandbox, spec) : undefined;
    child.onMessage((value) => {
      const message = parseMessage(value);
      if (this.starting) return this.handleWhileStarting(message);
      if (this.turns.isRunning) emit({ type: 'activity' });
      if (message) this.handle(message);
    });
  }

  /** The CLI answers this without calling a model. */
  initialize(): Promise<void> {
    const timeout = new Alarm(this.spec.clock);
    return new Promise<void>((resolve, reject) => {
      this.starting = {
        request: this.control({ subtype: 'initialize', hooks: this.confinement?.hooks }),
        resolve,
        reject,
      };
      const giveUp = () => reject(new Error(`Claude Code did not answer within ${START_TIMEOUT_S} s`));
      timeout.set(START_TIMEOUT_S * 1000, giveUp);
      void this.child.exited.then((how) => reject(new Error(`Claude Code ended with ${how}`)));
    }).finally(() => timeout.clear());
  }

  send({ id, text }: Input): void {
    this.turns.inputSent(id);
    // Without `client_composed`, the CLI would run a /command in the text and paste in each @file.
    this.child.write({ type: 'user', uuid: id, client_composed: true, message: { role: 'user', content: text } });
  }

  interrupt(): void {
    if (!this.turns.isIdle) this.control({ subtype: 'interrupt' });
  }

  answer(approval: string, answer: Decision): void {
    const input = this.approvals.get(approval);
    if (!input) return;
    this.approvals.delete(approval);
    const policy = answer.allow && answer.confined && this.spec.sandbox;
    const updatedInput = policy
      ? { ...input, command: confinedCommand(policy, this.spec, String(input.command)) }
      : input;
    const response = answer.allow ? { behavior: 'allow', updatedInput } : { behavior: 'deny', message: answer.reason };
    this.reply(approval, response);
  }

  restoreTools(): void {
    this.control({ subtype: 'mcp_reconnect', serverName: SERVER_NAME });
  }

  private reply(id: string, response: object): void {
    this.child.write({ type: 'control_response', response: { subtype: 'success', request_id: id, response } });
  }

  private control(request: object): string {
    const id = randomUUID();
    this.child.write({ type: 'control_request', request_id: id, request });
    return id;
  }

  private handleWhileStarting(message: Message | undefined): void {
    const { starting } = this;
    if (message?.type === 'result') starting?.reject(new StartFailure(failureOf(message)));
    if (message?.type !== 'control_response' || message.response.request_id !== starting?.request) return;
    const { error, response } = message.response;
    const paysWith = describeAccount(response?.account);
    if (paysWith) this.emit({ type: 'login', paysWith });
    // With a subscription each such request would call the vendor's servers, for dollars that are not billed.
    if (!starting.isCheckingSandbox) this.totals.mayAsk = !response?.account?.subscriptionType;
    if (this.confinement && !error && !starting.isCheckingSandbox) {
      this.starting = { ...starting, request: this.control({ subtype: 'get_settings' }), isCheckingSandbox: true };
      return;
    }
    this.starting = undefined;
    const refusal = error ?? this.confinement?.confirm(response?.effective);
    if (refusal) starting.reject(new StartFailure({ cause: 'other', detail: refusal }));
    else starting.resolve();
    this.askForTotals();
  }

  /** Nothing else tells of dollars before a turn ends. */
  private askForTotals(): void {
    if (this.totals.mayAsk)
      this.totals = { request: this.control({ subtype: 'get_usage', skip_behaviors: true }), mayAsk: false };
  }

  private takeTotals({ session, rate_limits_available }: Answer = {}): void {
    if (session) this.usage.totalled(session.model_usage);
    this.context.sizesIn(session?.model_usage);
    this.totals = { mayAsk: session !== undefined && !rate_limits_available };
  }

  private handle(message: Message): void {
    switch (message.type) {
      case 'command_lifecycle':
        if (message.state === 'started') this.turns.inputTaken(message.command_uuid);
        break;
      case 'assistant':
      case 'user':
        this.turns.spoke(message);
        this.usage.spoke(message);
        this.context.spoke(message);
        this.askForTotals();
        break;
      case 'control_response':
        if (message.response.request_id === this.totals.request) this.takeTotals(message.response.response);
        break;
      case 'result':
        this.usage.turnEnded(message);
        this.context.sizesIn(message.model_usage_since_last_result);
        this.turns.end(message);
        break;
      case 'system':
        this.handleSystem(message);
        break;
      case 'control_request':
        this.handleRequest(message);
        break;
      case 'control_cancel_request':
        if (this.approvals.delete(message.request_id))
          this.emit({ type: 'approval_withdrawn', id: message.request_id });
        break;
      case 'rate_limit_event':
        this.turns.limitsChanged(message.rate_limit_info);
    }
  }

  private handleSystem(message: Extract<Message, { type: 'system' }>): void {
    switch (message.subtype) {
      case 'init':
        this.turns.begin();
        // Where auto mode or bypassing is not to be had, the CLI falls back to asking about every edit.
        if (message.permissionMode === 'default' && permissionMode(this.spec) !== 'default') {
          this.control({ subtype: 'set_permission_mode', mode: 'acceptEdits' });
        }
        // The daemon never hears of a relay that ended before it had connected.
        if (message.mcp_servers?.find(({ name }) => name === SERVER_NAME)?.status === 'failed') this.restoreTools();
        break;
      case 'api_retry':
        if (this.turns.requestRetried(message)) this.interrupt();
        break;
      case 'background_tasks_changed':
        // The CLI's own watchers never end, and would keep the worker awake.
        this.turns.backgroundChanged(message.tasks.filter(({ ambient }) => !ambient).length);
    }
  }

  private handleRequest({ request_id: id, request }: ControlRequest): void {
    const { confinement } = this;
    if (request.subtype === 'hook_callback' && confinement) {
      this.reply(id, confinement.answerHook(request.input));
      return;
    }
    if (request.subtype === 'can_use_tool') {
      const { tool_name: tool, input } = request;
      this.approvals.set(id, request.input);
      if (allowsEveryRequest(this.spec) || confinement?.covers(request)) this.answer(id, { allow: true });
      else this.emit({ type: 'approval', id, tool, ...requestOf(tool, input, confinement?.leaves(tool, input)) });
      return;
    }
    // The CLI would wait for ever, for instance on an MCP server's question to the user.
    const error = `A teamd worker has nobody to answer "${request.subtype}".`;
    this.child.write({ type: 'control_response', response: { subtype: 'error', request_id: id, error } });
  }
}
