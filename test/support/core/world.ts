// The daemon's core in the test's own process, on real SQLite and real git. Time, workers and leads are the test's.
import { join } from 'node:path';
import { setImmediate as nextLoopTurn } from 'node:timers/promises';
import type { LoggedEvent } from '@teamd/shared/events';
import type { ArgumentsOf, OperationName, OutputOf } from '@teamd/shared/operations/table';
import type { HomePaths } from '@teamd/shared/paths';
import { eventFits } from '../events.ts';
import { Scratch, type ScratchOptions } from '../scratch.ts';
import { Activity, isWorkingOnFiles } from './activity.ts';
import { type CallOptions, Client, type Switchboard } from './client.ts';
import { type Connection, Daemon } from './daemon.ts';
import { FakeProcesses } from './fake-processes.ts';
import { JoinedHost, type JoinOptions, routesTo } from './joined-host.ts';
import { HookLead, Lead, type LeadOptions } from './leads.ts';
import { ManualClock } from './manual-clock.ts';
import { ScriptedHost, type ShellScript } from './scripted-host.ts';
import { type JournalEntry, Stage } from './stage.ts';
import { never } from './wire.ts';
import type { Mail, WorkerRun } from './worker-run.ts';

/** How much of the manual clock's time a wait lets pass before it fails. */
const PATIENCE_MS = 30_000;
const EVENT_PAGE = 500;

export interface CoreWorldOptions extends ScratchOptions {
  /** The workers that follow no script, or all. The test drives them through `worker(name)`. */
  byHand?: string[] | true;
}

export class CoreWorld extends Scratch implements Switchboard {
  readonly #activity = new Activity();
  /** Resolves when nothing more will happen without time passing. */
  readonly settle = this.#activity.settle;
  readonly clock = new ManualClock(this.settle);
  readonly processes = new FakeProcesses();
  readonly host: ScriptedHost;
  readonly logLines: string[] = [];
  /** Logged errors, and results that are not as declared. Any that `takeErrors` has not taken fails the test. */
  readonly errors: string[] = [];
  readonly holds: AbortSignal[] = [];
  /** The seats whose pods a daemon has deleted. */
  readonly discarded: string[] = [];
  daemonsStarted = 0;
  readonly joined = new Map<string, JoinedHost>();
  readonly #scriptedHost: (paths: HomePaths, switchboard: Switchboard) => ScriptedHost;
  readonly #stage = new Stage(this.clock);
  readonly #leads: Lead[] = [];
  #daemon: Daemon | undefined;
  #isClosed = false;

  constructor({ byHand = [], ...options }: CoreWorldOptions = {}) {
    super(options);
    this.addCli('claude');
    const parts = {
      activity: this.#activity,
      stage: this.#stage,
      processes: this.processes,
      isByHand: (name: string) => byHand === true || byHand.includes(name),
    };
    const shellScripts = new Map<string, ShellScript>();
    this.#scriptedHost = (paths, switchboard) => new ScriptedHost({ ...parts, paths, switchboard }, shellScripts);
    this.host = this.#scriptedHost(this.paths, this);
  }

