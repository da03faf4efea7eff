// A person's machine in a scratch folder: a home, a git project, teamd as built, and the real CLIs on a scripted model.
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { until } from '../../support/until.ts';
import { ClaudeLead } from './claude-lead.ts';
import { startModelServer } from './model-server.ts';
import { processesWithHome, signal } from './processes.ts';
import { Terminal } from './terminal.ts';

const inRepository = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export const API_KEY = 'sk-ant-scripted-0123456789abcdefghijklmn';

class RealWorld {
  dist = inRepository('dist');
  #terminals = [];

  constructor(model) {
    this.model = model;
    // Not the system's own temporary folder, whose path may be too long for a socket.
    this.root = realpathSync(mkdtempSync('/tmp/teamd-real-'));
    this.home = join(this.root, 'home');
    this.project = join(this.root, 'café project');
    const bin = join(this.root, 'bin');
    for (const folder of [this.home, this.project, bin, join(this.root, 'tmp')]) mkdirSync(folder);
    symlinkSync(process.execPath, join(bin, 'node'));
    // Nothing is inherited, so no test can reach the account or the settings of whoever runs it.
    this.env = {
      HOME: this.home,
      TMPDIR: join(this.root, 'tmp'),
      PATH: [bin, inRepository('.real-clis/node_modules/.bin'), '/usr/local/bin', '/usr/bin', '/bin'].join(':'),
      SHELL: '/bin/bash',
      LANG: 'C.UTF-8',
      TERM: 'xterm-256color',
      TEAMD_WEB_PORT: '0',
      TEAMD_WEB_AUTO_OPEN: 'false',
      TEAMD_DESKTOP_NOTIFICATIONS: 'false',
      ANTHROPIC_BASE_URL: model.url,
      ANTHROPIC_API_KEY: API_KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1',
    };
  }

  /** Writes text or JSON. A relative path is in the project. */
  write(path, content, mode = 0o644) {
    const file = resolve(this.project, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content), { mode });
    return file;
  }

  read(path) {
    return readFileSync(resolve(this.project, path), 'utf8');
  }

  run(command, args, options) {
    return execa(command, args, { cwd: this.project, env: this.env, extendEnv: false, stdin: 'ignore', ...options });
  }

  async teamd(...args) {
    return (await this.run(process.execPath, [join(this.dist, 'teamd.cjs'), ...args])).stdout;
  }

  /** Calls a tool as the person. */
  async call(tool, args = {}) {
    const flags = Object.entries(args).map(([name, value]) => {
      return `--${name}=${typeof value === 'string' ? value : JSON.stringify(value)}`;
    });
    return JSON.parse(await this.teamd('call', tool, ...flags));
  }

  /** The person's next mail, in a team that was made with `call`. */
  async nextMail() {
    const { messages } = await this.call('inbox_read', { wait_seconds: 50, auto_ack: true, limit: 1 });
    if (messages.length === 0) throw new Error('No mail came');
    return messages[0];
  }

  async status() {
    return JSON.parse(await this.teamd('status', '--json'));
  }

  /** The worker's entry in `teamd status`, once `holds` is true of it. */
  async worker(name, holds = () => true) {
    let worker: unknown;
    return until(
      () => `${name} to satisfy ${holds}; it is ${JSON.stringify(worker)}`,
      async () => {
        worker = (await this.status()).teams.flatMap((team) => team.workers).find((other) => other.name === name);
        return worker && holds(worker) && worker;
      },
    );
  }

  /** The ids of this world's processes whose command line matches. */
  processes(pattern = /./, parent = undefined) {
    return processesWithHome(this.home)
      .filter((process) => pattern.test(process.command) && (!parent || process.parent === parent))
      .map((process) => process.pid);
  }

  openTerminal(command) {
    const socket = join(this.root, `tmux-${this.#terminals.length}`);
    const terminal = new Terminal(socket, command, { cwd: this.project, env: this.env });
    this.#terminals.push(terminal);
    return terminal;
  }

  /** Starts the interactive Claude Code. `name` tells its model requests from those of another lead. */
  async startLead({ name = 'lead', args = [], hasRelay = true } = {}) {
    const log = join(this.root, `debug-${this.#terminals.length}`);
    const flags = ['--permission-mode', 'manual', '--append-system-prompt', `AGENT=${name}`, '--debug-file', log];
    const terminal = this.openTerminal(['claude', ...flags, ...args]);
    await terminal.shows(/^❯/m);
    // It takes a prompt before its MCP servers are up, though no person types that fast.
    if (hasRelay) await until('the relay to connect', () => /teamd": Successfully connected/.test(this.read(log)));
    return new ClaudeLead(terminal, this.processes(/./, terminal.shellPid)[0], this.model.agent(name));
  }

  async describe() {
    const events = await this.teamd('logs').catch((error) => error.message);
    return [...this.#terminals.map((terminal) => terminal.screen().trim()), events].join('\n\n');
  }

  async close() {
    for (const terminal of this.#terminals) terminal.close();
    try {
      await this.teamd('stop');
    } finally {
      this.model.close();
      await until("the world's processes to end", () => !this.processes().filter((pid) => signal(pid)).length);
      rmSync(this.root, { recursive: true, force: true, maxRetries: 3 });
    }
  }
}

/** A world that ends with the test. */
export async function realWorld(options = {}) {
  const world = await openRealWorld(options);
  onTestFinished(async ({ task }) => {
    if (task.result?.state === 'fail') console.error(await world.describe());
    await world.close();
  });
  return world;
}

/** A world in which Claude Code has been used before, in this project. */
export async function openRealWorld({ trusted = true } = {}) {
  const world = new RealWorld(await startModelServer());
  world.write(join(world.home, '.claude.json'), {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: [API_KEY.slice(-20)], rejected: [] },
    projects: { [world.project]: { hasTrustDialogAccepted: trusted } },
  });
  world.write('README.md', 'A project.\n');
  await world.run('git', ['init', '--quiet']);
  await world.run('git', ['add', '.']);
  await world.run('git', ['-c', 'user.name=Pat', '-c', 'user.email=pat@example.com', 'commit', '-m', 'Begin']);
  return world;
}
