// `teamd hosts`, and the same checks in `teamd doctor`, against a real sshd.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import which from 'which';
import { findings } from '../../support/doctor.ts';
import { commandHost } from '../../support/hosts/command-host.ts';
import { quoted } from '../../support/hosts/machine.ts';
import { sshHost } from '../../support/hosts/ssh-host.ts';
import { createTeam, readMail, script, testWorld, until } from '../../support/test-world.ts';

async function check(world) {
  const { status, stdout, stderr } = await world.teamd('hosts', '--json');
  expect(stderr).toBe('');
  const { ok, hosts } = JSON.parse(stdout);
  expect(status).toBe(ok ? 0 : 1);
  const byItem = (host) => Object.fromEntries(host.findings.map((finding) => [finding.item, finding]));
  return { ok, ...Object.fromEntries(hosts.map((host) => [host.name, { ...host, ...byItem(host) }])) };
}

function replaceProgram(host, name, body) {
  rmSync(join(host.bin, name));
  if (body) host.write(join(host.bin, name), `#!/bin/sh\n${body}\n`, 0o755);
}

test('with no hosts it says how to add one, and makes nothing', async () => {
  const world = testWorld();
  const { status, stdout } = await world.teamd('hosts');
  expect([status, stdout]).toEqual([0, expect.stringMatching(/config\.yaml:\n\nhosts:\n {2}big: \{ ssh:/)]);
  expect(existsSync(world.paths.home)).toBe(false);
});

test('a broken config is an error, and not a list of no hosts', async () => {
  const world = testWorld({ config: { hosts: { box: { ssh: '-oProxyCommand=x' } } } });
  expect(await world.teamd('hosts')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('ssh of the host "box"'),
  });
});

test('good hosts pass with no daemon, and nothing is left running', async () => {
  const world = testWorld();
  const [box, near] = [await sshHost(world), commandHost(world)];
  box.env.PATH += ':/usr/bin:/bin';
  const hosts = { box: { ...box.settings, slots: 4 }, near: { ...near.settings, confined: true } };
  world.configure({ hosts, sandbox: { enabled: true } });
  const { status, stdout } = await world.teamd('hosts');
  const common = ['ok', process.versions.node, expect.stringMatching(/^2\.\d+/), 'claude 2.1.358'];
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => line.split(/ {2,}/)),
  ).toEqual([
    ['HOST', 'KIND', 'LINK', 'NODE', 'GIT', 'AGENTS', 'SANDBOX', 'SLOTS IN USE'],
    ['box', 'ssh', ...common, 'works', '0 of 4'],
    ['near', 'command', ...common, 'confined', '0 of any number'],
  ]);
  expect(status).toBe(0);
  expect(readdirSync(world.paths.home)).toEqual(['config.yaml']);
  await until("the hosts' processes to end", () => [...box.processes(), ...near.processes()].length === 0);
  expect(readdirSync(join(box.home, '.teamd-hosts'), { recursive: true }).sort()).toEqual(['homes', 'programs']);
});

test("each lack has its fix, in doctor too, and a host's text cannot drive the terminal", async () => {
  const world = testWorld();
  const [old, bare] = [commandHost(world), commandHost(world)];
  replaceProgram(old, 'git', 'echo git version 2.34.1');
  replaceProgram(old, 'claude', String.raw`printf '\033]0;title\007\033[2Jbroken\n' >&2; exit 1`);
  for (const program of ['git', 'claude']) replaceProgram(bare, program);
  world.configure({ hosts: { old: old.settings, bare: bare.settings }, sandbox: { enabled: true } });

  const problem = (status, pattern) => ({ status, problem: expect.stringMatching(pattern) });
  const report = await check(world);
  expect(report).toMatchObject({
    ok: false,
    old: {
      git: problem('failed', /2\.34\.1.*Install git 2\.38 or later/),
      agents: problem('failed', /broken/),
      sandbox: problem('warning', /lacks bubblewrap.*install bubblewrap/),
    },
    bare: { git: problem('failed', /not on.*PATH/), agents: problem('warning', /No agent CLI.*npm install/) },
  });
  expect(report.old.agents.problem).not.toMatch(/\p{Cc}/u);
  expect((await findings(world)).filter((line) => line.includes(' host old:'))).toEqual([
    expect.stringMatching(/^failed .*2\.34\.1.* FIX Install git/),
    expect.stringMatching(/^failed .*broken.* FIX /),
    expect.stringMatching(/^warning .* FIX .*bubblewrap/),
  ]);
});

test("a check counts the slots in use, and leaves a daemon's work there alone", async () => {
  const world = testWorld();
  const box = await sshHost(world);
  world.git(world.project, 'commit', '--allow-empty', '-m', 'Begin');
  world.configure({ hosts: { box: { ...box.settings, slots: 2 } } });
  const lead = await createTeam(await world.mcpLead());
  await lead.call('worker_add', { name: 'alice', host: 'box', task: script({ gate: 'go' }, { say: 'Through' }) });
  await world.untilAtGate('alice');
  const before = box.processes();

  expect(await check(world)).toMatchObject({ ok: true, box: { slots: { used: 1, limit: 2 } } });
  expect(box.processes()).toEqual(expect.arrayContaining(before));
  world.openGate('go');
  expect(await readMail(lead)).toMatchObject([{ from: 'alice' }]);
  expect(world.journal('start')).toHaveLength(1);
  await world.teamd('stop');
  expect((await check(world)).box.slots).toEqual({ used: 1, limit: 2 });
});

describe('in a terminal, where ssh could ask', () => {
  const FAULTS = {
    'an unknown host key': [(host) => host.write(host.files.known_hosts, ''), /host key.*Fix: .*ssh /is],
    'a changed host key': [(host) => host.newKey('host_key'), /key.*changed.*Fix: /is],
    'a login by password': [
      (host) => host.sshdOptions.push('PasswordAuthentication yes', 'PubkeyAuthentication no'),
      /password.*Fix: .*key/is,
    ],
    'a key with a passphrase': [(host) => host.newKey('user_key', 'open sesame'), /Fix: .*ssh-add/s],
    'a host that never answers': [(host) => host.wire.cut(), /timed out|did not answer/i],
    'no Node on the PATH': [(host) => replaceProgram(host, 'node'), /Node.*Fix: .*PATH/is],
  };

  test.each(Object.keys(FAULTS))('%s fails by itself, and does not hide a good host', async (fault) => {
    const [spoil, words] = FAULTS[fault];
    const world = testWorld();
    const [box, good] = [await sshHost(world), commandHost(world)];
    spoil(box);
    const knownHosts = box.read(box.files.known_hosts);
    world.configure({ hosts: { box: box.settings, good: good.settings } });
    const line = [process.execPath, join(world.dist, 'teamd.cjs'), 'hosts'].map(quoted).join(' ');
    // Its stdin stays open, so that a question would wait for ever.
    const { exitCode, stdout } = await execa(which.sync('script'), ['-qec', line, '/dev/null'], {
      cwd: world.project,
      env: { ...world.env, SHELL: '/bin/sh' },
      extendEnv: false,
      reject: false,
    });
    expect(stdout).toMatch(/^HOST.*\nbox +ssh +FAILED.*\ngood +command +ok /s);
    expect(stdout.split('FAILED host box:')[1]).toMatch(words);
    expect([exitCode, box.read(box.files.known_hosts)]).toEqual([1, knownHosts]);
  });
});
