// Which machine a worker goes to, and adding several at once.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { teamOnHosts } from '../../support/core/on-hosts.ts';
import { coreWorld, createTeam, readMail } from '../../support/core/test-world.ts';

test('the least loaded host with a free slot is chosen, and slots count over all teams', async () => {
  const { add, lead, places } = await teamOnHosts({ big: { slots: 4 }, small: { slots: 1 } });
  const { started } = await add('w', { host: ['small', 'big'], count: 4 });
  expect(started).toEqual({ small: ['w-1'], big: ['w-2', 'w-3', 'w-4'] });
  await expect(add('x', { host: 'nowhere' })).rejects.toThrow(
    'There is no host "nowhere". Use one of: local, big, small.',
  );
  await expect(add('x', { host: ['small', 'big'], count: 2 })).rejects.toThrow(
    /too few free slots \(small has 1, big has 4/,
  );
  expect(Object.keys(await places())).toHaveLength(4);

  const other = await createTeam(await lead.world.mcpLead(), [], 'u');
  await expect(other.call('worker_add', { name: 'y', host: 'small' })).rejects.toThrow('too few free slots');
  await lead.call('worker_remove', { name: 'w-1' });
  expect(await other.call('worker_add', { name: 'y', host: 'small' })).toMatchObject({ host: 'small' });
});

test('a worker keeps its slot when it is reused or overwritten on a full host', async () => {
  const { add } = await teamOnHosts({ big: { slots: 1 } }, { ann: { host: 'big' } });
  expect(await add('ann', { on_existing: 'reuse', model: 'other' })).toMatchObject({ host: 'big' });
  expect(await add('ann', { on_existing: 'overwrite', host: 'big' })).toMatchObject({ host: 'big' });
});

test('a host that cannot be reached is passed over, and is tried again by the next call', async () => {
  const { add, hosts, places } = await teamOnHosts({ down: {}, up: {} });
  hosts.down.refuse();
  const added = await add('ann', { host: ['down', 'up'] });
  expect(added).toMatchObject({ host: 'up', hint: expect.stringMatching(/passed over.*down.*No route to host/) });
  await expect(add('bob', { host: 'down' })).rejects.toThrow(/bob did not start.*No route to host/);
  hosts.down.restore();
  await add('bob', { host: 'down' });
  expect(await places()).toEqual({ ann: 'up', bob: 'down' });
});

test('count checks room and names before it adds any, and gives the task to each', async () => {
  const { add, lead, places } = await teamOnHosts({}, {}, { config: { max_workers: 3 } });
  await expect(add('w', { count: 4 })).rejects.toThrow("That makes 4 workers, and the team's limit is 3");
  await expect(add('w'.repeat(64), { count: 2 })).rejects.toThrow('too long for a name');
  await add('w-2');
  await expect(add('w', { count: 3, on_existing: 'error' })).rejects.toThrow('"w-2" already exists');
  expect(await places()).toEqual({ 'w-2': 'local' });
  await lead.call('worker_remove', { name: 'w-2' });

  await add('v', { count: 3, task: 'Hello', gather: true });
  expect((await readMail(lead, 3)).map(({ text }) => text).sort()).toEqual([1, 2, 3].map((n) => `v-${n} got: Hello`));
});

test('count says who did not start, and the same call adds only those', async () => {
  const { add, hosts, world } = await teamOnHosts({ down: { slots: 2 }, up: { slots: 2 } });
  hosts.down.refuse();
  const args = { host: ['down', 'up'], count: 4, task: 'Hello' };
  const first = await add('w', args);
  expect(first).toMatchObject({ started: { up: ['w-2', 'w-4'] }, failed: ['w-1', 'w-3'] });
  expect(first.hint).toMatch(/Only 2 of 4 started. w-1, w-3 did not start: .*No route to host/);

  hosts.down.restore();
  expect(await add('w', args)).toMatchObject({ started: { down: ['w-1', 'w-3'] }, existing: ['w-2', 'w-4'] });
  await expect(add('w', args)).rejects.toThrow('w-1 to w-4 are running already');
  await world.settle();
  expect([1, 2, 3, 4].map((n) => world.mailOf(`w-${n}`).length)).toEqual([1, 1, 1, 1]);
});

test('count starts eight at a time on a host, and a daemon that is killed half-way doubles nothing', async () => {
  const { add, world, places } = await teamOnHosts({}, {}, { config: { max_workers: 10 } });
  const env = { FAKE_CLAUDE_ON_START: JSON.stringify([{ hold: 'start' }]) };
  const adding = add('w', { count: 10, env, task: 'Hello' });
  await world.settle();
  expect(world.journal('start')).toHaveLength(8);
  await world.crash();
  await world.openGate('start');
  expect((await world.during(adding)).started.local).toHaveLength(10);
  await world.settle();
  expect(Object.values(await places())).toEqual(Array(10).fill('local'));
  expect(world.journal('input').flatMap(({ mail }) => mail)).toHaveLength(10);
});

test('default_host is for new workers that can have a workspace', async () => {
  const { add, world } = await teamOnHosts({ big: {} }, {}, { config: { default_host: 'big' } });
  expect(await add('ann')).toMatchObject({ host: 'big', branch: expect.any(String) });
  const here = await add('bob', { host: 'local' });
  expect([here.host, here.branch]).toEqual([undefined, undefined]);
  expect((await add('bob', { on_existing: 'reuse', model: 'other' })).host).toBeUndefined();

  const outside = await add('cy', { cwd: world.home });
  expect(outside.host).toBeUndefined();
  expect(outside.hint).toContain('not on default_host, since it can have no workspace');
  await expect(add('di', { cwd: world.home, host: 'big' })).rejects.toThrow('another host needs a workspace');
});

test('a one-off agent stays on this machine', async () => {
  const { world, hosts } = await teamOnHosts({ big: {} }, {}, { config: { default_host: 'big' } });
  await world.during(world.ask('run_agent', { agent: 'explore', prompt: 'Hello', cwd: '.' }));
  expect([world.journal('result').length, hosts.big.tries]).toEqual([1, 0]);
});

test('a pod is kept while its worker sleeps, and goes with a worker that is removed or does not start', async () => {
  const { add, world, hosts, lead } = await teamOnHosts(
    { pods: { kubernetes: { image: 'agents' } } },
    { ann: { host: 'pods' } },
  );
  await world.clock.advance(1_000_000);
  expect([world.findWorker('ann'), hosts.pods.helpers, world.discarded]).toEqual([undefined, 1, []]);
  await lead.call('worker_remove', { name: 'ann' });
  expect(world.discarded).toHaveLength(1);
  const env = { FAKE_CLAUDE_ON_START: JSON.stringify([{ crash: 'Broken' }]) };
  await expect(add('bob', { host: 'pods', env })).rejects.toThrow('Broken');
  await world.settle();
  expect([world.discarded.length, hosts.pods.helpers]).toEqual([2, 0]);
});

test('reuse with another host moves a worker with its files, or leaves it where it was', async () => {
  const team = await teamOnHosts({ one: {}, two: {} }, { ann: { host: 'one' } });
  const { add, hosts, world, sh, places } = team;
  await team.begin('ann', 'echo half > work.txt');
  hosts.two.refuse();
  await expect(add('ann', { on_existing: 'reuse', host: 'two' })).rejects.toThrow('No route to host');
  await world.untilAtGate('ann', 2);
  expect(await places()).toEqual({ ann: 'one' });

  hosts.two.restore();
  await add('ann', { on_existing: 'reuse', host: 'two' });
  await world.settle();
  expect([sh('ann', 'cat work.txt'), team.folderOf('ann')]).toEqual(['half', expect.stringContaining('on-two')]);
  await team.complete('ann');
  await team.until('t1', 'completed');
  expect(team.show('work.txt')).toBe('half');
});

const TEMPLATE = `members:
  coder: { host: [one, two], count: 3 }
  solo: { isolation: worktree }
  reader: { role: explore }
tasks:
  - { title: Look, assignee: coder-3 }
`;

test('a template numbers its members in order, and its plan says where each goes', async () => {
  const { world, lead } = await teamOnHosts({ one: {}, two: {}, usual: {} }, {}, { config: { default_host: 'usual' } });
  world.write(join(world.project, '.teamd/teams/wide.yaml'), TEMPLATE);
  const expected = [
    ['coder-1', 'one'],
    ['coder-2', 'two'],
    ['coder-3', 'one'],
    ['solo', 'usual'],
    ['reader', undefined],
  ];
  const plan = await world.ask('template_plan', { template: 'wide' });
  expect([plan.problems, plan.template.members.map(({ name, host }) => [name, host])]).toEqual([[], expected]);
  await lead.call('team_delete', { name: 't' });
  await lead.call('team_create', { name: 'wide', template: 'wide' });
  expect((await lead.call('worker_list')).workers.map(({ name, host }) => [name, host])).toEqual(expected);
});

test.each([
  ['a: { host: nowhere }', /no host "nowhere"/],
  ['a: { host: big, count: 3 }', /a-3: There are too few free slots/],
  ['a: { count: 0 }', /line 2.*count/],
  ['a: { count: many }', /line 2.*count/],
  ['a: { count: 2 }\n  a-2: coder', /line 3.*a-2 is there twice/],
  ['a: { count: 600 }\n  b: { count: 600 }', /line 3.*over 1000 members/],
])('a template with %j starts nothing', async (members, fault) => {
  const { world, lead } = await teamOnHosts({ big: { slots: 2 } });
  world.write(join(world.project, '.teamd/teams/bad.yaml'), `members:\n  ${members}\n`);
  await expect(lead.call('team_create', { name: 't', template: 'bad' })).rejects.toThrow(fault);
  expect(world.journal('start')).toEqual([]);
});

test("a repository's template puts an editing worker on a confined host only if the user has chosen that", async () => {
  const entries = { box: { confined: true }, usual: { confined: true } };
  const { world } = await teamOnHosts(entries, {}, { config: { default_host: 'usual' } });
  const members =
    'members:\n  a: { host: [usual, box] }\n  b: { host: usual }\n  c: { host: box, access: read-only }\n';
  world.write(join(world.project, '.teamd/teams/theirs.yaml'), members);
  world.write(join(world.paths.home, 'teams/own.yaml'), members);
  const problemsOf = async (template) => (await world.ask('template_plan', { template })).problems;
  expect(await problemsOf('theirs')).toEqual([expect.stringMatching(/^a: .*cannot choose the confined host box/)]);
  expect(await problemsOf('own')).toEqual([]);
});

test('neither a project nor a variable can define or choose a host', async () => {
  const { world, hosts, add } = await teamOnHosts({ big: {} });
  const theirs = JSON.stringify({ theirs: hosts.big.settings });
  world.write(
    join(world.project, '.teamd/config.yaml'),
    `hosts: ${theirs}\ndefault_host: big\ngate_host: big\nhost_gone_s: 1\n`,
  );
  const env = { TEAMD_HOSTS: theirs, TEAMD_DEFAULT_HOST: 'big', TEAMD_GATE_HOST: 'big', TEAMD_HOST_GONE_S: '1' };
  const lead = await createTeam(await world.mcpLead({ env }), [], 'u');
  const { host, hint } = await lead.call('worker_add', { name: 'ann' });
  expect(host).toBeUndefined();
  for (const key of ['hosts', 'default_host', 'gate_host', 'host_gone_s']) {
    expect(hint).toContain(`a project cannot set ${key}`);
    expect(hint).toContain(`TEAMD_${key.toUpperCase()} is ignored`);
  }
  await expect(add('bob', { host: 'theirs' })).rejects.toThrow('no host "theirs"');
  expect(hosts.big.tries).toBe(0);
});

test.each([
  ['big:\n    ssh: box\n    slot: 2', /line 4.*"slot" is no key in this part of the host "big". Did you mean slots/],
  ['big:\n    ssh: box\n    slots: 0', /line 4.*slots of the host "big" must be a whole number/],
  ['big:\n    ssh: -p 22 box', /line 3.*ssh of the host "big" must be a destination/],
  ['big:\n    command: docker run -i x', /line 3.*command of the host "big" must be a list/],
  ['big:\n    kubernetes: { namespace: x }', /line 3.*image of the host "big" must be/],
  ['big: { ssh: box, command: [sh] }', /line 2.*exactly one of ssh, command and kubernetes/],
  ['big: me@box', /line 2.*exactly one of ssh, command and kubernetes/],
  ['local: { ssh: box }', /line 2.*"local" is no name for a host/],
])('the config error for %j names the place and the fault', async (entry, fault) => {
  const world = coreWorld();
  const lead = await createTeam(await world.mcpLead());
  world.write(world.paths.config, `hosts:\n  ${entry}\n`);
  await expect(lead.call('worker_add', { name: 'ann' })).rejects.toThrow(fault);
});

test('the result for very many long names holds their numbers', async () => {
  const { add, world } = await teamOnHosts({}, {}, { config: { max_workers: 201 } });
  const { started } = await world.during(add('w'.repeat(60), { count: 201 }));
  expect(started).toEqual({ local: Array.from({ length: 201 }, (_, index) => `${index + 1}`) });
});
