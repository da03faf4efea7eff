import { expect, test, vi } from 'vitest';
import { teamOnHosts } from '../../support/core/on-hosts.ts';
import { heldGates, isolated } from '../../support/core/repository.ts';

/** Its workers are on this machine. */
async function gatedOn(entries, names = ['ann'], { config = {}, ...options } = {}) {
  const team = await teamOnHosts(entries, Object.fromEntries(names.map((name) => [name, isolated])), {
    gates: { task_completed: 'gate' },
    config: { gate_host: Object.keys(entries), ...config },
    ...options,
  });
  const gates = heldGates(team.world);
  const submit = async (name, script = `touch ${name}`) => {
    const id = await team.begin(name, script);
    const verdict = team.handIn(name).then(() => 'completed', String);
    await team.world.settle();
    return { id, verdict };
  };
  const where = () => gates.open().map(({ env }) => env.OWN ?? 'local');
  return { ...team, gates, submit, where };
}

test('each host adds to the gates that run at once, and they land in order', async () => {
  const { submit, gates, where, subjects } = await gatedOn({ one: {}, two: { slots: 1 } }, ['ann', 'bob', 'cy', 'di'], {
    config: { gate_concurrency: 2 },
  });
  for (const name of ['ann', 'bob', 'cy', 'di']) await submit(name);
  expect([where().sort(), gates.open().map(({ files }) => files)]).toEqual([
    ['one', 'one', 'two'],
    ['ann', 'ann bob', 'ann bob cy'],
  ]);
  while (gates.open().length > 0) await gates.open().at(-1).finish();
  expect(subjects()).toEqual(['ann', 'bob', 'cy', 'di'].map((name) => `Task of ${name}`));
});

test("a gate there has the host's variables and those that it names, and fails as it does here", async () => {
  const { submit, gates, add } = await gatedOn({ one: { env: ['NAMED'] } }, []);
  await add('ann', { ...isolated, env: { NAMED: 'yes', UNNAMED: 'no' } });
  const { verdict } = await submit('ann', 'touch bad');
  const [{ env }] = gates.open();
  expect([env.OWN, env.NAMED, env.UNNAMED, env.TEAMD_PORT]).toEqual([
    'one',
    'yes',
    undefined,
    expect.stringMatching(/^\d+$/),
  ]);
  await gates.open()[0].finish();
  expect(await verdict).toMatch(/t1 is not complete.*it is bad/s);
});

test('a check whose link drops runs again on another host, and counts against nobody', async () => {
  const { submit, gates, where, unplug, world, files } = await gatedOn({ one: {}, two: {} });
  const { verdict } = await submit('ann');
  expect(where()).toEqual(['one']);
  await unplug('one');
  await world.until('another run', () => where().join() === 'two');
  await gates.open()[0].finish();
  expect([await verdict, files()]).toEqual(['completed', ['ann', 'shared.txt']]);
  expect((await world.events('gate.ran')).map(({ data }) => data.passed)).toEqual([true]);
});

test('a check that loses its host five times goes to the lead, and does not land', async () => {
  const { submit, gates, hosts, world, news, files } = await gatedOn({ one: {} });
  await submit('ann');
  for (let runs = 1; runs <= 5; runs++) {
    await world.until(`run ${runs}`, () => gates.runs.length === runs, 60_000);
    hosts.one.cut();
  }
  await world.settle();
  expect([await news(), files()]).toEqual([expect.stringContaining('Its host was lost 5 times'), ['shared.txt']]);
});

test('gates wait for a host that is away, run here with a notice once it is gone, and go back', async () => {
  const { submit, gates, where, hosts, world, news, endTurn } = await gatedOn({ one: {} }, ['ann'], {
    config: { host_gone_s: 200 },
  });
  hosts.one.refuse();
  await submit('ann');
  await world.clock.advance(150_000);
  expect(where()).toEqual([]);
  await world.until('a run here', () => where().join() === 'local', 100_000);
  await gates.open()[0].finish();
  await endTurn('ann');
  expect((await news()).match(/Gates run on this machine, since one is gone.*No route/g)).toHaveLength(1);
  hosts.one.restore();
  await world.clock.advance(300_000);
  // This one has the host tried again, and does not wait for that.
  await submit('ann', 'touch more');
  await gates.open()[0].finish();
  await submit('ann', 'touch last');
  expect(where()).toEqual(['one']);
});

