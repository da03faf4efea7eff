// A link's life by the manual clock: silence, back-off, old workers, a host that is gone, and a config that changes.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextLoopTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { newRunId, type WorkerEvent, type WorkerLaunch } from '../../../packages/daemon/src/hosts/contract.ts';
import { HostLost } from '../../../packages/daemon/src/hosts/remote/contract.ts';
import { OUTLIVES_MS, SILENCE_MS } from '../../../packages/daemon/src/hosts/remote/timing.ts';
import type { JoinOptions } from '../../support/core/joined-host.ts';
import { teamOnHosts } from '../../support/core/on-hosts.ts';
import { coreWorld, readMail } from '../../support/core/test-world.ts';

const seat = { host: 'big', teamId: 't', name: 'one' };

async function linked({ entry = {}, config = {}, ...options }: JoinOptions & { entry?: object; config?: object } = {}) {
  const world = coreWorld({ byHand: true });
  const big = world.joinHost('big', options);
  world.configure({ ...config, hosts: { big: 'kubernetes' in entry ? entry : { ...big.settings, ...entry } } });
  await world.status();
  const events: WorkerEvent[] = [];
  const gone: string[] = [];
  world.hosts.on('gone', (_, why) => gone.push(why));
  const start = (name: string, more: Partial<WorkerLaunch> = {}, run = newRunId()) => {
    const launch: WorkerLaunch = {
      teamId: 't',
      adapter: 'claude',
      access: 'edit',
      program: { command: 'claude', args: [] },
      cwd: world.paths.home,
      env: {},
      token: newRunId(),
      instructions: `You are "${name}"`,
      teamTools: [],
      ...more,
    };
    return world.hosts.at(seat).startWorker(run, launch, (event) => events.push(event));
  };
  return { world, big, events, gone, start };
}

const hasSettled = (promise: Promise<unknown>) => Promise.race([promise.then(() => true), nextLoopTurn()]);

test('a cut link ends its workers, fails its calls, and comes back while it is kept', async () => {
  const { world, big, events, start } = await linked();
  world.hosts.keep(seat);
  await start('ann');
  world.scriptShell('forever', () => new Promise(() => {}));
  const command = { script: 'forever', cwd: world.paths.home, env: {}, input: '' };
  const open = world.hosts
    .at(seat)
    .runShell(newRunId(), command)
    .catch((error) => error);
  await world.settle();
  big.cut();
  await world.settle();
  const error: HostLost = await open;
  expect(error).toBeInstanceOf(HostLost);
  expect(events).toEqual([{ type: 'lost', error }]);
  expect([world.findWorker('ann'), world.hosts.stateOf('big')]).toEqual([undefined, 'away']);
  await expect(world.hosts.at(seat).link()).rejects.toBe(error);
  await world.during(error.over);
  expect([big.tries, world.hosts.stateOf('big')]).toEqual([2, 'up']);
});

test.each([undefined, 'up', 'down'] as const)('silence (%s) ends both ends in bounded time', async (direction) => {
  const { world, big, events, start } = await linked();
  await start('ann');
  await world.clock.advance(10 * SILENCE_MS);
  big.freeze(direction);
  await world.clock.advance(SILENCE_MS - 1);
  expect([events, big.helpers]).toEqual([[], 1]);
  await world.until('the loss', () => events.length > 0, SILENCE_MS + OUTLIVES_MS);
  await world.until('the worker to end', () => !world.findWorker('ann'), OUTLIVES_MS);
  expect(events).toMatchObject([{ type: 'lost' }]);
});

test('a new helper on the same machine takes a worker at once', async () => {
  const { world, big, events, start } = await linked();
  world.hosts.keep(seat);
  await start('ann');
  big.freeze('up');
  await world.until('a new link', () => big.tries === 2, 2 * SILENCE_MS);
  expect([world.findWorker('ann'), events.length]).toEqual([undefined, 1]);
  expect(await start('bob')).toEqual({ outcome: 'ready' });
});

test.each(['link', 'daemon'])('in another container a worker waits for the old ones, after a lost %s', async (lost) => {
  const { world, big, start } = await linked({ isContainer: true });
  await start('ann');
  big.freeze();
  if (lost === 'daemon') await world.crash().then(() => world.status());
  else await world.until('the loss', () => world.hosts.stateOf('big') === 'away', 2 * SILENCE_MS);
  await world.clock.advance(1_000);
  const stopped = newRunId();
  const [next, cancelled] = [start('bob'), start('cy', {}, stopped).catch((error) => error.code)];
  await world.hosts.at(seat).end(stopped);
  expect(await cancelled).toBe('cancelled');
  expect(await world.hosts.at(seat).arePortsFree(1, 0)).toBe(true);
  await world.clock.advance(OUTLIVES_MS - 1_001);
  expect([world.findWorker('ann'), world.findWorker('bob')]).toEqual([undefined, undefined]);
  await world.clock.advance(1);
  expect([await next, world.findWorker('cy')]).toEqual([{ outcome: 'ready' }, undefined]);
});

