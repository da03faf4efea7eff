import { EventEmitter, once } from 'node:events';
import { messageOf } from '@teamd/shared/errors';
import pLimit from 'p-limit';
import type { Decision, Input, Session, SessionEvent, SessionSpec } from '../contract.ts';
import { Approvals } from './approvals.ts';
import { handshake } from './handshake.ts';
import { Inputs } from './inputs.ts';
import { parseNotification, turnStarted } from './messages.ts';
import { type Incoming, Refusal, type Rpc } from './rpc.ts';
import { Turns } from './turns.ts';

const asInput = (text: string) => ({ type: 'text', text });
/** For a request whose failure leaves nothing to do: its turn or its process has ended. */
const ignore = () => {};

export class CodexSession implements Session {
  private readonly inputs = new Inputs();
  private readonly turns: Turns;
  private readonly approvals: Approvals;
  private readonly turnChanges = new EventEmitter();
  private threadId = '';
  /** Codex works on requests side by side, so each send and interrupt waits for the one before. */
  private readonly oneAtATime = pLimit(1);

  constructor(
    private readonly rpc: Rpc,
    private readonly spec: SessionSpec,
    private readonly emit: (event: SessionEvent) => void,
  ) {
    this.turns = new Turns(this.inputs, () => this.threadId, emit);
    this.approvals = new Approvals(rpc, spec, (id) => this.turns.runningItem(id), emit, this.answer.bind(this));
    rpc.listener = (message) => this.handle(message);
  }

  async open(): Promise<void> {
    const { threadId, paysWith } = await handshake(this.rpc, this.spec);
    this.threadId = threadId;
    this.emit({ type: 'login', paysWith });
  }

  send(input: Input): void {
    this.enqueue(() => this.deliver([input]));
  }

  interrupt(): void {
    this.enqueue(async () => {
      const turnId = this.turns.current;
      if (!turnId) return;
      await this.request('turn/interrupt', { turnId });
      await this.until(() => this.turns.current !== turnId);
      // Codex leaves them running.
      const end = (processId: string) => this.request('thread/backgroundTerminals/terminate', { processId });
      await Promise.all(this.turns.commands(turnId).map(end));
    });
  }

  answer(approval: string, answer: Decision): void {
    const reply = this.approvals.take(approval);
    if (!reply || answer.allow) {
      reply?.(true);
      return;
    }
    // A refusal carries no words, so the reason goes ahead of it and is read with it.
    const input = [asInput(`[teamd] Your request was denied. ${answer.reason}`)];
    void this.request('turn/steer', { expectedTurnId: this.turns.current, input })
      .catch(ignore)
      .then(() => reply(false));
  }

  restoreTools(): void {
    this.rpc.request('config/mcpServer/reload', undefined).catch(ignore);
  }

  private request(method: string, params: object): Promise<unknown> {
    return this.rpc.request(method, { threadId: this.threadId, ...params });
  }

  private enqueue(step: () => Promise<void>): void {
    this.oneAtATime(step).catch(ignore);
  }

  private async until(holds: () => boolean): Promise<void> {
    while (!holds()) await once(this.turnChanges, 'change');
  }

  /** `turn/start` joins a running turn, and answers with the id of whichever turn took the input. */
  private async deliver(fresh: Input[]): Promise<void> {
    const batch = this.inputs.nextBatch(fresh);
    if (!batch) return;
    const params = { clientUserMessageId: batch.id, input: batch.inputs.map(({ text }) => asInput(text)) };
    try {
      batch.turn = turnStarted.parse(await this.request('turn/start', params)).turn.id;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // A turn that takes no input is waited out. Without one, the refusal is the job's outcome.
      batch.turn = this.turns.current ?? batch.id;
      if (!this.turns.current) this.turns.end({ id: batch.id, status: 'failed', error: { message: messageOf(error) } });
      return;
    }
    const { turn } = batch;
    // Until then Codex would refuse to interrupt it.
    await this.until(() => this.turns.current === turn || this.turns.hasEnded(turn));
    if (!this.turns.hasEnded(turn)) return;
    this.inputs.dropRestOf(turn);
    await this.deliver([]);
  }

  private handle(message: Incoming): void {
    if (this.turns.current) this.emit({ type: 'activity' });
    if (message.id !== undefined) this.approvals.ask(message.id, message);
    const notification = parseNotification(message);
    const thread = notification?.params.threadId;
    if (!notification || (thread && this.threadId && thread !== this.threadId)) return;
    if (notification.method === 'serverRequest/resolved') this.approvals.resolved(notification.params.requestId);
    this.turns.take(notification);
    this.turnChanges.emit('change');
    if (notification.method === 'turn/completed') this.enqueue(() => this.deliver([]));
  }
}
