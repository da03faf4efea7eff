import { EventEmitter } from 'node:events';
import { chmodSync, rmSync } from 'node:fs';
import { TeamdError } from '@teamd/shared/errors';
import { limits } from '@teamd/shared/limits';
import { platform } from '@teamd/shared/platform/index';
import { listen } from '@teamd/shared/wire/ipc';
import { lineSplitter, parseObject } from '@teamd/shared/wire/lines';
import { encodeFrame, type ResponseFrame } from '@teamd/shared/wire/protocol';
import type { Tunnel } from '../hosts/remote/contract.ts';
import type { Services } from '../operations/call.ts';
import { failureOf } from './failure.ts';
import { parseRequest } from './frames.ts';
import { deferLongFrames } from './long-frames.ts';
import { type Lifecycle, Peer } from './peer.ts';

/** A client that has stopped reading is dropped past this, so that it cannot grow the daemon. */
const MAX_UNSENT_BYTES = 4 * limits.frameBytes;
/** Time for a client that is still writing to read why it is being dropped. */
const HANG_UP_MS = 1_000;

/** Far more than a model calls at once. */
const MAX_OPEN_FROM_HOST = 200;

/** `token` is given for a relay on a host. */
type Client = Omit<Tunnel, 'token'> & { token?: string };

const stopped = () =>
  new TeamdError('unavailable', 'teamd was stopped with `teamd stop`. The next call starts it again.');

function serve(
  { socket, onData, token }: Client,
  services: Services,
  lifecycle: Lifecycle,
  daemon?: EventEmitter,
): void {
  const peer = new Peer(services, lifecycle, token);
  const open = new Map<number, { controller: AbortController; isCall: boolean }>();

  const write = (frame: ResponseFrame) => {
    if (socket.writableLength > MAX_UNSENT_BYTES) socket.destroy();
    else if (socket.writable) socket.write(encodeFrame(frame));
  };
  const fail = (id: number | undefined, error: unknown) =>
    write({ id, error: failureOf(services, 'serving a request', error) });
  const hangUp = (error: TeamdError) => {
    fail(undefined, error);
    socket.end();
    services.clock.after(HANG_UP_MS, () => socket.destroy());
  };

  const respond = async (frame: Record<string, unknown>, id: number | undefined) => {
    const request = parseRequest(frame);
    if (request.method === 'cancel') return open.get(request.params.id)?.controller.abort();
    if (request.method === 'ping') return write({ id, result: {} });
    if (lifecycle.leaving === 'stop' && request.method === 'call') throw stopped();
    // Left unanswered, it is repeated to the next daemon.
    if (lifecycle.leaving && !['confirm', 'stop'].includes(request.method)) return;
    const isUncounted = id === undefined || open.size >= MAX_OPEN_FROM_HOST;
    if (token !== undefined && request.method === 'call' && isUncounted)
      throw new TeamdError('limit', 'Too many calls are open at once. Wait for their answers.');
    const controller = new AbortController();
    if (id !== undefined) open.set(id, { controller, isCall: request.method === 'call' });
    const progress = (text: string) => id !== undefined && open.has(id) && write({ id, progress: text });
    const result = await peer.answer(request, controller.signal, progress);
    if (id !== undefined && open.delete(id)) write({ id, result });
  };
  const line = (text: string) => {
    if (!socket.writable || !text.trim()) return;
    const frame = parseObject(text);
    if (!frame)
      return hangUp(
        new TeamdError(
          'invalid',
          "That is not a teamd frame. Send one JSON object per line, or use teamd's own relay.",
        ),
      );
    const id = typeof frame.id === 'number' ? frame.id : undefined;
    // It would take the place of the open one, which would then be neither counted nor ended.
    if (token !== undefined && id !== undefined && open.has(id))
      return hangUp(new TeamdError('invalid', 'A request with that id is still open.'));
    respond(frame, id).catch((error: unknown) => {
      open.delete(id ?? Number.NaN);
      if (lifecycle.leaving !== 'replace') fail(id, error);
    });
  };
  const overflow = () =>
    hangUp(new TeamdError('limit', 'The frame is larger than the limit of 8 MiB. Send less at a time.'));

  // Otherwise the client would repeat the call, and so start the daemon again.
  const refuseOpenCalls = () => {
    for (const [id, { isCall }] of open) if (isCall && open.delete(id)) fail(id, stopped());
  };
  daemon?.on('stop', refuseOpenCalls);
  onData(lineSplitter(limits.frameBytes, { line: deferLongFrames(services.clock, line), overflow }));
  socket.once('close', () => {
    daemon?.off('stop', refuseOpenCalls);
    for (const { controller } of open.values()) controller.abort();
    peer.close();
  });
}

export function serveTunnels(services: Services, lifecycle: Lifecycle): void {
  services.hosts.on('relay', (tunnel) => serve(tunnel, services, lifecycle));
}

/** Only the holder of the lock may call this, since it replaces the socket. */
export async function serveSocket(services: Services, lifecycle: Lifecycle): Promise<{ refuseOpenCalls(): void }> {
  const { socket } = services.paths;
  // Each connection listens.
  const daemon = new EventEmitter().setMaxListeners(0);
  if (platform.isSocketAFile) rmSync(socket, { force: true });
  await listen(socket, (pipe) => serve(pipe, services, lifecycle, daemon));
  if (platform.isSocketAFile) chmodSync(socket, 0o600);
  return { refuseOpenCalls: () => void daemon.emit('stop') };
}