  /** Another machine, for the config to name: `configure({ hosts: { big: world.joinHost('big').settings } })`. */
  joinHost(name: string, options: JoinOptions = {}): JoinedHost {
    const { scratch, clock, errors } = this;
    const env = { PATH: this.env.PATH, HOME: join(scratch, `user-on-${name}`) };
    const host = new JoinedHost(name, { scratch, clock, errors, env, scriptedHost: this.#scriptedHost }, options);
    this.joined.set(name, host);
    return host;
  }

  /** Those of the daemon that runs. */
  get services() {
    if (!this.#daemon) throw new Error('No daemon runs.');
    return this.#daemon.services;
  }

  get hosts() {
    return this.services.hosts;
  }

  /** Puts an agent's CLI on PATH. It is only looked for, and never run. */
  addCli(command: string): void {
    this.write(join(this.bin, command), '#!/bin/sh\nexit 1\n', 0o755);
  }

  async connect(): Promise<Connection> {
    // A real kill ends a daemon's file operations. Here they go on, and could delete what the next daemon makes.
    while (!this.#daemon && isWorkingOnFiles()) await nextLoopTurn();
    if (this.#isClosed) return never;
    const { paths, clock, processes, logLines, errors } = this;
    if (!this.#daemon) this.daemonsStarted++;
    this.#daemon ??= new Daemon({
      paths,
      clock,
      processes,
      logLines,
      errors,
      holds: this.holds,
      hostFor: (isGone) => this.host.hostFor(isGone),
      routesFor: (isGone) => routesTo(this.joined, isGone, this.discarded),
    });
    const daemon = this.#daemon;
    await daemon.started;
    return daemon.connect();
  }

  /** `teamd restart`, run in the project. With `downMs`, `teamd stop` and a start so much later. */
  async restart(downMs = 0): Promise<void> {
    await this.during(this.#daemon?.windDown());
    if (downMs > 0) {
      this.#daemon?.end();
      this.#daemon = undefined;
      await this.clock.advance(downMs);
    }
    await this.crash();
    await this.ask('status');
  }

  /** `kill -9`, at once. Its runs survive until the next daemon ends them, and the leads' relays start that one. */
  async crash(): Promise<void> {
    this.#daemon?.end();
    this.#daemon = undefined;
    await Promise.all(this.#leads.filter((lead) => this.processes.isRunning(lead)).map(({ relay }) => relay.open()));
    await this.settle();
  }

  async mcpLead(options: LeadOptions = {}): Promise<Lead> {
    const lead = new Lead(this, options);
    this.#leads.push(lead);
    return lead;
  }

  async claudeLead(options: LeadOptions & { resume?: string } = {}): Promise<HookLead> {
    const lead = new HookLead(this, options);
    this.#leads.push(lead);
    await lead.start();
    return lead;
  }

  /** Calls an operation as the person, and resolves once the world has settled. `pid`: of the command. */
  async ask<Name extends OperationName>(
    name: Name,
    args?: ArgumentsOf<Name>,
    { cwd = this.project, env, pid = 1, ...options }: LeadOptions & CallOptions & { pid?: number } = {},
  ): Promise<OutputOf<Name>> {
    const person = new Client(this, { speaker: { role: 'user' }, pid, cwd, env: { ...this.env, ...env } });
    try {
      return await person.call(name, args, options);
    } finally {
      await person.close();
      await this.settle();
    }
  }

  status() {
    return this.ask('status');
  }

  /** Resolves with the first truthy value of `look`. It lets time pass, timer by timer, only as far as that needs. */
  async until<Value>(what: string | (() => string), look: () => Value | Promise<Value>, patienceMs = PATIENCE_MS) {
    const latest = this.clock.uptime() + patienceMs;
    await this.settle();
    do {
      const value = await look();
      if (value) return value;
    } while (await this.clock.ringNext(latest));
    throw new Error(`Waited in vain for ${typeof what === 'string' ? what : what()}\n${this.errors.join('\n')}`);
  }

  /** For a call that needs time to pass, which by itself no call makes it do. */
  async during<Result>(work: Result | Promise<Result>, patienceMs = 2 * PATIENCE_MS): Promise<Result> {
    let isOver = false;
    const end = () => {
      isOver = true;
    };
    Promise.resolve(work).then(end, end);
    await this.until('a call to return', () => this.#activity.settleWithImports().then(() => isOver), patienceMs);
    return work;
  }

  /** The logged events of a type whose team, member and data fit `wanted`. */
  async events(type?: string, wanted = {}): Promise<LoggedEvent[]> {
    await this.settle();
    const all: LoggedEvent[] = [];
    for (let after = 0; ; ) {
      // From outside any project, since a command in one would supply its teams' environment.
      const { events, position } = await this.ask('events', { after, limit: EVENT_PAGE }, { cwd: this.scratch });
      all.push(...events);
      after = position;
      if (events.length < EVENT_PAGE) return all.filter((event) => eventFits(event, type, wanted));
    }
  }

  /** Resolves with the `count`th such event, past or future. */
  untilEvent(type: string, wanted = {}, count = 1): Promise<LoggedEvent> {
    let all: LoggedEvent[] = [];
    const latest = () => all.slice(-30).map((event) => JSON.stringify(event).slice(0, 300));
    return this.until(
      () => `${type} ${JSON.stringify(wanted)}, after:\n${latest().join('\n')}`,
      async () => {
        all = await this.events();
        return all.filter((event) => eventFits(event, type, wanted))[count - 1];
      },
    );
  }

  /** What workers recorded: start (with the whole launch), relay, queued, input, tool, gate, approval, command, crash, hang, result. */
  journal(type?: string, worker?: string): JournalEntry[] {
    return this.#stage.journal.filter(
      (entry) => (!type || entry.type === type) && (!worker || entry.worker === worker),
    );
  }

  untilJournal(type: string, worker?: string, count = 1): Promise<JournalEntry> {
    return this.until(`${type} number ${count} of ${worker}`, () => this.journal(type, worker)[count - 1]);
  }

  untilAtGate(worker?: string, count = 1): Promise<JournalEntry> {
    return this.untilJournal('gate', worker, count);
  }

  /** The messages that a scripted worker's model was shown. */
  mailOf(worker: string): Mail[] {
    return this.journal('input', worker).flatMap(({ mail }) => mail ?? []);
  }

  /** Lets the workers that wait at this gate go on. Resolves once the world has settled. */
  openGate(name: string): Promise<void> {
    this.#stage.openGate(name);
    return this.settle();
  }

  untilGateOpens(name: string): Promise<void> {
    return this.#stage.untilGateOpens(name);
  }

  /** Has the test stand in for the shell command with this wording. `settle` waits for the end of any other. */
  scriptShell(wording: string, script: ShellScript): void {
    this.host.shellScripts.set(wording, script);
  }

  /** What scripted workers remember, by the id of each conversation. */
  get conversations() {
    return this.#stage.conversations;
  }

  /** Makes every resume fail. */
  forgetConversations(): void {
    this.#stage.conversations.clear();
  }

  /** The process that a worker has now. */
  worker(name: string): WorkerRun {
    const run = this.findWorker(name);
    if (!run) throw new Error(`${name} has no process.`);
    return run;
  }

  findWorker(name: string): WorkerRun | undefined {
    const hosts = [this.host, ...[...this.joined.values()].flatMap(({ lives }) => lives)];
    return hosts
      .flatMap(({ workers }) => [...workers.values()])
      .findLast((run) => run.name === name && !run.ended.aborted);
  }

  isAlive(pid: number): boolean {
    return this.processes.isRunning({ pid });
  }

  /** The pids of the workers and their commands that still run. */
  workerProcesses(): number[] {
    const pids = this.journal().map(({ pid, commandPid }) => Number(commandPid ?? pid));
    return [...new Set(pids)].filter((pid) => this.isAlive(pid));
  }

  /** For a test that expects errors in the log. */
  takeErrors(): string[] {
    return this.errors.splice(0);
  }

  async close(): Promise<void> {
    try {
      await this.during(this.#daemon?.windDown());
    } finally {
      this.#isClosed = true;
      this.#daemon?.end();
      this.host.endAll();
      for (const host of this.joined.values()) host.close();
      await this.settle();
      this.remove();
    }
    if (this.errors.length > 0) throw new Error(`Unexpected errors:\n${this.errors.join('\n')}`);
  }
}
