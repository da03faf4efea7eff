import { type ChildProcessWithoutNullStreams, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import type { Client } from '@teamd/shared/client/connect';
import { CLAUDE_CODE } from '@teamd/shared/clients/claude-code';
import { codeOf, messageOf, TeamdError } from '@teamd/shared/errors';
import { type Bundle, bundlePath } from '@teamd/shared/installation';
import { homePaths, prepareHome } from '@teamd/shared/paths';
import { platform } from '@teamd/shared/platform/index';
import { dialWithNet } from '@teamd/shared/wire/pipe';
import { stopDaemon } from '../daemon-client.ts';
import { GATES, projectFiles } from './story.ts';

function scratchFolder(): string {
  const prefix = join(tmpdir(), 'teamd-demo-');
  try {
    const { socket } = homePaths(`${prefix}XXXXXX`);
    if (Buffer.byteLength(socket) > platform.maxSocketBytes) throw new Error('its path is too long for a socket');
    return mkdtempSync(prefix);
  } catch (error) {
    throw new TeamdError(
      'config',
      `The demo cannot use ${tmpdir()} (${messageOf(error)}). Set TMPDIR to another folder.`,
    );
  }
}

/** A scratch home and project, and the programs that run there. None of the person's own settings reach it. */
export class Stage {
  readonly #home = scratchFolder();
  readonly #children: { child: ChildProcessWithoutNullStreams; closed: Promise<unknown> }[] = [];
  readonly person: Client = {
    paths: homePaths(this.#home),
    dial: dialWithNet,
    speaker: { role: 'user' },
    cwd: join(this.#home, 'shop'),
  };

  readonly #env = {
    // The gate runs `node`.
    PATH: [dirname(process.execPath), process.env.PATH].join(delimiter),
    HOME: this.#home,
    [platform.homeVariable]: this.#home,
    TEAMD_HOME: this.#home,
  };
  #isRemoved = false;

  prepare(isWatched: boolean): void {
    const { paths, cwd } = this.person;
    const worker = { command: process.execPath, args: [bundlePath('demo-worker')] };
    prepareHome(paths);
    const compiled = homePaths().sqlite;
    if (existsSync(compiled)) cpSync(compiled, paths.sqlite, { recursive: true });
    writeFileSync(
      paths.config,
      JSON.stringify({
        adapters: { [CLAUDE_CODE]: worker },
        gates: GATES,
        // The demo must run with only Node and git, and all the code that it runs is its own.
        sandbox: { enabled: false },
        web_port: 0,
        web_auto_open: false,
        desktop_notifications: false,
      }),
    );
    writeFileSync(join(this.#home, '.gitconfig'), '[user]\nname = teamd demo\nemail = demo@example.com\n');
    mkdirSync(cwd);
    for (const [name, text] of Object.entries(projectFiles(isWatched))) writeFileSync(join(cwd, name), text);
    this.#git('-c', 'init.defaultBranch=main', 'init');
    this.#git('add', '.');
    this.#git('commit', '--message', 'Open the shop');
  }

  #git(...args: string[]): void {
    try {
      execFileSync('git', args, { cwd: this.person.cwd, env: { ...this.#env, PATH: process.env.PATH }, stdio: 'pipe' });
    } catch (error) {
      if (codeOf(error) !== 'ENOENT') throw error;
      throw new TeamdError('config', 'The demo needs git, which is not on PATH. Install it, and try again.');
    }
  }

  run(bundle: Bundle): ChildProcessWithoutNullStreams {
    if (this.#isRemoved) throw new TeamdError('cancelled', 'The demo has ended.');
    const child = spawn(process.execPath, [bundlePath(bundle)], { cwd: this.person.cwd, env: this.#env });
    this.#children.push({ child, closed: once(child, 'close') });
    return child;
  }

  async remove(): Promise<void> {
    this.#isRemoved = true;
    // The relay and the hook go first, since they would start the daemon again.
    for (const { child } of this.#children) child.kill();
    await Promise.allSettled(this.#children.map(({ closed }) => closed));
    await stopDaemon(this.person);
    rmSync(this.#home, { recursive: true, force: true, maxRetries: 5 });
  }
}
