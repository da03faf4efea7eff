import { once } from 'node:events';
import { type AddressInfo, createServer, type Server, type Socket } from 'node:net';
import { messageOf, TeamdError } from '@teamd/shared/errors';
import type { Environment } from '@teamd/shared/names';
import writeFileAtomic from 'write-file-atomic';
import type { Settings } from '../../config/settings.ts';
import type { Services, WebPage } from '../../operations/call.ts';
import type { WebPort } from '../../store/web.ts';
import { Queues } from '../../support/queues.ts';
import { desktopOpener } from './desktop.ts';
import type { Http } from './http.ts';
import { SignIn } from './sign-in.ts';

const HOST = '127.0.0.1';
const FURTHER_PORTS = 12;
const LAST_PORT = 65_535;

interface Serving extends WebPort {
  server: Server;
}

const urlOf = ({ port }: WebPort) => `http://${HOST}:${port}/`;

function portsFrom(wanted: number): number[] {
  const ports = Array.from({ length: FURTHER_PORTS + 1 }, (_, index) => wanted + index);
  return wanted === 0 ? [0] : ports.filter((port) => port <= LAST_PORT);
}

async function listen(server: Server, ports: number[]): Promise<number> {
  let failure: unknown;
  for (const port of ports) {
    try {
      await once(server.listen(port, HOST), 'listening');
      return (server.address() as AddressInfo).port;
    } catch (error) {
      failure = error;
    }
  }
  throw new TeamdError(
    'unavailable',
    `The web page found no free port from ${ports[0]} to ${ports.at(-1)} (${messageOf(failure)}). Set web_port to another, and run \`teamd ui\`.`,
  );
}

/** The web page's server. It starts when first asked for, and the daemon does without it if no port is free. */
export class WebServer implements WebPage {
  readonly #services: Services;
  readonly #signIn: SignIn;
  readonly #queues = new Queues();
  readonly #sockets = new Set<Socket>();
  #serving: Serving | undefined;
  #http: Http | undefined;
  #hasOpened = false;

  constructor(services: Services) {
    this.#services = services;
    this.#signIn = new SignIn(services.store, services.clock);
  }

  /** Goes back to the last port, where a page may be waiting. */
  async recover(): Promise<void> {
    const { store, log } = this.#services;
    const last = store.web.lastPort();
    if (!last || !(store.web.hasBrowsers() || store.teams.active().length > 0)) return;
    await this.#serve(last.wanted, [last.port]).catch((error: unknown) => log.write(messageOf(error)));
  }

  async announce({ web_port, web_auto_open }: Settings, env: Environment): Promise<string> {
    const serving = await this.#serve(web_port);
    if (web_auto_open && !this.#hasOpened && !this.#http?.hasPages()) this.#open(serving, env);
    return urlOf(serving);
  }

  async invite({ web_port }: Settings, desktop?: Environment): Promise<{ url: string; link?: string }> {
    const serving = await this.#serve(web_port);
    const isOpened = desktop !== undefined && this.#open(serving, desktop);
    return { url: urlOf(serving), link: isOpened ? undefined : this.#link(serving) };
  }

  close(): void {
    for (const socket of this.#sockets) socket.destroy();
    this.#serving?.server.close();
    this.#serving = undefined;
  }

  /** The HTTP libraries are loaded for the first browser, so a daemon that has none stays small. */
  async #accept(socket: Socket): Promise<void> {
    this.#sockets.add(socket);
    socket.on('error', () => {}).once('close', () => this.#sockets.delete(socket));
    const { speakHttp } = await import('./http.ts');
    this.#http ??= speakHttp(this.#services, this.#signIn);
    this.#http.take(socket);
  }

  #link(serving: Serving): string {
    return `${urlOf(serving)}sign-in?token=${this.#signIn.newToken()}`;
  }

  /** Through a private file, since every user of a machine can read a command line. */
  #open(serving: Serving, env: Environment): boolean {
    const opener = desktopOpener(env);
    if (!opener) return false;
    const { signInPage } = this.#services.paths;
    const html = `<!doctype html><title>teamd</title><meta http-equiv="refresh" content="0; url=${this.#link(serving)}">\n`;
    writeFileAtomic.sync(signInPage, html, { mode: 0o600, fsync: false });
    this.#services.host.openForPerson({ command: opener, args: [signInPage] }, env);
    this.#hasOpened = true;
    return true;
  }

  /** A changed `web_port` counts once no page is open. */
  #serve(wanted: number, preferred: number[] = []): Promise<Serving> {
    const { store, log, retryQueue } = this.#services;
    return this.#queues.run('port', async () => {
      const current = this.#serving;
      if (current && (current.wanted === wanted || this.#http?.hasPages())) return current;
      this.close();
      const options = { pauseOnConnect: true, allowHalfOpen: true, noDelay: true };
      const server = createServer(options, (socket) => void this.#accept(socket));
      const port = await listen(server, [...preferred, ...portsFrom(wanted)]);
      server.on('error', (error) => log.error('serving the web page', error));
      retryQueue.run(() => store.web.setPort({ wanted, port }));
      this.#serving = { wanted, port, server };
      return this.#serving;
    });
  }
}
