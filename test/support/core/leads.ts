import { randomUUID } from 'node:crypto';
import type { ArgumentsOf, OperationName, OutputOf } from '@teamd/shared/operations/table';
import { handoversIn, type LeadIdentity, type LeadSignal } from '@teamd/shared/wire/protocol';
import { mailIn } from '../../fakes/mail.mjs';
import { type CallOptions, Client } from './client.ts';
import type { Mail } from './worker-run.ts';
import type { CoreWorld } from './world.ts';

export interface LeadOptions {
  cwd?: string;
  env?: Record<string, string>;
}

/** A lead that is a plain MCP client, with no hooks. Each of its methods resolves once the world has settled. */
export class Lead {
  readonly identity: LeadIdentity;
  readonly relay: Client;

  constructor(
    readonly world: CoreWorld,
    private readonly options: LeadOptions,
    client = 'mcp',
    conversation?: string,
  ) {
    this.identity = { client, conversation, ...world.processes.start() };
    this.relay = this.newClient();
  }

  get pid(): number {
    return this.identity.pid;
  }

  call<Name extends OperationName>(
    tool: Name,
    args?: ArgumentsOf<Name>,
    options?: CallOptions,
  ): Promise<OutputOf<Name>> {
    return this.relay.call(tool, args, options).finally(this.world.settle);
  }

  /** Its process ends. */
  async close(): Promise<void> {
    this.world.processes.end(this.pid);
    await this.relay.close();
    await this.world.settle();
  }

  protected newClient(): Client {
    const { world, options } = this;
    const speaker = { role: 'lead', lead: { ...this.identity } } as const;
    const cwd = options.cwd ?? world.project;
    return new Client(world, { speaker, pid: this.pid, cwd, env: { ...world.env, ...options.env } });
  }
}

/** A lead with Claude Code's hooks. A turn begins with a prompt, a call or a wake, and lasts until the test ends it. */
export class HookLead extends Lead {
  /** What its model was shown. */
  readonly pushes: { via: 'wake' | 'step' | 'absorbed' | 'briefing'; text: string; mail: Mail[] }[] = [];
  readonly waiters = new Set<Client>();
  /** Wakes that came during a turn. */
  readonly #queuedWakes: string[] = [];
  #turn: string | undefined;
  #signals = 0;

  /** `resume`: a conversation id. */
  constructor(world: CoreWorld, { resume, ...options }: LeadOptions & { resume?: string }) {
    super(world, options, 'claude-code', resume ?? randomUUID());
  }

  get conversation(): string | undefined {
    return this.identity.conversation;
  }

  get mail(): Mail[] {
    return this.pushes.flatMap((push) => push.mail);
  }

  get wakes() {
    return this.pushes.filter((push) => push.via === 'wake');
  }

  /** Resolves with the first pushed message whose text holds `words`. */
  untilMail(words = ''): Promise<Mail> {
    return this.world.until(`mail with "${words}"`, () => this.mail.find(({ text }) => text.includes(words)));
  }

  /** `start`, `clear` and `compact` resolve with the briefing, if there is one. */
  readonly start = () => this.#startSession('opened');
  readonly compact = () => this.#startSession('other');

  clear(): Promise<string | undefined> {
    this.identity.conversation = randomUUID();
    this.#turn = undefined;
    return this.start();
  }

  prompt(text = 'Go on.'): Promise<void> {
    this.#beginTurn(text);
    return this.world.settle();
  }

  /** Calls a team tool, and then the hooks that follow a tool call. */
  override async call<Name extends OperationName>(tool: Name, args?: ArgumentsOf<Name>, options?: CallOptions) {
    if (!this.#turn) await this.prompt();
    try {
      const result = await super.call(tool, args, options);
      if (tool === 'team_create' || tool === 'team_join') this.#armWaiter('other');
      return result;
    } finally {
      await this.step();
    }
  }

  /** Any other tool call. Resolves with the text that the hook added. */
  async step(): Promise<string | undefined> {
    if (!this.#turn) await this.prompt();
    const { text, handover } = await this.relay.request('signal', this.#signal('stepped'));
    if (handover) await this.relay.request('confirm', { handover, delivered: true });
    if (text) this.#show('step', text);
    for (const wake of this.#queuedWakes.splice(0)) {
      this.#armWaiter('prompted', { receipts: handoversIn(wake) });
      this.#show('absorbed', wake);
    }
    await this.world.settle();
    return text;
  }

  endTurn(): Promise<void> {
    this.#armWaiter('finished');
    return this.#leaveTurn();
  }

  failTurn(error = 'rate_limit'): Promise<void> {
    this.#armWaiter('failed', { error });
    return this.#leaveTurn();
  }

  /** Esc. */
  async interrupt(): Promise<void> {
    await this.relay.request('signal', this.#signal('interrupted'));
    await this.#leaveTurn();
  }

  /** `/exit`: its relay and waiters end with it. */
  override async close(): Promise<void> {
    this.world.processes.end(this.pid);
    for (const waiter of this.waiters) await waiter.close();
    await super.close();
  }

  #signal(moment: LeadSignal['moment'], more: Partial<LeadSignal> = {}): LeadSignal {
    // Hooks start one after another, also while the clock stands still.
    const at = this.world.clock.now() + ++this.#signals / 1_000;
    return { moment, at, conversation: this.conversation, turn: this.#turn, permissionMode: 'default', ...more };
  }

  #show(via: HookLead['pushes'][number]['via'], text: string): void {
    this.pushes.push({ via, text, mail: mailIn(text) });
  }

  async #startSession(moment: LeadSignal['moment']): Promise<string | undefined> {
    this.#armWaiter(moment);
    const hook = this.newClient();
    const { text } = await hook.request('brief', this.#signal(moment));
    await hook.close();
    if (text) this.#show('briefing', text);
    await this.relay.open();
    await this.world.settle();
    return text;
  }

  #armWaiter(moment: LeadSignal['moment'], more?: Partial<LeadSignal>): void {
    const waiter = this.newClient();
    this.waiters.add(waiter);
    const onAnswer = async (text?: string) => {
      this.waiters.delete(waiter);
      await waiter.close();
      if (text) this.#queuedWakes.push(text);
      if (!this.#turn) this.#wake();
    };
    waiter.request('wait', this.#signal(moment, more)).then(
      ({ text }) => onAnswer(text),
      () => this.waiters.delete(waiter),
    );
  }

  #beginTurn(prompt: string): void {
    this.#turn = randomUUID();
    this.#armWaiter('prompted', { receipts: handoversIn(prompt) });
  }

  #wake(): void {
    const text = this.#queuedWakes.splice(0).join('\n');
    if (!text) return;
    this.#beginTurn(text);
    this.#show('wake', text);
  }

  #leaveTurn(): Promise<void> {
    this.#turn = undefined;
    this.#wake();
    return this.world.settle();
  }
}