test('nothing is waited for when the old workers were seen to end', async () => {
  const { world, start } = await linked({ isContainer: true });
  const run = newRunId();
  await start('ann', {}, run);
  await world.hosts.at(seat).end(run);
  await world.restart();
  expect(await start('bob')).toEqual({ outcome: 'ready' });
});

test('tries back off, the host is gone once, and it recovers', async () => {
  const { world, big, gone } = await linked({ config: { host_gone_s: 300 } });
  big.refuse();
  world.hosts.keep(seat);
  const error: HostLost = await world.hosts
    .at(seat)
    .link()
    .catch((lost) => lost);
  expect(error.message).toBe('The host big cannot be reached. No route to host.');
  await world.clock.advance(299_000);
  expect([big.tries, gone, await hasSettled(error.over)]).toEqual([15, [], undefined]);
  await world.clock.advance(1_000_000);
  expect([gone, world.hosts.stateOf('big'), await hasSettled(error.over)]).toEqual([[error.message], 'gone', true]);
  expect(world.logLines.filter((line) => line.includes('No route'))).toHaveLength(1);
  big.restore();
  await world.until('the host to be up', () => world.hosts.stateOf('big') === 'up');
});

test('a host is not gone while its workers may still run', async () => {
  const { world, big, gone, start } = await linked({ config: { host_gone_s: 1 } });
  world.hosts.keep(seat);
  await start('ann');
  big.refuse();
  big.cut();
  await world.clock.advance(OUTLIVES_MS - 1);
  expect(gone).toEqual([]);
  await world.clock.advance(1);
  expect(gone).toHaveLength(1);
});

test('a host that nobody wants is neither tried again nor given up, and its idle link ends', async () => {
  const { world, big, gone } = await linked();
  big.refuse();
  await expect(world.hosts.at(seat).link()).rejects.toThrow('No route');
  await world.clock.advance(3_600_000);
  expect([big.tries, gone, world.hosts.stateOf('big')]).toEqual([1, [], 'up']);
  big.restore();
  await world.hosts.at(seat).link();
  await world.clock.advance(310_000);
  expect([big.helpers, world.hosts.stateOf('big')]).toEqual([0, 'up']);
});

test('each seat of a cluster has a link, and one that works keeps the host up', async () => {
  const { world, big, gone } = await linked({ entry: { kubernetes: { image: 'i' } }, isContainer: true });
  world.hosts.keep(seat);
  await world.settle();
  big.refuse('Pending.');
  world.hosts.keep({ ...seat, name: 'two' });
  await world.clock.advance(2_000_000);
  expect([gone, world.hosts.stateOf('big')]).toEqual([[], 'up']);
  await world.during(world.hosts.release(seat));
  expect([world.discarded, big.helpers]).toEqual([['one'], 0]);
  await world.until('the host to be gone', () => gone.length > 0, 1_000_000);
});

test('a changed entry moves the link, another limit does not, and a removed one ends it', async () => {
  const { world, big, gone } = await linked();
  const other = world.joinHost('other');
  world.hosts.keep(seat);
  world.configure({ hosts: { big: { ...big.settings, slots: 3, env: ['MORE'] } } });
  await world.clock.advance(SILENCE_MS);
  expect(big.tries).toBe(1);
  world.configure({ hosts: { big: other.settings } });
  await world.until('the move', () => other.helpers === 1 && big.helpers === 0);
  world.configure({ hosts: { big: { kubernetes: { image: 'i' } } } });
  await world.until('a pod', () => other.helpers === 0 && big.helpers === 1);
  world.configure({});
  await world.until('the host to be gone', () => gone.length > 0, 1_000_000);
  expect([gone[0], big.helpers]).toEqual([expect.stringContaining('not under `hosts`'), 0]);
});

