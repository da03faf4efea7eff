import { existsSync, rmSync, watch, writeFileSync } from 'node:fs';
import { ownProgram, spawnDaemon } from '@teamd/shared/client/daemon-program';
import { version } from '@teamd/shared/installation';
import type { HomePaths } from '@teamd/shared/paths';
import { platform } from '@teamd/shared/platform/index';
import { readProcess } from '@teamd/shared/process-identity';
import type { DaemonProgram } from '@teamd/shared/wire/protocol';
import writeFileAtomic from 'write-file-atomic';
import { Core } from './core.ts';
import { HOME_README } from './home-readme.ts';
import { LocalHost } from './hosts/local/host.ts';
import { keepAwake } from './hosts/local/keep-awake.ts';
import { pipesOn } from './hosts/local/pipes.ts';
import { systemRoutes } from './hosts/remote/routes.ts';
import type { Services, WebPage } from './operations/call.ts';
import type { Lifecycle } from './servers/peer.ts';
import { serveSocket, serveTunnels } from './servers/socket.ts';
import { WebServer } from './servers/web/server.ts';
import { systemClock as clock } from './support/clock.ts';
import type { Log } from './support/log.ts';
import { systemProcesses as processes } from './support/processes.ts';

/** The core with its servers, on this machine. Its process must hold the lock. */
export class Daemon implements Lifecycle {
  leaving: Lifecycle['leaving'];
  readonly #core: Core;
  readonly #services: Services;
  readonly #web: WebServer;
  #server: Awaited<ReturnType<typeof serveSocket>> | undefined;
  #successor: Promise<unknown> | undefined;
  #ended: Promise<void> | undefined;

  constructor(paths: HomePaths, log: Log, handoffState: string | undefined) {
    const web: WebPage = {
      announce: (settings, env) => this.#web.announce(settings, env),
      invite: (settings, desktop) => this.#web.invite(settings, desktop),
    };
    this.#core = new Core({
      paths,
      log,
      clock,
      host: new LocalHost(paths, clock),
      routes: systemRoutes(paths, clock, pipesOn(paths, clock)),
      processes,
      web,
      keepAwake,
      env: process.env,
      handoffState,
    });
    this.#services = this.#core.services;
    this.#web = new WebServer(this.#services);
    serveTunnels(this.#services, this);
  }

  async start(): Promise<void> {
    const { paths, log } = this.#services;
    await this.#core.start();
    this.#attempt('writing to the home folder', () => {
      const record = { ...ownProgram(), pid: process.pid, startTime: readProcess(process.pid)?.startTime };
      writeFileAtomic.sync(paths.daemonRecord, JSON.stringify(record), { mode: 0o600, fsync: false });
      writeFileSync(paths.readme, HOME_README, { mode: 0o600 });
    });
    await this.#web.recover();
    this.#server = await serveSocket(this.#services, this);
    log.write(`teamd ${version()} started, pid ${process.pid}`);
    for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => void this.#end('replace', signal));
    const watched = platform.watchedFor(paths.socket);
    if (!watched) return;
    // Nobody could reach it or start another, as when the home folder has been deleted.
    this.#attempt('watching the socket', () => {
      watch(watched, () => existsSync(paths.socket) || void this.#end('replace', 'its socket was removed'));
    });
  }

  stop(): Promise<void> {
    this.#attempt('marking the stop', () => writeFileSync(this.#services.paths.stopped, '', { mode: 0o600 }));
    this.#server?.refuseOpenCalls();
    return this.#end('stop', 'teamd stop');
  }

  async replace(program: DaemonProgram): Promise<void> {
    const { paths, settings } = this.#services;
    this.#successor ??= spawnDaemon(paths, program, settings.handoffState()).catch((error: unknown) => {
      this.#successor = undefined;
      throw error;
    });
    await this.#successor;
    await this.#end('replace', 'it makes way for another');
  }

  /** Resolves when the workers have ended. The process exits once that has been answered. */
  #end(leaving: NonNullable<Lifecycle['leaving']>, why: string): Promise<void> {
    const { store, paths, log } = this.#services;
    this.leaving ??= leaving;
    this.#web.close();
    this.#ended ??= this.#core.stop().then(async () => {
      this.#attempt('recording the stop', () => store.events.append('daemon.stopped', {}, { why }));
      if (existsSync(paths.home)) log.write(`stopped: ${why}`);
      await log.close();
      setImmediate(() => {
        if (platform.isSocketAFile) rmSync(paths.socket, { force: true });
        store.close();
        process.exit(0);
      });
    });
    return this.#ended;
  }

  /** For what the daemon can do without, as on a full disk. */
  #attempt(what: string, work: () => void): void {
    try {
      work();
    } catch (error) {
      this.#services.log.error(what, error);
    }
  }
}
