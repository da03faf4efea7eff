// Does a kubelet's part with plain processes: a real one would change this machine's kernel settings.
// Its reasons and messages imitate a kubelet's.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { WebSocketServer } from 'ws';
import { Container } from './container.ts';
import type { ControlPlane } from './control-plane.ts';

export const IMAGES = { good: 'agents:1', withoutNode: 'alpine:3', slow: 'huge:1' };
export const TOO_LITTLE_MEMORY = '8Mi';
const CHANNELS = { stdin: 0, stdout: 1, stderr: 2, status: 3, close: 255 };

export const pathOf = ({ metadata }) => `/api/v1/namespaces/${metadata.namespace}/pods/${metadata.name}`;

const unlessGone = (error) => {
  if (error.status !== 404) throw error;
};

export class StandInNode {
  /** By the name of their pod, ended ones too. */
  readonly containers = new Map<string, Container>();
  /** Every pod that was placed here, as it was then. */
  readonly placed = [];
  /** By namespace. */
  readonly idleSeconds = new Map<string, number>();
  readonly #endings = new Map<string, object>();
  readonly #work = new Map<string, Promise<unknown>>();
  #server;
  #isStopped = false;

  /** `bin` holds the programs of the one image that works. */
  constructor(
    private readonly plane: ControlPlane,
    private readonly folder: string,
    private readonly bin: string,
  ) {}

  async start(): Promise<void> {
    const { plane } = this;
    this.#server = createServer({ cert: readFileSync(plane.certificate), key: readFileSync(plane.key) });
    new WebSocketServer({ server: this.#server }).on('connection', (socket, { url }) => this.#exec(socket, url));
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    const room = { cpu: '64', memory: '256Gi', pods: '250' };
    await plane.api('POST', '/api/v1/nodes', {
      metadata: { name: 'stand-in', labels: { 'kubernetes.io/os': 'linux' } },
      status: {
        capacity: room,
        allocatable: room,
        addresses: [{ type: 'InternalIP', address: '127.0.0.1' }],
        daemonEndpoints: { kubeletEndpoint: { Port: this.#server.address().port } },
      },
    });
    await plane.watch('/api/v1/pods', ({ type, object: pod }) => {
      if (!pod.spec.nodeName || this.#isStopped) return;
      const { name } = pod.metadata;
      const before = this.#work.get(name);
      if (!before) this.#work.set(name, this.#admit(pod).catch(unlessGone));
      else if (type === 'DELETED' || pod.metadata.deletionTimestamp)
        this.#work.set(name, before.then(() => this.#remove(pod)).catch(unlessGone));
    });
  }

  #setStatus(pod, phase: string, state: object, more = {}) {
    const [{ name, image }] = pod.spec.containers;
    const containerStatuses = [{ name, image, imageID: '', ready: 'running' in state, restartCount: 0, state }];
    return this.plane.api('PATCH', `${pathOf(pod)}/status`, { status: { phase, containerStatuses, ...more } });
  }

  async #admit(pod): Promise<unknown> {
    this.placed.push(pod);
    const [{ image, resources, envFrom = [] }] = pod.spec.containers;
    const wait = (reason: string, message?: string) =>
      this.#setStatus(pod, 'Pending', { waiting: { reason, message } });
    if (image === IMAGES.slow) return wait('ContainerCreating');
    if (image === IMAGES.withoutNode) {
      const message = 'exec: "node": executable file not found in $PATH';
      return this.#setStatus(pod, 'Failed', { terminated: { exitCode: 128, reason: 'StartError', message } });
    }
    if (resources.limits?.memory === TOO_LITTLE_MEMORY)
      return this.#setStatus(pod, 'Failed', { terminated: { exitCode: 137, reason: 'OOMKilled' } });
    if (image !== IMAGES.good) return wait('ErrImagePull', `failed to pull and unpack image "${image}": not found`);
    const variables = { PATH: this.bin };
    const { name, namespace } = pod.metadata;
    for (const { secretRef } of envFrom) {
      const path = `/api/v1/namespaces/${namespace}/secrets/${secretRef.name}`;
      const secret = await this.plane.api('GET', path).catch(unlessGone);
      if (!secret) return wait('CreateContainerConfigError', `secret "${secretRef.name}" not found`);
      for (const [key, value] of Object.entries(secret.data ?? {})) variables[key] = atob(value);
    }
    const container = new Container(this.folder, pod, variables, this.idleSeconds.get(namespace));
    this.containers.set(name, container);
    await this.#setStatus(pod, 'Running', { running: {} });
    void container.ended.then(async (exitCode) => {
      const { reason = exitCode ? 'Error' : 'Completed', status, after } = this.#endings.get(name) ?? {};
      await after;
      const phase = exitCode ? 'Failed' : 'Succeeded';
      if (!this.#isStopped)
        return this.#setStatus(pod, phase, { terminated: { exitCode, reason } }, status).catch(unlessGone);
    });
  }

  async #remove(pod): Promise<void> {
    const container = this.containers.get(pod.metadata.name);
    container?.main.kill('SIGTERM');
    await container?.ended;
    // A test holds a pod back with a finalizer.
    if (!this.#isStopped && !pod.metadata.finalizers)
      await this.plane.api('DELETE', pathOf(pod), { gracePeriodSeconds: 0 });
  }

  /** `reason` is the container's, and `status` is added to the pod's. They are reported once `after` has resolved. */
  kill({ metadata: { name } }, ending: { reason?: string; status?: object; after?: Promise<unknown> }): void {
    this.#endings.set(name, ending);
    this.containers.get(name).main.kill('SIGKILL');
  }

  #exec(socket, url: string): void {
    const { pathname, searchParams } = new URL(url, 'https://node');
    const container = this.containers.get(pathname.split('/')[3]);
    const send = (channel: number, data) => socket.send(Buffer.concat([Buffer.of(channel), Buffer.from(data)]));
    const finish = (status: object) => {
      send(CHANNELS.status, JSON.stringify(status));
      socket.close(1000);
    };
    socket.on('error', () => {});
    if (container.main.exitCode !== null || container.main.signalCode) {
      finish({ status: 'Failure', message: 'container not found' });
      return;
    }
    const child = container.exec(searchParams.getAll('command'));
    for (const name of ['stdout', 'stderr']) child[name].on('data', (data) => send(CHANNELS[name], data));
    child.stdin.on('error', () => {});
    // A lost connection does not end stdin: a program cannot count on that.
    socket.on('message', (frame) => {
      if (frame[0] === CHANNELS.stdin) child.stdin.write(frame.subarray(1));
      if (frame[0] === CHANNELS.close) child.stdin.end();
    });
    child.on('close', (status) => {
      const details = { causes: [{ reason: 'ExitCode', message: String(status ?? 137) }] };
      finish(status === 0 ? { status: 'Success' } : { status: 'Failure', reason: 'NonZeroExitCode', details });
    });
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    this.#server?.close();
    for (const { main } of this.containers.values()) main.kill('SIGKILL');
    await Promise.all([...this.#work.values(), ...Array.from(this.containers.values(), ({ ended }) => ended)]);
  }
}