test("paths are the helper's, and a missing workspace is told from a missing subfolder", async () => {
  const { world, big, start } = await linked();
  const cwd = join(world.paths.workspaces, 't/ann-1/empty');
  expect(await start('ann', { cwd })).toEqual({ outcome: 'folder_gone' });
  mkdirSync(join(big.paths.workspaces, 't/ann-1'), { recursive: true });
  await start('ann', { cwd, origin: join(world.paths.repositories, 't/checkout') });
  expect(world.worker('ann').launch).toMatchObject({
    cwd: join(big.paths.workspaces, 't/ann-1/empty'),
    origin: join(big.paths.repositories, 't/checkout'),
  });
  expect(big.traffic.down).not.toContain(world.paths.home);
});

test('on a confined host a worker that may edit is not asked, and the others are as they were', async () => {
  const { world, start } = await linked({ entry: { confined: true } });
  await start('ann');
  await start('bob', { access: 'read-only' });
  await start('cy', { tools: ['Read', 'Bash'] });
  expect(['ann', 'bob', 'cy'].map((name) => world.worker(name).launch.access)).toEqual(['full', 'read-only', 'edit']);
});

test("a CLI's huge or odd events are cut or left out, and the link stays", async () => {
  const { world, big, events, start } = await linked({ env: { OWN_TOKEN: 'completed' } });
  await start('ann');
  const ann = world.worker('ann');
  const huge = '\u0001'.repeat(9e6);
  ann.emit({ type: 'tool_result', id: 'x', text: huge, diff: huge, isError: false });
  ann.emit({ type: 'conversation', id: '--resume=../x' });
  ann.emit({ type: 'usage', tokens: -5, usd: 0.25 });
  const asked = ann.askApproval(huge);
  ann.emit({ type: 'turn_ended', result: { outcome: 'completed', text: `completed ${huge}` } });
  await world.settle();
  const shown = JSON.stringify(events).replaceAll('\\u0001', '');
  const text = '\n[The host left out the rest.]';
  expect(JSON.parse(shown)).toEqual([
    {
      type: 'tool_result',
      id: 'x',
      text: expect.stringMatching(/^\n\[… 8,5[\d,]+ characters left out …\]\n$/),
      diff: text,
      isError: false,
    },
    { type: 'usage', tokens: 0, usd: 0.25 },
    { type: 'turn_ended', result: { outcome: 'completed', text: `[hidden] ${text}` } },
  ]);
  expect([ann.answers.get(asked), big.tries]).toEqual([expect.objectContaining({ allow: false }), 1]);
});

test("a worker's message reaches the lead with no round trip", async () => {
  const { world, hosts, lead } = await teamOnHosts({ big: {} }, { ann: { host: 'big' } });
  await world.settle();
  hosts.big.freeze('down');
  void world
    .worker('ann')
    .relay.call('send_message', { text: '@lead One way' })
    .catch(() => {});
  expect(await readMail(lead)).toMatchObject([{ text: expect.stringContaining('One way') }]);
});

const event = (run: string, sent: object) => ({ is: 'event', run, event: sent });
const JUNK: Record<string, (run: string) => (string | object)[]> = {
  text: () => ['Segmentation fault'],
  'an oversized frame': () => [{ is: 'beat', more: 'x'.repeat(9e6) }],
  'an unknown frame': () => [{ is: 'call', id: 1, method: 'runShell', params: {} }],
  'an answer to nothing': () => [{ is: 'result', id: 999, value: null }],
  'negative usage': (run) => [event(run, { type: 'usage', tokens: 1, usd: -100 })],
  'a conversation that is a path': (run) => [event(run, { type: 'conversation', id: '../../.ssh/id' })],
  'a conversation that is a flag': (run) => [event(run, { type: 'conversation', id: '--yolo' })],
  'a pid': (run) => [event(run, { type: 'spawned', pid: 1 })],
  'too many relays': (run) => Array.from({ length: 9 }, (_, index) => ({ is: 'open', channel: 100 + index, run })),
};

test.each(Object.keys(JUNK))('%s ends that link, and no other', async (junk) => {
  const { world, big, events, start } = await linked();
  const other = world.joinHost('other');
  world.configure({ hosts: { big: big.settings, other: other.settings } });
  const otherLink = await world.hosts.at({ ...seat, host: 'other' }).link();
  const run = newRunId();
  await start('ann', {}, run);
  for (const frame of JUNK[junk]?.(run) ?? []) big.inject(frame);
  await world.settle();
  expect(events).toMatchObject([{ type: 'lost', error: { message: expect.stringContaining('has ended: it sent') } }]);
  expect(world.findWorker('ann')).toBeUndefined();
  expect(await world.hosts.at({ ...seat, host: 'other' }).link()).toBe(otherLink);
});