test('no check waits for a try at a host that does not answer, while another does', async () => {
  const { submit, gates, where, hosts, world } = await gatedOn({ one: {}, two: {} });
  hosts.one.refuse();
  await submit('ann');
  await gates.open()[0].finish();
  await world.clock.advance(60_000);
  const hanging = vi
    .spyOn(hosts.one, 'open')
    .mockImplementation(() => new Promise((_, reject) => world.clock.after(20_000, reject)));
  await submit('ann', 'touch more');
  expect([where(), hanging.mock.calls.length]).toEqual([['two'], 1]);
});

test('two short outages far apart do not bring gates to this machine', async () => {
  const { submit, where, hosts, world, update } = await gatedOn({ one: {} }, ['ann', 'bob']);
  hosts.one.refuse();
  await update((await submit('ann')).id, 'cancel');
  await world.clock.advance(3_600_000);
  await submit('bob');
  await world.clock.advance(60_000);
  expect(where()).toEqual([]);
});

test("the person's hooks run here and the gate there, and both must pass", async () => {
  const hook = (name, script) =>
    `printf '#!/bin/sh\\n%s\\n' '${script}' > .git/hooks/${name}; chmod +x .git/hooks/${name}`;
  const before = `${hook('pre-commit', 'echo "local$OWN" >> "$HOME/hooked"; test ! -e refused')}
    ${hook('commit-msg', 'sed -i "1s/^/feat: /" "$1"')}`;
  const { submit, gates, where, noted, subjects, sh, handIn, world } = await gatedOn({ one: {} }, ['ann'], { before });
  expect(await (await submit('ann', 'touch refused')).verdict).toContain('pre-commit hook refused');
  sh('ann', 'mv refused ann');
  const verdict = handIn('ann');
  await world.settle();
  expect([noted('hooked'), where(), gates.runs.length]).toEqual([['local', 'local'], ['one'], 1]);
  await gates.open()[0].finish();
  await verdict;
  expect(subjects()).toEqual(['feat: Task of ann']);
});

test('on a host with no sandbox, gates wait until it is called confined', async () => {
  const { submit, where, hosts, world, news } = await gatedOn({ one: {} });
  vi.spyOn(hosts.one.lives, 'push').mockImplementation(function (life) {
    life.sandbox = { obstacle: { detail: 'The sandbox lacks bubblewrap.', fix: 'Install it.' } };
    return Array.prototype.push.call(this, life);
  });
  await submit('ann');
  expect([where(), await news()]).toEqual([[], expect.stringMatching(/On the host one: .*bubblewrap.*confined: true/)]);
  world.configure({
    gates: { task_completed: 'gate' },
    gate_host: 'one',
    hosts: { one: { ...hosts.one.settings, confined: true } },
  });
  await world.until('the gate', () => where().join() === 'one', 60_000);
});

test('on Kubernetes each check has a new pod, which goes with it', async () => {
  const { submit, gates, world, endTurn } = await gatedOn({ cluster: { kubernetes: { image: 'agents' } } });
  for (const script of ['touch a', 'touch b']) {
    const before = world.discarded.length;
    await submit('ann', script);
    expect(world.discarded).toHaveLength(before);
    await gates.open()[0].finish();
    await endTurn('ann');
  }
  expect(new Set(world.discarded).size).toBe(2);
});

test('a gate_host that names no host is for the lead, and nothing lands unchecked', async () => {
  const { submit, files } = await gatedOn({ one: {} }, ['ann'], { config: { gate_host: 'onn' } });
  expect([await (await submit('ann')).verdict, files()]).toEqual([
    expect.stringContaining('gate_host names "onn"'),
    ['shared.txt'],
  ]);
});
