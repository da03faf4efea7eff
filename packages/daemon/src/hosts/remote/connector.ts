// Makes the links to one helper, one after the other.
import { messageOf } from '@teamd/shared/errors';
import { printable } from '@teamd/shared/text';
import { Alarm } from '../../support/alarm.ts';
import type { Clock } from '../../support/clock.ts';
import { untilSettled } from '../../support/deadline.ts';
import { type Destination, HostLost, type Pipes, type Route, type Tunnel } from './contract.ts';
import type { Hello } from './frames.ts';
import { HelperLink } from './link.ts';
import type { OldWorkers } from './old-workers.ts';
import { lastWords, whyEndedEarly } from './wording.ts';

const BACK_OFF_MS = { first: 500, most: 30_000 };
/** A link that lasted so long starts the back-off anew. */
const STEADY_MS = 60_000;
const IDLE_MS = 5 * 60_000;
/** For a helper to end by itself once its input has, before the program that reaches it is ended. */
const PARTING_MS = 1_000;
const HELLO_MS = 60_000;

export interface ConnectorOwner {
  clock: Clock;
  host: string;
  /** Throws if the config no longer names the host. */
  lookUp(): { route: Route; destination: Destination };
  /** Differs when the config says to reach the host in another way. */
  entry(): string | undefined;
  isKept(): boolean;
  isGone(): boolean;
  serve(tunnel: Tunnel): void;
  log(line: string): void;
  onUp(): void;
  onDown(why: string): void;
}

export class Connector {
  /** The link that works now. */
  current: HelperLink | undefined;
  readonly #retry: Alarm;
  readonly #closed = new AbortController();
  readonly #endings = new Set<Promise<unknown>>();
  #trying: Promise<HelperLink> | undefined;
  /** Set between two tries. */
  #failure: HostLost | undefined;
  #waiting: (() => void)[] = [];
  #over: Promise<void> | undefined;
  #failures = 0;
  #entry: string | undefined;

  constructor(
    private readonly owner: ConnectorOwner,
    readonly oldWorkers: OldWorkers,
  ) {
    this.#retry = new Alarm(owner.clock);
  }

  async link(): Promise<HelperLink> {
    // A config that is being saved is empty for a moment, so a removal counts only at a heartbeat.
    this.#follow(this.owner.entry() ?? this.#entry);
    if (this.current) return this.current;
    if (this.#failure) throw this.#failure;
    this.#trying ??= this.#try().finally(() => {
      this.#trying = undefined;
    });
    return this.#trying;
  }

  connect(): void {
    this.link().catch(() => {});
  }

  /** The next call makes a try of its own. */
  tryAgain(): void {
    if (!this.#failure || this.#closed.signal.aborted) return;
    this.#retry.clear();
    this.#failure = undefined;
    // Those who wait for a link that is kept up have no use for a try that fails.
    if (!this.owner.isKept() || this.owner.isGone()) this.wake();
    if (this.owner.isKept()) this.connect();
  }

  /** Resolves `over` of every `HostLost` so far. */
  wake(): void {
    this.#over = undefined;
    for (const resolve of this.#waiting.splice(0)) resolve();
    if (this.#failure && !this.#closed.signal.aborted) this.#failure = this.#lost(this.#failure.message);
  }

  /** For good. Resolves when its programs on this machine have ended. */
  async close(): Promise<void> {
    this.#closed.abort();
    this.#retry.clear();
    this.#failure = this.#lost(`teamd has let go of the host ${this.owner.host}.`);
    this.current?.end('teamd ended it');
    await this.#trying?.catch(() => {});
    this.wake();
    await Promise.all(this.#endings);
  }

  #lost(message: string): HostLost {
    this.#over ??= new Promise((resolve) => this.#waiting.push(resolve));
    return new HostLost(message, this.#over);
  }

  #follow(entry: string | undefined): void {
    if (entry === this.#entry || this.#trying) return;
    this.#entry = entry;
    this.#failures = 0;
    this.current?.end('its entry in the config has changed');
    this.tryAgain();
  }

  #fail(message: string): HostLost {
    if (this.#closed.signal.aborted) return this.#failure ?? this.#lost(message);
    this.#failure = this.#lost(message);
    this.#retry.set(Math.min(BACK_OFF_MS.first * 2 ** this.#failures++, BACK_OFF_MS.most), () => this.tryAgain());
    this.owner.onDown(message);
    return this.#failure;
  }

  async #try(): Promise<HelperLink> {
    try {
      const { route, destination } = this.owner.lookUp();
      const pipes = await route.open(destination, this.#closed.signal);
      return await this.#greet(pipes, route, { isConfined: destination.settings.confined });
    } catch (error) {
      throw this.#fail(`The host ${this.owner.host} cannot be reached. ${printable(messageOf(error))}`);
    }
  }

  async #greet(pipes: Pipes, route: Route, hello: Hello): Promise<HelperLink> {
    const { clock, host, serve } = this.owner;
    const since = clock.uptime();
    let place = '';
    let isIdle = false;
    let ending: { why: string | undefined } | undefined;
    const link: HelperLink = new HelperLink(pipes, {
      clock,
      serve,
      onWorkers: (areAny) => (areAny ? this.oldWorkers.started(place) : this.oldWorkers.forget()),
      onBeat: () => {
        if (this.current !== link) return;
        isIdle = link.idleMs >= IDLE_MS && !this.owner.isKept();
        if (isIdle) link.end('it was idle');
        else this.#follow(this.owner.entry());
      },
      onEnd: (why) => {
        ending = { why };
        this.#part(pipes, why === undefined || isIdle || this.#closed.signal.aborted);
        const message = `The link to the host ${host} has ended${why ? `: ${why}` : ''}.`;
        if (this.current !== link) return new HostLost(message, Promise.resolve());
        this.current = undefined;
        if (!why) void pipes.ended.then((exit) => this.owner.log(`The link to ${host} closed. ${lastWords(exit)}`));
        this.oldWorkers.linkEnded();
        if (clock.uptime() - since >= STEADY_MS) this.#failures = 0;
        return isIdle ? new HostLost(message, Promise.resolve()) : this.#fail(message);
      },
    });
    try {
      const answer = await untilSettled(clock, HELLO_MS, link.ask('hello', hello), this.#closed.signal);
      if (!answer || ending) throw new Error("teamd's helper did not answer there.");
      route.checkVersion?.(answer.version);
      place = answer.place;
    } catch (error) {
      const hasEnded = ending && !ending.why;
      link.end('it did not start');
      const exit = hasEnded && (await untilSettled(clock, PARTING_MS, pipes.ended));
      throw exit ? new Error(`teamd's helper ended there as it started. ${whyEndedEarly(exit)}`) : error;
    }
    this.oldWorkers.greeted(place);
    this.current = link;
    this.owner.onUp();
    this.wake();
    return link;
  }

  #part(pipes: Pipes, mayEndByItself: boolean): void {
    const ended: Promise<unknown> = (
      mayEndByItself ? untilSettled(this.owner.clock, PARTING_MS, pipes.ended) : Promise.resolve()
    )
      .then(() => pipes.end())
      .catch(() => {})
      .finally(() => this.#endings.delete(ended));
    this.#endings.add(ended);
  }
}
