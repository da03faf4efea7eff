// The built programs in a scratch home, with fake agents.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isRunning, readProcess } from '@teamd/shared/process-identity';
import { fakePaths, openGate, readJournal } from '../fakes/claude/state.mjs';
import { jitterEnv } from '../fakes/jitter.mjs';
import { McpClient } from '../fakes/mcp-client.mjs';
import { ClaudeLead } from './claude-lead.ts';
import { eventFits } from './events.ts';
import { askAsPerson } from './person.ts';
import { Scratch } from './scratch.ts';
import { until } from './until.ts';

export const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));
export const DIST = join(REPOSITORY, 'dist');
const FAKE_CLAUDE = join(REPOSITORY, 'test/fakes/claude/main.mjs');

/** Daemons of many tests run at once, and none may open a browser. */
const QUIET_WEB = { TEAMD_WEB_PORT: '0', TEAMD_WEB_AUTO_OPEN: 'false' };

const EVENT_TIMEOUT_MS = 30_000;

export const isAlive = (pid) => readProcess(pid) !== undefined;
export const untilEnded = (pid) => until(`process ${pid} to end`, () => !isAlive(pid));

const quoted = (word) => `'${word.replaceAll("'", `'\\''`)}'`;

export class World extends Scratch {
  #started = [];
  #fake;

  /** `config`: the user's settings. `env`: more variables. `name`: of the folder that holds everything. `dist`: the build. */
  constructor({ config, env, name = 'w', dist = DIST } = {}) {
    super({ config, env: { ...QUIET_WEB, ...jitterEnv, ...env }, name });
    this.dist = dist;
    this.#fake = fakePaths(this.home);
    this.write(
      join(this.bin, 'claude'),
      `#!/bin/sh\nexec ${quoted(process.execPath)} ${quoted(FAKE_CLAUDE)} "$@"\n`,
      0o755,
    );
  }

  /** These tests need only Node and git, so a world with a config has no sandbox unless it says so. Text is written as it is. */
  configure(settings, project = undefined) {
    if (project && !existsSync(this.paths.config)) this.configure({});
    const isAsGiven = project || typeof settings === 'string';
    return super.configure(isAsGiven ? settings : { sandbox: { enabled: false }, ...settings }, project);
  }

  /** Has `close` end this process. */
  track = (pid) => {
    const identity = readProcess(pid);
    if (identity) this.#started.push(identity);
  };

  /** Starts `teamd`. `output` grows as it runs, and `ended` resolves with `{status, stdout, stderr}`. */
  spawn(args, { cwd = this.project, env, input = '', program = join(this.dist, 'teamd.cjs'), ...options } = {}) {
    const child = spawn(process.execPath, [program, ...args], { cwd, env: { ...this.env, ...env }, ...options });
    this.track(child.pid);
    const output = { stdout: '', stderr: '' };
    for (const name of Object.keys(output))
      child[name].setEncoding('utf8').on('data', (text) => {
        output[name] += text;
      });
    child.stdin.on('error', () => {}).end(input);
    const ended = once(child, 'close').then(([status, signal]) => ({ status: status ?? signal, ...output }));
    return { child, output, ended };
  }

  teamd = (...args) => this.spawn(args).ended;

  /** `teamd call`. Resolves with the result, and rejects with the error. */
  async call(tool, args = {}, options = {}) {
    const word = (value) => (typeof value === 'string' ? value : JSON.stringify(value));
    const flags = Object.entries(args).map(([name, value]) => `--${name}=${word(value)}`);
    const { status, stdout, stderr } = await this.spawn(['call', tool, ...flags], options).ended;
    if (status !== 0) throw new Error(stderr);
    return JSON.parse(stdout);
  }

  async status() {
    return JSON.parse((await this.teamd('status', '--json')).stdout);
  }

  /** A lead that is a plain MCP client, with no hooks. */
  async mcpLead({ cwd = this.project, env, dist = this.dist } = {}) {
    const args = [join(dist, 'relay.cjs')];
    const lead = new McpClient({ command: process.execPath, args, cwd, env: { ...this.env, ...env } });
    this.track(lead.pid);
    lead.handshake = await lead.initialize('plain-client');
    return lead;
  }

  async claudeLead({ cwd = this.project, env, dist = this.dist, ...options } = {}) {
    const lead = new ClaudeLead({ dist, cwd, env: { ...this.env, ...env }, onProcess: this.track, ...options });
    await lead.start();
    return lead;
  }

  /** Calls an operation as the person, with no process in between. It never starts a daemon. */
  ask(name, args = {}, { cwd = this.project, signal } = {}) {
    return askAsPerson(this.paths, cwd, this.env, name, args, signal);
  }

  /** Asks from outside any project, since a command in one would supply its teams' environment. With `signal` it waits. */
  #eventsAfter(after, signal = undefined) {
    return this.ask('events', { after, limit: 500, wait: Boolean(signal) }, { cwd: this.scratch, signal });
  }

  /** The logged events of a type whose team, member and data fit `wanted`. */
  async events(type = undefined, wanted = {}) {
    const all = [];
    for (let after = 0; ; ) {
      const { events, position } = await this.#eventsAfter(after);
      all.push(...events);
      after = position;
      if (events.length < 500) break;
    }
    return all.filter((event) => eventFits(event, type, wanted));
  }

  /** Resolves with the `count`th such event, past or future, through restarts of the daemon. */
  async untilEvent(type, wanted = {}, count = 1) {
    const signal = AbortSignal.timeout(EVENT_TIMEOUT_MS);
    const all = [];
    let after = 0;
    const look = async () => {
      const page = await this.#eventsAfter(after, signal).catch(() => undefined);
      all.push(...(page?.events ?? []));
      after = page?.position ?? after;
      return all.filter((event) => eventFits(event, type, wanted))[count - 1];
    };
    const latest = () => all.slice(-30).map((event) => JSON.stringify(event).slice(0, 300));
    return until(() => `${type} ${JSON.stringify(wanted)}, after:\n${latest().join('\n')}`, look, EVENT_TIMEOUT_MS);
  }

  /** What the fake workers recorded: start, relay, queued, input, tool, gate, approval, command, crash, hang, result. */
  journal(type = undefined, worker = undefined) {
    return readJournal(this.#fake).filter(
      (entry) => (!type || entry.type === type) && (!worker || entry.worker === worker),
    );
  }

  untilJournal(type, worker, count = 1) {
    return until(`${type} number ${count} of ${worker}`, () => this.journal(type, worker)[count - 1]);
  }

  /** Resolves once a fake worker waits at a gate and the daemon has read its output up to there. */
  async untilAtGate(worker = undefined, count = 1) {
    const entry = await this.untilJournal('gate', worker, count);
    await this.untilEvent('step.tool_call', { member: entry.worker, input: `wait-for ${entry.gate}` });
    return entry;
  }

  /** The messages that a fake worker's model was shown. */
  mailOf(worker) {
    return this.journal('input', worker).flatMap((input) => input.mail);
  }

  openGate(name) {
    openGate(this.#fake, name);
  }

  /** Makes every --resume fail. */
  forgetConversations() {
    rmSync(this.#fake.conversations, { recursive: true });
    mkdirSync(this.#fake.conversations);
  }

  daemonPid() {
    return JSON.parse(readFileSync(this.paths.daemonRecord, 'utf8')).pid;
  }

  /** The fake workers, their relays and their commands that still run. */
  workerProcesses() {
    return this.journal()
      .flatMap((entry) => entry.process ?? [])
      .filter(isRunning);
  }

  async close() {
    const kill = (processes) => {
      for (const identity of processes) {
        try {
          if (isRunning(identity)) process.kill(identity.pid, 'SIGKILL');
        } catch (error) {
          if (error.code !== 'ESRCH') throw error;
        }
      }
    };
    // Leads go first, since their relays and waiters would start the daemon again.
    kill(this.#started);
    if (existsSync(this.paths.daemonRecord)) await this.teamd('stop');
    kill(this.workerProcesses());
    this.remove();
  }
}
