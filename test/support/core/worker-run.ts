import { randomUUID } from 'node:crypto';
import type { ArgumentsOf, OperationName } from '@teamd/shared/operations/table';
import type { Decision, Input, SessionEvent, TurnResult } from '../../../packages/daemon/src/adapters/contract.ts';
import type { WorkerEvent, WorkerLaunch, WorkerOrder } from '../../../packages/daemon/src/hosts/contract.ts';
import { mailIn } from '../../fakes/mail.mjs';
import { Client, type Switchboard } from './client.ts';
import type { FakeProcesses } from './fake-processes.ts';

/** A message as a model is shown it, with each attribute of its frame. */
export type Mail = { id: string; from: string; text: string } & Record<string, string>;

type ToolCall = Omit<Extract<SessionEvent, { type: 'tool_call' }>, 'type' | 'id'>;

/**
 * One life of a worker's process, at the level of the session contract. By itself it does nothing: a script drives
 * it, or a test does, event by event. Each event reaches the core at once.
 */
export class WorkerRun {
  readonly name: string;
  readonly pid: number;
  readonly conversation: string;
  /** What was sent, and the model has not been given. */
  readonly inputs: Input[] = [];
  readonly answers = new Map<string, Decision>();
  isInTurn = false;
  /** It was told to end the turn that is running. */
  isInterrupted = false;
  onOrder: (order: WorkerOrder) => void = () => {};
  readonly #life = new AbortController();
  readonly #children: number[] = [];
  #relay: Client;
  #isResumable = false;

  constructor(
    readonly launch: WorkerLaunch,
    private readonly toCore: (event: WorkerEvent) => void,
    private readonly switchboard: Switchboard,
    private readonly processes: FakeProcesses,
  ) {
    this.name = /You are "([^"]+)"/.exec(launch.instructions)?.[1] ?? '';
    this.pid = processes.start().pid;
    this.conversation = launch.conversation ?? randomUUID();
    this.#relay = this.#newRelay();
  }

  /** Aborts when the process ends. */
  get ended(): AbortSignal {
    return this.#life.signal;
  }

  emit(event: WorkerEvent): void {
    if (!this.ended.aborted) this.toCore(event);
  }

  beginTurn(): void {
    this.isInTurn = true;
    this.emit({ type: 'turn_started' });
  }

  /** Gives inputs to the model, by default all that wait, in a new turn if none runs. Returns their mail. */
  receive(inputs = this.inputs.splice(0)): Mail[] {
    if (!this.isInTurn) this.beginTurn();
    for (const { id } of inputs) {
      if (!this.#isResumable) this.emit({ type: 'conversation', id: this.conversation });
      this.#isResumable = true;
      this.emit({ type: 'received', id });
    }
    return inputs.flatMap(({ text }) => mailIn(text));
  }

  /** Ends the turn, with this final text or this result. */
  endTurn(ending: string | TurnResult = ''): void {
    if (ending && typeof ending === 'string') this.emit({ type: 'text', text: ending });
    this.isInTurn = false;
    this.isInterrupted = false;
    this.emit({
      type: 'turn_ended',
      result: typeof ending === 'string' ? { outcome: 'completed', text: ending } : ending,
    });
  }

  /** Opens a tool call, and returns the way to end it. */
  beginTool(call: Partial<ToolCall> = {}): (text?: string, isError?: boolean) => void {
    const id = randomUUID();
    this.emit({ type: 'tool_call', id, name: 'Bash', input: 'work', purpose: 'work', ...call });
    return (text = 'ok', isError = false) => this.emit({ type: 'tool_result', id, text, isError });
  }

  beginTeamTool(tool: string, args: unknown) {
    const purpose = tool === 'send_message' ? 'message' : 'work';
    return this.beginTool({ name: `mcp__teamd__${tool}`, input: JSON.stringify(args), purpose });
  }

  /** Calls a team tool, between the events that tell of it. */
  async call<Name extends OperationName>(tool: Name, args?: ArgumentsOf<Name>) {
    const endTool = this.beginTeamTool(tool, args ?? {});
    try {
      const result = await this.relay.call(tool, args);
      endTool(JSON.stringify(result));
      return result;
    } catch (error) {
      endTool(String(error), true);
      throw error;
    }
  }

  /** Asks for leave to run a command. Returns the id under which `answers` will have the decision. */
  askApproval(request: string): string {
    const id = randomUUID();
    this.emit({ type: 'approval', id, tool: 'Bash', kind: 'command', request });
    return id;
  }

  /** Its connection to the daemon, with no events around the calls. */
  get relay(): Client {
    return this.#relay;
  }

  /** Starts a process that ends with the run. */
  startChild(): number {
    const { pid } = this.processes.start(this.pid);
    this.#children.push(pid);
    return pid;
  }

  /** The process ends by itself. What it started runs on until the run is ended. */
  exit(how = 'signal SIGKILL', stderr = ''): void {
    if (this.ended.aborted) return;
    this.#die();
    this.toCore({ type: 'exited', how, stderr });
  }

  obey(order: WorkerOrder): void {
    if (this.ended.aborted) return;
    if (order.type === 'preempt') {
      this.obey({ type: 'interrupt' });
      this.obey({ type: 'send', input: order.input });
      return;
    }
    if (order.type === 'send') this.inputs.push(order.input);
    else if (order.type === 'interrupt') this.isInterrupted = this.isInTurn;
    else if (order.type === 'answer') this.answers.set(order.approval, order.decision);
    else {
      void this.#relay.close();
      this.#relay = this.#newRelay();
      this.connect();
    }
    this.onOrder(order);
  }

  /** A refusal means that the run is being ended. */
  connect(): void {
    this.#relay.open().catch(() => {});
  }

  /** Ends the process and all that it started. */
  end(): void {
    this.#die();
    for (const pid of this.#children) this.processes.end(pid);
  }

  #die(): void {
    this.processes.end(this.pid);
    this.#life.abort();
    void this.#relay.close();
  }

  #newRelay(): Client {
    const { token, cwd } = this.launch;
    return new Client(this.switchboard, { speaker: { role: 'worker', token }, pid: this.pid, cwd, env: {} });
  }
}
