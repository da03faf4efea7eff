import assert from 'node:assert/strict';
import { codeOf, messageOf } from '@teamd/shared/errors';
import type { LoggedEvent } from '@teamd/shared/events';
import { Client } from '../core/client.ts';
import type { Lead } from '../core/leads.ts';
import type { CoreWorld } from '../core/world.ts';
import type { Random } from '../random.ts';
import { Actor } from './actor.ts';
import { type Job, MailLedger } from './mail-ledger.ts';
import { checkStanding } from './standing.ts';
import { TaskLedger } from './task-ledger.ts';
import { type Debt, TextLedger } from './text-ledger.ts';
import { View } from './view.ts';

export const WORKERS = ['ann', 'ben', 'cy', 'dee'];
export const GIVERS = ['lead', 'user'] as const;
export type Giver = (typeof GIVERS)[number];

/** The longest that the core waits before it starts a crashed worker again. */
const RESTART_MS = 1_000;
const REFUSALS = ['invalid', 'conflict', 'forbidden', 'not_found', 'limit', 'cancelled'];

export interface RunningGate {
  worker?: string;
  finish(passed: boolean): void;
}

/** One team in one world, with all that the simulation knows of it. */
export class Scene {
  readonly clients: Record<Giver, Client>;
  readonly actors: Actor[];
  readonly view: View;
  readonly mail: MailLedger;
  readonly tasks: TaskLedger;
  readonly texts = new TextLedger();
  /** The jobs that led to each message between workers. */
  readonly causes = new Map<string, Job[]>();
  /** The workers to whom a teammate has ever written. */
  readonly writtenTo = new Set<string>();
  readonly gates = new Set<RunningGate>();
  /** The steps and the events so far, to show with a failure. */
  readonly story: string[] = [];
  readonly #restartsBy = new Map<string, number>();
  readonly #faults: unknown[] = [];
  #serial = 0;

  constructor(
    readonly world: CoreWorld,
    lead: Lead,
    readonly random: Random,
  ) {
    const user = new Client(world, { speaker: { role: 'user' }, pid: 1, cwd: world.project, env: world.env });
    this.clients = { lead: lead.relay, user };
    this.actors = WORKERS.map((name) => new Actor(name, world));
    this.view = new View(user);
    this.mail = new MailLedger(this.view, WORKERS);
    this.tasks = new TaskLedger(this.view);
    world.scriptShell('gate', ({ input }, ended) => {
      const { worker, assignee } = JSON.parse(input);
      return new Promise((resolve) => {
        const finish = (passed: boolean) => this.gates.delete(gate) && resolve({ passed, output: 'It is red.' });
        const gate = { worker: worker ?? assignee, finish };
        this.gates.add(gate);
        ended.addEventListener('abort', () => this.gates.delete(gate));
      });
    });
  }

  nextNumber(): number {
    return ++this.#serial;
  }

  actor(name: string | undefined): Actor | undefined {
    return this.actors.find((actor) => actor.name === name);
  }

  /** Lets a call run beside the following steps, since it may wait for them. A refusal is no fault. */
  attempt(call: Promise<unknown>, isCutOff = () => false): void {
    call.catch((error: unknown) => {
      if (isCutOff() || REFUSALS.includes(codeOf(error) ?? '')) this.story.push(`    refused: ${messageOf(error)}`);
      else this.#faults.push(error);
    });
  }

  /** Takes one step, and checks all that must hold after it. */
  async step(what: string, act: () => unknown): Promise<void> {
    this.story.push(what);
    await act();
    await this.world.settle();
    const { events, messages } = await this.view.refresh();
    for (const event of events) this.#take(event);
    this.mail.take(events, messages);
    this.texts.take(messages);

    if (this.#faults.length > 0) throw this.#faults[0];
    assert.deepEqual(this.world.takeErrors(), []);
    const moved = events.filter(({ type }) => /^(turn|worker|gate)\./.test(type)).map(({ member }) => member);
    await this.mail.check((worker) => this.#involvedWith(worker).some(({ name }) => moved.includes(name)));
    this.tasks.check(messages, this.actors);
    this.texts.check((debt) => this.#mayWait(debt));
    this.#checkNobodyIsForgotten();
    const isGoingOn = this.gates.size > 0 || this.actors.some((actor) => actor.isAtWork && !this.#isHeldUp(actor));
    await checkStanding(this, isGoingOn);
  }

  #take({ type, member, data }: LoggedEvent): void {
    if (!type.startsWith('step.')) this.story.push(`    ${type} ${member ?? ''} ${JSON.stringify(data)}`);
    const actor = this.actor(member);
    const isCutShort = type === 'turn.ended' && data.outcome !== 'completed' && data.cause !== 'usage_limit';
    if (member && (isCutShort || type === 'worker.dead' || type === 'worker.removed')) this.mail.callOff(member);
    // What it says once its limit has reset belongs to the turn that hit the limit.
    if (type === 'turn.ended' && data.cause !== 'usage_limit') actor?.forgetTurn();
    if (type === 'worker.dead') actor?.forgetTurn();
    if (type === 'worker.removed' || type === 'worker.reset') actor?.forgetAll();
    if (type === 'worker.crashed' && member) this.#restartsBy.set(member, this.world.clock.uptime() + RESTART_MS);
  }

  #isRestarting(name: string): boolean {
    return this.world.clock.uptime() <= (this.#restartsBy.get(name) ?? -1);
  }

  #isBusy(actor: Actor): boolean {
    const { name } = actor;
    const hasGate = [...this.gates].some(({ worker }) => worker === name);
    return actor.isAtWork || actor.isCalling || hasGate || this.#isRestarting(name);
  }

  /** A worker, and those that its work has drawn in. */
  #involvedWith(reporter: string): Actor[] {
    const involved = new Set([reporter]);
    for (const name of involved) for (const next of this.actor(name)?.wroteTo ?? []) involved.add(next);
    return this.actors.filter(({ name }) => involved.has(name));
  }

  #isHeldUp({ name }: Actor): boolean {
    const member = this.view.member(name);
    const halts = ['dead', 'failed', 'starting', 'preparing', 'changing host', 'host out of reach'];
    if (member?.activity === 'paused')
      return member.state.cause !== undefined && member.state.label !== 'needs approval';
    return halts.includes(member?.state.label ?? '');
  }

  /** A worker's own words wait for no pause. A teammate's wait for those, since alone they would wake nobody. */
  #mayWait({ reporter, author }: Debt): boolean {
    const involved = [...this.#involvedWith(reporter), ...this.#involvedWith(author)];
    return involved.some((actor) => this.#isBusy(actor) || (author !== reporter && this.#isHeldUp(actor)));
  }

  /** A job waits only for a worker that is busy, or for one that cannot work, which `why` must then name. */
  #checkNobodyIsForgotten(): void {
    for (const { id, to, giver, state, waiting } of this.mail.open) {
      if (!giver) continue;
      const awaited = this.#involvedWith(to).filter(({ name }) => state === 'seen' || name === to);
      const hasCause = awaited.some(
        (actor) => this.#isBusy(actor) || (this.#isHeldUp(actor) && waiting?.includes(actor.name)),
      );
      assert(hasCause, `${id} to ${to} is ${state}, and nothing keeps it there. ${waiting}`);
    }
    const mayGoOn = (actor: Actor) => this.#isBusy(actor) || this.#isHeldUp(actor) || actor.hasBackgroundCommand;
    if (this.texts.debts.length > 0 || this.actors.some(mayGoOn)) return;
    for (const actor of this.actors) actor.wroteTo.clear();
  }
}
