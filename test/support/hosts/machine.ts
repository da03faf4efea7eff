// What every test host has: a home, programs and variables of its own, in a folder outside the world's.
import {
  appendFileSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import which from 'which';
import { fakePaths } from '../../fakes/claude/state.mjs';
import { processesWithHome, signal } from '../../real/support/processes.ts';
import { until } from '../until.ts';
import { REPOSITORY } from '../world.ts';

export const quoted = (word) => `'${word.replaceAll("'", `'\\''`)}'`;

export class Machine {
  // Not the system's own temporary folder, whose path may be too long for a socket.
  root = realpathSync(mkdtempSync('/tmp/teamd-host-'));
  home = join(this.root, 'home');
  bin = join(this.root, 'bin');
  /** All that a program there starts with. A change counts from the next connection. */
  env = { HOME: this.home, PATH: this.bin, TMPDIR: join(this.root, 'tmp') };

  /** It is closed after `world`, so that the daemon can still reach it as it stops. */
  constructor(world, env = {}) {
    for (const folder of Object.values(this.env)) mkdirSync(folder);
    Object.assign(this.env, env);
    symlinkSync(process.execPath, join(this.bin, 'node'));
    this.allowPrograms('git', 'sh');
    const closeWorld = world.close.bind(world);
    world.close = () => closeWorld().finally(() => this.close());
  }

  /** Puts programs of this machine on the host's PATH. */
  allowPrograms(...programs) {
    for (const program of programs) symlinkSync(which.sync(program), join(this.bin, program));
  }

  /** Writes text or JSON. A relative path is in its home. */
  write(path, content, mode = 0o644) {
    const file = resolve(this.home, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content), { mode });
    return file;
  }

  read(path) {
    return readFileSync(resolve(this.home, path), 'utf8');
  }

  /**
   * Installs a copy of the fake `claude`, with conversations of its own. Returns pairs of a path of the world's and one
   * here. Once they are joined, `world.journal` and `world.openGate` cover the workers here too.
   */
  installFake(world) {
    const fakes = join(this.root, 'fakes');
    cpSync(join(REPOSITORY, 'test/fakes'), fakes, { recursive: true });
    const main = quoted(join(fakes, 'claude/main.mjs'));
    this.write(join(this.bin, 'claude'), `#!/bin/sh\nexec ${quoted(process.execPath)} ${main} "$@"\n`, 0o755);
    const [there, here] = [fakePaths(world.home), fakePaths(this.home)];
    for (const { journal } of [there, here]) appendFileSync(journal, '');
    return ['journal', 'gates'].map((name) => [there[name], here[name]]);
  }

  /** The ids of the host's processes whose command line matches. */
  processes(pattern = /./, parent = undefined) {
    return processesWithHome(this.home)
      .filter((process) => pattern.test(process.command) && (!parent || process.parent === parent))
      .map(({ pid }) => pid);
  }

  /** Empty for a process that has ended. */
  environmentOf(pid) {
    try {
      return readFileSync(`/proc/${pid}/environ`, 'utf8');
    } catch {
      return '';
    }
  }

  async close() {
    await until("the host's processes to end", () => !this.processes().filter((pid) => signal(pid)).length);
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}
