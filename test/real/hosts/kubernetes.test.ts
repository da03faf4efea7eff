// Pods, with the real API server, scheduler and kubectl, as a user who has only the manual's Role. It is one file,
// since the control plane takes long to start.
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { readJournal } from '../../fakes/claude/state.mjs';
import { script } from '../../fakes/mail.mjs';
import { until } from '../../support/until.ts';
import { untilEnded } from '../../support/world.ts';
import { sharedCluster } from '../support/kubernetes/cluster.ts';
import { freePort } from '../support/kubernetes/control-plane.ts';
import { IMAGES, pathOf } from '../support/kubernetes/node.ts';
import { teamOn } from '../support/kubernetes/team.ts';
import { personIn } from '../support/kubernetes/transport.ts';

const cluster = sharedCluster();
const { plane, node } = cluster;

const seatOf = (pod) => pod.metadata.labels['teamd/seat'];
const failureOf = (promise) =>
  promise.then(
    () => 'no failure',
    ({ message }) => message,
  );
const untilPhase = (pod, phase) =>
  until(`a pod to be ${phase}`, async () => (await plane.api('GET', pathOf(pod))).status.phase === phase);

async function setUp({ role = {}, login = {} } = {}) {
  const namespace = await cluster.namespace(role);
  const person = personIn(namespace, login);
  return { namespace, person, ...person.daemon() };
}

/** Resolves once the `cat` in the pod runs. */
async function echoing(pipes) {
  pipes.input.write('there?');
  await once(pipes.output, 'data');
  return pipes;
}

describe('a pod', () => {
  test("is admitted as `restricted`, and has the secret's variables, its limits and no token", async () => {
    const { namespace, run, discard } = await setUp();
    const ordinary = { metadata: { name: 'plain' }, spec: { containers: [{ name: 'c', image: IMAGES.good }] } };
    await expect(namespace.create('pods', ordinary)).rejects.toThrow('violates PodSecurity');
    await namespace.create('secrets', { metadata: { name: 'logins' }, stringData: { AGENT_KEY: 'of the pod' } });

    const settings = { secret: 'logins', cpu: 0.5, memory: '1Gi' };
    expect(await run('worker-1', 'echo $AGENT_KEY > ~/key; cat ~/key', settings)).toBe('of the pod\n');
    const [{ spec }] = await namespace.pods();
    const share = { cpu: '500m', memory: '1Gi' };
    expect(spec.containers).toMatchObject([{ resources: { requests: share, limits: share } }]);
    expect(spec).toMatchObject({ automountServiceAccountToken: false, enableServiceLinks: false });

    await discard('worker-1');
    await namespace.untilPods(0);
    expect(await node.containers.get(namespace.placed()[0].metadata.name).ended).toBe(0);
  });

  test('is kept for the next daemon, which deletes those that no worker needs, and none of another home', async () => {
    const { namespace, person, run } = await setUp();
    const other = personIn(namespace).daemon();
    for (const seat of ['worker-1', 'worker-2', 'gate-0']) await run(seat, 'echo mine > ~/note');
    await other.run('worker-2', 'echo theirs > ~/note');

    const next = person.daemon(['worker-1']);
    expect(await next.run('gate-0', 'cat ~/note')).toBe('');
    expect(await next.run('worker-1', 'cat ~/note', { memory: '3Gi' })).toBe('mine\n');
    await next.discard('worker-2');
    expect((await namespace.untilPods(3)).map(seatOf).sort()).toEqual(['gate-0', 'worker-1', 'worker-2']);
    expect(await other.run('worker-2', 'cat ~/note')).toBe('theirs\n');
  });

  test('stays while a program of the daemon runs in it, then ends by itself, and is replaced', async () => {
    const { namespace, open, run, notices } = await setUp();
    node.idleSeconds.set(namespace.name, 2);
    const pipes = await echoing(await open('worker-1'));
    const [pod] = await namespace.pods();
    const container = node.containers.get(pod.metadata.name);
    node.idleSeconds.clear();
    container.main.kill('SIGCONT');
    expect(await Promise.race([container.ended, delay(5_000, 'runs')])).toBe('runs');

    pipes.input.end();
    await untilPhase(pod, 'Succeeded');
    expect(await run('worker-1', 'echo again')).toBe('again\n');
    expect((await namespace.untilPods(1))[0].metadata.name).not.toBe(pod.metadata.name);
    expect(notices).toEqual([]);
  });

  test('that was discarded while the login had expired is deleted later', async () => {
    const { namespace, person, run, discard, clock } = await setUp();
    await run('worker-1', 'true');
    const config = readFileSync(person.kubeconfig, 'utf8');
    writeFileSync(person.kubeconfig, config.replace(plane.tokens.pat, 'expired'));
    await discard('worker-1');
    expect(await namespace.pods()).toHaveLength(1);

    writeFileSync(person.kubeconfig, config);
    clock.skip(30_000);
    await namespace.untilPods(0);
  });

  test('is deleted in its own cluster after the person has switched contexts, though kubectl is set to ask', async () => {
    const { namespace, person, run, discard } = await setUp();
    await run('worker-1', 'true');
    const config = JSON.parse(readFileSync(person.kubeconfig, 'utf8'));
    config.contexts[0].context.namespace = 'default';
    config.contexts.push({ name: 'production', context: { cluster: 'test', user: 'test', namespace: 'default' } });
    writeFileSync(person.kubeconfig, JSON.stringify({ ...config, 'current-context': 'production' }));
    const defaults = [{ command: 'delete', options: [{ name: 'interactive', default: 'true' }] }];
    const preferences = { apiVersion: 'kubectl.config.k8s.io/v1beta1', kind: 'Preference', defaults };
    writeFileSync(join(person.scratch.home, '.kube/kuberc'), JSON.stringify(preferences));

    await discard('worker-1');
    await namespace.untilPods(0);
  });
});

