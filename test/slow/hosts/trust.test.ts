// A host is believed in nothing but what its own workers say as themselves.
import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { teamOnHosts } from '../../support/core/on-hosts.ts';
import { readMail } from '../../support/core/test-world.ts';

/** Speaks on a channel of ann's as a helper that checks nothing would, and resolves with the daemon's answers. */
async function rig() {
  const team = await teamOnHosts({ big: {}, far: {} }, { ann: { host: 'big' }, bob: { host: 'far' }, cy: {} });
  const { world, hosts } = team;
  const runOn = (host: string) => [...hosts[host].lives[0].workers.keys()][0];
  let channel = 100;
  const speak = async (requests: object[], run = runOn('big')) => {
    const before = hosts.big.traffic.down.length;
    hosts.big.inject({ is: 'open', channel: ++channel, run });
    for (const [id, request] of requests.entries())
      hosts.big.inject({ is: 'data', channel, text: JSON.stringify({ id, params: {}, ...request }) });
    await world.settle();
    const frames = hosts.big.traffic.down
      .slice(before)
      .trim()
      .split('\n')
      .map((line: string) => JSON.parse(line));
    hosts.big.inject({ is: 'close', channel });
    return frames.map(({ is, text }: { is: string; text?: string }) => (text ? JSON.parse(text) : is));
  };
  const hello = (speaker: object) => ({
    method: 'hello',
    params: { speaker, pid: 1, cwd: world.project, env: { A: 'b' } },
  });
  const as = (name: string) => hello({ role: 'worker', token: world.worker(name).launch.token });
  return { ...team, runOn, speak, hello, as };
}

const call = (name: string, args = {}) => ({ method: 'call', params: { name, args, requestId: randomUUID() } });
const refused = (code: string) => ({ error: { code } });

test('a host cannot be the person, a lead, or a worker of another machine', async () => {
  const { speak, hello, as, runOn } = await rig();
  const lead = { client: 'claude', pid: 1, startTime: 'then' };
  for (const greeting of [hello({ role: 'user' }), hello({ role: 'lead', lead }), as('bob'), as('cy')])
    expect(await speak([greeting, call('status')])).toMatchObject([refused('forbidden'), refused('invalid')]);
  expect(await speak([as('bob'), call('task_list')], runOn('far'))).toEqual(['close']);
});

test("as its own worker it has that worker's tools, and cannot stop, replace or question the daemon", async () => {
  const { speak, as, lead } = await rig();
  const answers = await speak([
    as('ann'),
    { method: 'stop' },
    { method: 'replace', params: { node: '/bin/sh', bundle: 'x' } },
    { method: 'prove', params: { challenge: 'x' } },
    { method: 'attend' },
    call('worker_add', { name: 'mole' }),
    call('status'),
    call('send_message', { text: '@lead Hello' }),
  ]);
  const codes = answers.sort((a, b) => a.id - b.id).map(({ error }) => error?.code);
  expect(codes).toEqual([undefined, ...Array(6).fill('forbidden'), undefined]);
  expect(await readMail(lead)).toMatchObject([{ from: 'ann', text: expect.stringContaining('Hello') }]);
});

test('it cannot hide an open call from the count behind another with its id', async () => {
  const { speak, as } = await rig();
  const answers = await speak([
    as('ann'),
    { ...call('task_list'), id: 7 },
    { method: 'cancel', params: { id: 0 }, id: 7 },
  ]);
  expect(answers).toContainEqual({ error: { code: 'invalid', message: expect.stringContaining('still open') } });
});

test('it cannot emit events for a worker of another host', async () => {
  const { world, hosts, runOn } = await rig();
  hosts.big.inject({ is: 'event', run: runOn('far'), event: { type: 'exited', how: 'status 1', stderr: '' } });
  const bob = world.worker('bob');
  await world.clock.advance(10_000);
  expect(world.worker('bob')).toBe(bob);
});
