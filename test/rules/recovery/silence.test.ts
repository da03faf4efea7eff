import { PassThrough } from 'node:stream';
import { Connection } from '@teamd/shared/client/connection';
import { expect, onTestFinished, test, vi } from 'vitest';

/** A connection whose other end answers pings while it `isAwake`, and nothing else by itself. */
function connected() {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const daemon = { isAwake: true, frames: [], say: (frame) => listener(Buffer.from(`${JSON.stringify(frame)}\n`)) };
  let listener: (chunk: Buffer) => void;
  const write = (line) => {
    const frame = JSON.parse(line);
    daemon.frames.push(frame);
    if (frame.method === 'ping' && daemon.isAwake) daemon.say({ id: frame.id, result: {} });
  };
  const onData = (added) => {
    listener = added;
  };
  const connection = new Connection({ socket: Object.assign(new PassThrough(), { write }), onData });
  const call = (name, args = {}) => connection.request('call', { name, args, requestId: name });
  return { connection, daemon, call };
}

test('a call may wait for an hour on a daemon that answers pings', async () => {
  const { daemon, call } = connected();
  const waiting = call('run_agent');
  await vi.advanceTimersByTimeAsync(3_600_000);
  daemon.say({ id: 1, result: { value: 'done' } });
  expect(await waiting).toEqual({ value: 'done' });
  expect(vi.getTimerCount()).toBe(0);
});

test('a call fails after 8 s of silence, and mail that then comes for it is given back', async () => {
  const { daemon, call } = connected();
  const outcome = vi.fn();
  call('inbox_read').then(outcome, outcome);
  await vi.advanceTimersByTimeAsync(60_000);
  daemon.isAwake = false;
  await vi.advanceTimersByTimeAsync(7_999);
  expect(outcome).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1);
  expect(outcome.mock.calls).toMatchObject([[{ code: 'unresponsive' }]]);

  daemon.say({ id: 1, result: { value: {}, handover: 'late' } });
  expect(daemon.frames.slice(-2)).toEqual([
    { method: 'cancel', params: { id: 1 } },
    { method: 'confirm', params: { handover: 'late', delivered: false } },
  ]);
});

test("a lead's waiter and a view of the log wake nobody", () => {
  const { connection, call } = connected();
  void connection.request('wait', { moment: 'finished', at: 0 });
  void call('events', { after: 0, wait: true });
  expect(vi.getTimerCount()).toBe(0);
});