describe('a pod that does not start', () => {
  test.each([
    [
      'its image is not there',
      { image: 'typo:1' },
      /cannot pull its image: "ErrImagePull: .*typo:1.*Correct the host's `image`/,
    ],
    ['its secret is missing', { secret: 'nothing' }, /secret \\"nothing\\" not found.*Create the secret/],
    ['its image has no Node', { image: IMAGES.withoutNode }, /StartError.*needs Node 20/],
    ['its memory is no amount', { memory: '4GB' }, /refuses the pod: .*quantities must match/],
  ])('since %s fails at once, is told of once, and is not left', async (_, settings, why) => {
    const { namespace, open, notices } = await setUp();
    const tryAll = () => Promise.all(['worker-1', 'worker-2'].map((seat) => failureOf(open(seat, settings))));
    expect([...(await tryAll()), ...(await tryAll())]).toEqual(Array(4).fill(expect.stringMatching(why)));
    expect(notices).toEqual([expect.stringMatching(why)]);
    await namespace.untilPods(0);
  });

  test('since the quota is used up is told of once, and again if that comes back much later', async () => {
    const { namespace, open, run, notices, clock } = await setUp();
    await namespace.limit({ pods: '1' }, { pods: '0' });
    await run('worker-1', 'true');
    const why = /over its quota: ".*exceeded quota: share, requested: pods=1/;
    for (const seat of ['worker-2', 'worker-3']) await expect(open(seat)).rejects.toThrow(why);
    expect(notices).toEqual([expect.stringMatching(why)]);

    clock.skip(15 * 60_000);
    await expect(open('worker-2')).rejects.toThrow(why);
    expect(notices).toHaveLength(2);
  });

  test('waits for the share of the quota that a deleted pod still holds', async () => {
    const { namespace, person, run, discard, notices, clock } = await setUp();
    clock.hold();
    await namespace.limit({ pods: '1' }, { pods: '0' });
    await run('gate-0', 'true');
    await discard('gate-0');
    const next = run('gate-0', 'echo ran');
    await until('a third try', () => person.commandLines().filter((line) => line.includes(' create ')).length >= 3);
    await namespace.limit({ pods: '1' }, { pods: '0' });
    expect(await next).toBe('ran\n');
    expect(notices).toEqual([]);
  });

  test("is waited for with others by one kubectl, and fails in the end with the scheduler's reason", async () => {
    const { namespace, person, open, run, notices, clock } = await setUp();
    const seats = Array.from({ length: 20 }, (_, index) => `worker-${index}`);
    const failures = Promise.all(seats.map((seat) => failureOf(open(seat, { cpu: 100 }))));
    const lists = () => person.commandLines().filter((line) => line.includes(' get pods')).length;
    const arePending = (pods) => pods.length === 20 && pods.every(({ status }) => status.conditions);
    await until('20 pending pods', async () => arePending(await namespace.pods()), 120_000);
    const before = lists();
    await until('two more lists', () => lists() >= before + 2);

    const afterwards = lists();
    clock.age(120_000);
    const why = /is pending: "Unschedulable: 0\/1 nodes are available: 1 Insufficient cpu/;
    expect(await failures).toEqual(seats.map(() => expect.stringMatching(why)));
    expect(lists() - afterwards).toBeLessThan(15);
    expect(notices).toEqual([expect.stringMatching(why)]);

    expect(await run('worker-1', 'echo fits', { cpu: 1 })).toBe('fits\n');
    await namespace.untilPods(20);
  });

  test('stops being waited for when the call is cancelled', async () => {
    const { namespace, open, discard, notices } = await setUp();
    const call = new AbortController();
    const failure = failureOf(open('worker-1', { image: IMAGES.slow }, ['cat'], call.signal));
    await namespace.untilPods(1);
    call.abort();
    await discard('worker-1');
    expect(await failure).toBe('The call was cancelled.');
    await namespace.untilPods(0);
    expect(notices).toEqual([]);
  });
});

