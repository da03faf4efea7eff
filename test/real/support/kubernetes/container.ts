// What stands in for a pod's container: plain processes, with folders of their own in place of its volumes.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '../../../support/until.ts';

/** Stands for the pod's user: one with no entry in the user database, who cannot read the person's folders. */
const STRANGER = { uid: 61_000, gid: 61_000 };
/** Only root can become another user. */
const USER = spawnSync(process.execPath, ['--version'], { ...STRANGER, cwd: '/' }).status === 0 ? STRANGER : {};

export class Container {
  readonly home: string;
  readonly main;
  /** Resolves with the status of its main process, once none of its processes is left. */
  readonly ended: Promise<number>;
  readonly #options;

  /** `idleSeconds` takes the place of the watchdog's quarter of an hour. It then waits for a SIGCONT. */
  constructor(folder: string, { spec }, variables: object, idleSeconds?: number) {
    const [{ command, env, volumeMounts, workingDir }] = spec.containers;
    const volumes = new Map(volumeMounts.map(({ mountPath }) => [mountPath, mkdtempSync(join(folder, 'v'))]));
    for (const volume of volumes.values()) chmodSync(volume, 0o777);
    const own = Object.fromEntries(env.map(({ name, value }) => [name, volumes.get(value) ?? value]));
    this.home = own.HOME;
    this.#options = {
      cwd: volumes.get(workingDir),
      env: { ...variables, ...own, TMPDIR: volumes.get('/tmp') },
      ...USER,
    };
    // As a kubelet does.
    const words = command.map((word) => word.replaceAll('$$', '$'));
    this.main = this.exec(idleSeconds ? words.with(-1, String(idleSeconds)) : words);
    if (idleSeconds) this.main.kill('SIGSTOP');
    this.ended = once(this.main, 'exit').then(async ([status]) => {
      await until('the processes of a pod to end', () => this.#killAll() === 0);
      return status ?? 137;
    });
  }

  exec([program, ...args]: string[]) {
    return spawn(program, args, this.#options);
  }

  /** All that were started in it have its own, unique home folder. */
  pids(): number[] {
    const isInside = (pid: string) => {
      try {
        return readFileSync(`/proc/${pid}/environ`, 'latin1').split('\0').includes(`HOME=${this.home}`);
      } catch {
        return false;
      }
    };
    return readdirSync('/proc').filter(isInside).map(Number);
  }

  #killAll(): number {
    const pids = this.pids();
    for (const pid of pids) {
      try {
        process.kill(pid, 'SIGKILL');
      } catch (error) {
        if (error.code !== 'ESRCH') throw error;
      }
    }
    return pids.length;
  }
}
