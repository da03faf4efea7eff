// The real etcd, API server and scheduler, on loopback.
import { spawn } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:https';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { until } from '../../../support/until.ts';
import { REPOSITORY } from '../../../support/world.ts';

export const KUBERNETES_BIN = join(REPOSITORY, '.real-clis/kubernetes/bin');
const START_MS = 150_000;

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

export class ControlPlane {
  /** `admin` may do anything, and `pat` only what a test binds her to. */
  readonly tokens = { admin: randomUUID(), pat: randomUUID() };
  readonly certificate: string;
  readonly key: string;
  server = '';
  readonly #programs = [];

  constructor(readonly folder: string) {
    this.certificate = join(folder, 'apiserver.crt');
    this.key = join(folder, 'apiserver.key');
  }

  #write(name: string, content: string): string {
    writeFileSync(join(this.folder, name), content);
    return join(this.folder, name);
  }

  #start(name: string, flags: object): void {
    const log = openSync(join(this.folder, `${name}.log`), 'w');
    const args = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
    const child = spawn(join(KUBERNETES_BIN, name), args, { env: { HOME: this.folder }, stdio: ['ignore', log, log] });
    this.#programs.push({ child, exited: once(child, 'exit') });
  }

  async start(): Promise<void> {
    if (!existsSync(KUBERNETES_BIN)) throw new Error('Run `node scripts/install-kubernetes.mjs` first.');
    const [etcd, peer] = [`http://127.0.0.1:${await freePort()}`, `http://127.0.0.1:${await freePort()}`];
    this.#start('etcd', {
      'data-dir': join(this.folder, 'etcd'),
      'listen-client-urls': etcd,
      'advertise-client-urls': etcd,
      'listen-peer-urls': peer,
    });
    const port = await freePort();
    this.server = `https://127.0.0.1:${port}`;
    const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    const signingKey = this.#write('accounts.key', privateKey.export({ type: 'pkcs1', format: 'pem' }));
    const { admin, pat } = this.tokens;
    this.#start('kube-apiserver', {
      'etcd-servers': etcd,
      'bind-address': '127.0.0.1',
      'advertise-address': '127.0.0.1',
      'secure-port': port,
      'cert-dir': this.folder,
      'token-auth-file': this.#write('tokens.csv', `${admin},admin,1,system:masters\n${pat},pat,2\n`),
      'authorization-mode': 'RBAC',
      'service-account-issuer': this.server,
      'service-account-key-file': signingKey,
      'service-account-signing-key-file': signingKey,
      'service-cluster-ip-range': '10.0.0.0/24',
      'endpoint-reconciler-type': 'none',
      // They need the controller manager.
      'disable-admission-plugins': 'ServiceAccount,TaintNodesByCondition',
      // So that exec reaches the node as a plain WebSocket.
      'feature-gates': 'TranslateStreamCloseWebsocketRequests=false',
      'kubelet-preferred-address-types': 'InternalIP',
    });
    const log = () => `the API server:\n${readFileSync(join(this.folder, 'kube-apiserver.log'), 'utf8').slice(-2000)}`;
    await until(log, () => this.api('GET', '/readyz').catch(() => false), START_MS);
    const kubeconfig = this.#write('admin.config', this.kubeconfig({ token: admin }));
    this.#start('kube-scheduler', { kubeconfig, 'leader-elect': false, 'secure-port': 0 });
  }

  /** With one context, `test`. */
  kubeconfig(user: object, { server = this.server, namespace = 'default' } = {}): string {
    return JSON.stringify({
      apiVersion: 'v1',
      kind: 'Config',
      'current-context': 'test',
      clusters: [{ name: 'test', cluster: { server, 'certificate-authority': this.certificate } }],
      users: [{ name: 'test', user }],
      contexts: [{ name: 'test', context: { cluster: 'test', user: 'test', namespace } }],
    });
  }

  async #send(method: string, path: string, body?: object) {
    const content = body ? JSON.stringify(body) : '';
    const headers = {
      authorization: `Bearer ${this.tokens.admin}`,
      'content-type': method === 'PATCH' ? 'application/strategic-merge-patch+json' : 'application/json',
      'content-length': Buffer.byteLength(content),
    };
    const sent = request(`${this.server}${path}`, { method, headers, ca: readFileSync(this.certificate) });
    const [response] = await once(sent.end(content), 'response');
    if (response.statusCode < 300) return response;
    throw Object.assign(new Error(`${method} ${path}: ${await text(response)}`), { status: response.statusCode });
  }

  /** Calls the API as `admin`. */
  async api(method: string, path: string, body?: object) {
    const answer = await text(await this.#send(method, path, body));
    return answer.startsWith('{') ? JSON.parse(answer) : answer;
  }

  async watch(path: string, onEvent): Promise<void> {
    // This etcd is too old to let a watch begin at the newest version.
    const input = await this.#send('GET', `${path}?watch=true&resourceVersion=0&timeoutSeconds=7200`);
    createInterface({ input })
      .on('line', (line) => onEvent(JSON.parse(line)))
      // The server is killed in the end.
      .on('error', () => {});
  }

  async stop(): Promise<void> {
    for (const { child } of this.#programs) child.kill('SIGKILL');
    await Promise.all(this.#programs.map(({ exited }) => exited));
  }
}