describe('a pod that is ended', () => {
  const lowOnDisk = { reason: 'Evicted', message: 'The node was low on resource: ephemeral-storage.' };

  test.each([
    ['by its node', { status: lowOnDisk }, /was evicted: "Evicted: The node was low on resource/],
    ['for its memory', { reason: 'OOMKilled' }, /ran out of memory: "OOMKilled". Raise the host's `memory`/],
  ])('%s is told of, and replaced', async (_, ending, why) => {
    const { namespace, open, run, notices } = await setUp();
    await echoing(await open('worker-1'));
    const [pod] = await namespace.pods();
    node.kill(pod, ending);
    await untilPhase(pod, 'Failed');
    expect(await run('worker-1', 'echo again')).toBe('again\n');
    expect(notices).toEqual([expect.stringMatching(why)]);
    await namespace.untilPods(1);
  });

  test("is told of though its node is slow to say why, and the gate's pod is discarded at once", async () => {
    const { namespace, person, open, discard, notices, clock } = await setUp();
    clock.hold();
    const pipes = await echoing(await open('gate-0'));
    const lists = () => person.commandLines().filter((line) => line.includes(' get pods')).length;
    const before = lists();
    node.kill((await namespace.pods())[0], { reason: 'OOMKilled', after: until('lists', () => lists() > before + 3) });
    await once(pipes.output.resume(), 'end');
    await pipes.end();
    await discard('gate-0');
    expect(notices).toEqual([expect.stringContaining('OOMKilled')]);
    await namespace.untilPods(0);
  });

  test('by a drain is told of before the next try, and is replaced though it lingers', async () => {
    const { namespace, open, run, notices } = await setUp();
    await echoing(await open('worker-1'));
    const [pod] = await namespace.pods();
    const { name } = pod.metadata;
    await plane.api('PATCH', pathOf(pod), { metadata: { finalizers: ['example.com/slow-node'] } });
    await namespace.create(`pods/${name}/eviction`, { apiVersion: 'policy/v1', kind: 'Eviction', metadata: { name } });
    await until('a notice', () => notices.length > 0);
    expect(await run('worker-1', 'echo again')).toBe('again\n');
    expect(notices).toEqual([expect.stringMatching(/was evicted: "EvictionByEvictionAPI/)]);
  });
});

describe('kubectl', () => {
  test.each([
    ['a context that is not there', {}, { context: 'typo' }, /no such context: .*typo.*get-contexts/],
    ['an expired login', { user: { token: 'expired' } }, {}, /not logged in: .*Log in to the cluster/],
    ['no login, which it would ask for', { user: {} }, {}, /not logged in: .*Log in to the cluster/],
    ['a namespace of others', {}, { namespace: 'default' }, /lacks a right: .*cannot list resource.*the Role/],
  ])('with %s names the cause and the fix', async (_, login, settings, why) => {
    const { open } = await setUp({ login });
    await expect(open('worker-1', settings)).rejects.toThrow(why);
  });

  test('says so when it is missing, when the server is away, and when the namespace is not there', async () => {
    const { namespace, person, open, notices } = await setUp();
    namespace.admit(person.scratch, { server: `https://127.0.0.1:${await freePort()}` });
    await expect(open('worker-1')).rejects.toThrow(/cannot be reached: .*refused.*Check your network/);
    expect(notices).toEqual([]);
    namespace.admit(person.scratch, { user: { token: plane.tokens.admin } });
    await expect(open('worker-1', { namespace: 'typo' })).rejects.toThrow(/namespace does not exist: .*typo/);
    rmSync(join(person.scratch.bin, 'kubectl'));
    await expect(open('worker-1')).rejects.toThrow('kubectl is not on PATH. Install it.');
  });

  test('is ended, with its login plugin, if that waits for the person', async () => {
    const script = "fs.writeFileSync(process.env.HOME + '/asks', String(process.pid)); setInterval(() => {}, 1e6)";
    const plugin = { command: process.execPath, args: ['-e', script], interactiveMode: 'IfAvailable' };
    const user = { exec: { apiVersion: 'client.authentication.k8s.io/v1', ...plugin } };
    const { person, open, discard, clock } = await setUp({ login: { user } });
    const failure = failureOf(open('worker-1'));
    const asks = join(person.scratch.home, 'asks');
    const pid = await until('the plugin', () => existsSync(asks) && Number(readFileSync(asks, 'utf8')));
    clock.skip(30_000);
    expect(await failure).toMatch(/no answer in 30 s.*Log in to the cluster/);
    await untilEnded(pid);
    const calls = person.commandLines();
    await discard('worker-1');
    expect(person.commandLines()).toEqual(calls);
  });

  test.each([
    ['pods', 'list'],
    ['pods', 'create'],
    ['pods', 'get'],
    ['pods', 'delete'],
    ['pods/exec', 'create'],
  ])("needs the Role's right on %s to %s", async (resource, verb) => {
    // Which verb exec takes depends on the versions of kubectl and the server, so there both go.
    const isKept = (one) => resource === 'pods' && one !== verb;
    const without = (rule) =>
      rule.resources[0] === resource ? { ...rule, verbs: ['watch', ...rule.verbs.filter(isKept)] } : rule;
    const { open, discard, notices, explain } = await setUp({ role: { rules: (all) => all.map(without) } });
    const said = await open('worker-1', {}, ['sh', '-c', 'true']).then(
      ({ ended }) => ended.then(explain),
      ({ message }) => message,
    );
    await discard('worker-1');
    expect([said, ...notices].join('\n')).toMatch(
      new RegExp(`lacks a right: .*cannot ${verb} resource .."?${resource}.*the Role`),
    );
  });
});

describe('a team', () => {
  const inHome = ({ metadata }, file) => join(node.containers.get(metadata.name)?.home ?? '/nowhere', file);
  const isAtGate = (pod) =>
    readJournal({ journal: inHome(pod, '.fake-claude/journal.jsonl') }).some(({ type }) => type === 'gate');
  const untilPod = (namespace, isWanted, earlier = undefined) =>
    until(
      'a pod to get there',
      async () => (await namespace.pods()).find((pod) => pod.metadata.name !== earlier?.metadata.name && isWanted(pod)),
      90_000,
    );
  const making = (file) => [{ write: file, text: `${file}\n` }, { complete: `Made ${file}` }];
  const untilCompleted = (lead, count) =>
    until(
      async () => `${count} completed tasks: ${JSON.stringify(await lead.call('task_list'))}`,
      async () => (await lead.call('task_list', { status: 'completed' })).tasks.length === count,
      120_000,
    );

  test('lands tasks with workers and gates in pods, survives a deleted pod, and leaves none', async () => {
    const namespace = await cluster.namespace();
    await namespace.create('secrets', { metadata: { name: 'logins' }, stringData: { PLACE: 'pod' } });
    const env = { SHOP_API_KEY: 'sk-of-the-person-0123456789' };
    const gates = { task_completed: 'test "$PLACE" = pod && test -z "$SHOP_API_KEY"' };
    const { world, lead, addWorker, commandLines } = await teamOn(namespace, {
      kubernetes: { secret: 'logins' },
      gates,
      env,
    });
    await Promise.all(['ann', 'bob'].map(addWorker));
    await lead.call('task_create', { title: 'Fish', assignee: 'ann', body: script(...making('fish.txt')) });
    await lead.call('task_create', {
      title: 'Chips',
      assignee: 'bob',
      body: script({ gate: 'go' }, ...making('chips.txt')),
    });

    const first = await untilPod(namespace, isAtGate);
    await plane.api('DELETE', pathOf(first));
    writeFileSync(inHome(await untilPod(namespace, isAtGate, first), '.fake-claude/gates/go'), '');
    await untilCompleted(lead, 2);

    const [branch] = world
      .git(world.project, 'branch', '--list', 'teamd/*/all', '--format=%(refname)')
      .trim()
      .split('\n');
    expect(world.git(world.project, 'ls-tree', '--name-only', branch)).toBe('README.md\nchips.txt\nfish.txt\n');
    expect(
      namespace
        .placed()
        .map(seatOf)
        .filter((seat) => seat.startsWith('gate-')).length,
    ).toBeGreaterThanOrEqual(2);
    await namespace.untilPods(2);
    await lead.call('worker_remove', { name: 'ann' });
    await namespace.untilPods(1);
    await lead.call('team_delete', { name: 'crew' });
    await namespace.untilPods(0);
    expect(namespace.placed().flatMap(({ metadata }) => node.containers.get(metadata.name).pids())).toEqual([]);
    expect(JSON.stringify([namespace.placed(), commandLines()])).not.toContain(env.SHOP_API_KEY);
  });

  test("keeps a worker's pod and memory through a killed daemon, whose gate's pod is cleared away", async () => {
    const namespace = await cluster.namespace();
    const gates = { task_completed: ': > ~/checking; until test -e ~/go; do sleep 0.1; done' };
    const { world, lead, addWorker, untilMail } = await teamOn(namespace, { gates });
    await addWorker('ann');
    await lead.call('send_message', { text: '@ann herring' });
    await untilMail(/herring/);
    await lead.call('task_create', { title: 'Fish', assignee: 'ann', body: script(...making('fish.txt')) });
    const isChecking = (pod) => existsSync(inHome(pod, 'checking'));
    const first = await untilPod(namespace, isChecking);

    process.kill(world.daemonPid(), 'SIGKILL');
    await untilEnded(world.daemonPid());
    await lead.call('task_list');
    writeFileSync(inHome(await untilPod(namespace, isChecking, first), 'go'), '');
    await untilCompleted(lead, 1);
    await namespace.untilPods(1);
    await lead.call('send_message', { text: `@ann ${script({ recall: true })}` });
    await untilMail(/I remember: .*herring/);
    expect(
      namespace
        .placed()
        .map(seatOf)
        .filter((seat) => seat.startsWith('worker-')),
    ).toHaveLength(1);
  });

  test("fails worker_add with the cluster's reason, leaves no pod, and tells the lead of an eviction", async () => {
    const namespace = await cluster.namespace();
    const { lead, addWorker, untilMail } = await teamOn(namespace, { kubernetes: { secret: 'logins' } });
    await expect(addWorker('ann')).rejects.toThrow(/logins.*not found.*Create the secret/);
    await namespace.untilPods(0);

    await namespace.create('secrets', { metadata: { name: 'logins' } });
    await addWorker('ann');
    const [pod] = await namespace.untilPods(1);
    node.kill(pod, { status: { reason: 'Evicted', message: 'The node was low on resource: memory.' } });
    expect(await untilMail(/was evicted: .*low on resource: memory/)).toHaveLength(1);
    await lead.call('send_message', { text: '@ann still there?' });
    await untilMail(/ann got: .*still there/s);
    await namespace.untilPods(1);
  });
});

test('`teamd hosts` checks a cluster in a trial pod, which it deletes', async () => {
  const namespace = await cluster.namespace();
  const { world } = await teamOn(namespace);
  expect(await world.teamd('hosts')).toMatchObject({ status: 0, stdout: expect.stringContaining('cluster') });
  expect(namespace.placed()).toHaveLength(1);
  await namespace.untilPods(0);

  world.configure({ hosts: { cluster: { kubernetes: { image: 'typo:1' } } } });
  expect(await world.teamd('hosts')).toMatchObject({ status: 1, stdout: expect.stringContaining('ErrImagePull') });
  await namespace.untilPods(0);
});
