// The built helper on a host: how it gets there, what it is given, and how it ends.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from '@teamd/shared/client/connect';
import { homePaths } from '@teamd/shared/paths';
import { dialWithNet as dial } from '@teamd/shared/wire/pipe';
import { expect, test, vi } from 'vitest';
import { newRunId } from '../../../packages/daemon/src/hosts/contract.ts';
import { HostLost } from '../../../packages/daemon/src/hosts/remote/contract.ts';
import { bareHosts } from '../../support/hosts/bare-hosts.ts';
import { commandHost } from '../../support/hosts/command-host.ts';
import { sshHost } from '../../support/hosts/ssh-host.ts';
import { testWorld, until } from '../../support/test-world.ts';

vi.mock('@teamd/shared/installation', async (original) => ({
  ...(await original()),
  packageFolder: () => process.cwd(),
  version: () => JSON.parse(readFileSync('package.json', 'utf8')).version,
}));

const only = (folder) => {
  expect(readdirSync(folder)).toHaveLength(1);
  return join(folder, readdirSync(folder)[0]);
};
const programsOn = (host) => only(join(host.home, '.teamd-hosts/programs'));
const homeOn = (host) => only(join(host.home, '.teamd-hosts/homes'));
const untilQuiet = (host) => until("the host's processes to end", () => host.processes().length === 0);

/** The same host, with a line of shell before its program. */
const behind = (host, line) => ({ command: [...host.settings.command, '/bin/sh', '-c', `${line}; exec "$@"`, 'sh'] });

/** Starts a command that ignores SIGTERM and has left its process group. */
async function startStubborn(host, shell) {
  host.allowPrograms('sleep', 'setsid');
  const outcome = shell(`trap '' TERM; setsid sleep 987 & sleep 986`).catch((error) => error);
  await until('the command to run', () => host.processes(/^sleep.98/).length === 2);
  return { outcome };
}

test('the first link brings the helper, the second sends nothing, and old versions go', async () => {
  const world = testWorld();
  const host = commandHost(world);
  const first = bareHosts(world, { big: host.settings });
  expect(await first.shell('pwd')).toMatchObject({ passed: true, output: `${homeOn(host)}\n` });
  expect(first.sent.bytes).toBeGreaterThan(500_000);
  expect([homeOn(host), join(homeOn(host), 'daemon.sock')].map((path) => statSync(path).mode & 0o077)).toEqual([0, 0]);
  await first.hosts.stop();
  await untilQuiet(host);
  expect(readdirSync(world.paths.runs)).toEqual([]);

  mkdirSync(join(programsOn(host), 'older'));
  const second = bareHosts(world, { big: host.settings });
  expect((await second.shell('true')).passed).toBe(true);
  expect(second.sent.bytes).toBeLessThan(1_000);
  expect(readdirSync(join(only(programsOn(host)), 'dist'))).not.toContain('daemon.cjs');
  expect(existsSync(join(host.home, '.teamd'))).toBe(false);
});

test('a copy that has been damaged is brought again', async () => {
  const world = testWorld();
  const host = commandHost(world);
  const first = bareHosts(world, { big: host.settings });
  await first.shell('true');
  await first.hosts.stop();
  const relay = host.write(join(only(programsOn(host)), 'dist/relay.cjs'), '');
  await bareHosts(world, { big: host.settings }).shell('true');
  expect(statSync(relay).size).toBeGreaterThan(0);
});

test('two names for one machine, and two homes, each have a helper of their own', async () => {
  const [world, other] = [testWorld(), testWorld()];
  const host = commandHost(world);
  const [one, two] = [world, other].map((own) => bareHosts(own, { big: host.settings, same: host.settings }));
  const folders = await Promise.all([one.shell('pwd'), one.shell('pwd', { host: 'same' }), two.shell('pwd')]);
  expect(new Set(folders.map(({ output }) => output)).size).toBe(3);
  expect(host.processes(/^teamd-helper/)).toHaveLength(3);
});

test('two uploads at once leave one whole copy', async () => {
  const world = testWorld();
  const host = commandHost(world);
  const both = [0, 1].map(() => bareHosts(world, { big: host.settings }));
  await Promise.allSettled(both.map(({ shell }) => shell('true')));
  await Promise.all(both.map(({ hosts }) => hosts.stop()));
  const next = bareHosts(world, { big: host.settings });
  expect((await next.shell('true')).passed).toBe(true);
  expect(next.sent.bytes).toBeLessThan(1_000);
  only(programsOn(host));
});

test("a login script's chatter is passed over", async () => {
  const world = testWorld();
  const host = commandHost(world);
  const { shell } = bareHosts(world, { big: behind(host, `echo Welcome; echo '{"is":"x"}'; printf 'no line feed'`) });
  expect((await shell('echo hi')).output).toBe('hi\n');
});

test('a host with no Node, an old one or no home fails with the fix', async () => {
  const world = testWorld();
  const host = commandHost(world);
  const old = host.write('old.cjs', `Object.defineProperty(process.versions, 'node', { value: '16.20.2' });`);
  const { shell } = bareHosts(world, {
    none: behind(host, 'PATH=/nowhere'),
    echoing: behind(host, 'echo "$@" >&2; exit 127'),
    old: behind(host, `export NODE_OPTIONS='-r ${old}'`),
    homeless: behind(host, `HOME=${old}`),
    typo: { command: ['dokcer', 'run'] },
  });
  await expect(shell('true', { host: 'none' })).rejects.toThrow(/no `node`.*Install Node 20 or later/);
  await expect(shell('true', { host: 'echoing' })).rejects.toThrow('It has no `node`');
  await expect(shell('true', { host: 'old' })).rejects.toThrow(/has Node 16.20.2. Install Node 20 or later/);
  await expect(shell('true', { host: 'homeless' })).rejects.toThrow(/ENOTDIR.*a home folder there that it can write/);
  await expect(shell('true', { host: 'typo' })).rejects.toThrow(/dokcer is not on this machine's PATH/);
  await untilQuiet(host);
});

test("a command has the host's variables under those it was given, and shows none of the host's secrets", async () => {
  const world = testWorld();
  const host = commandHost(world, { env: { OWN: 'own', BOTH: 'theirs', VENDOR_API_KEY: 'key-of-the-host' } });
  const { shell } = bareHosts(world, { big: host.settings }, { MINE: 'mine' });
  const { output } = await shell('echo "$OWN $BOTH $VENDOR_API_KEY $MINE."', { env: { BOTH: 'given' } });
  expect(output).toBe('own given [hidden] .\n');
});

test('output that a host has cut short is marked so', async () => {
  const world = testWorld();
  const { at } = bareHosts(world, { big: commandHost(world).settings });
  const command = { command: 'node', args: ['-p', '"x".repeat(99)'], cwd: world.paths.home, env: {}, enoughBytes: 3 };
  expect(await at().runProgram(newRunId(), command)).toMatchObject({ stdout: 'xxx', isCut: true });
});

test('output that is too large for a frame fails that call, and not the link', async () => {
  const world = testWorld();
  const { at, shell } = bareHosts(world, { big: commandHost(world).settings });
  const link = await at().link();
  const command = { command: 'node', args: ['-p', '"x".repeat(9e6)'], cwd: world.paths.home, env: {} };
  await expect(at().runProgram(newRunId(), command)).rejects.toThrow('larger than 8 MiB');
  await expect(shell('true', { cwd: join(world.paths.workspaces, 't/ann-1') })).rejects.toThrow(
    'no longer on the host',
  );
  await expect(shell('true', { cwd: world.project })).rejects.toThrow('has no place on a host');
  expect(await at().link()).toBe(link);
});

test.each(['SIGKILL', 'SIGTERM'])(
  'after %s of the helper nothing of it is left, with no daemon to help',
  async (signal) => {
    const world = testWorld();
    const host = await sshHost(world);
    const { shell } = bareHosts(world, { big: host.settings });
    const { outcome } = await startStubborn(host, shell);
    process.kill(host.processes(/^teamd-helper/)[0], signal);
    expect(await outcome).toBeInstanceOf(HostLost);
    await untilQuiet(host);
  },
);

test('a new helper ends the one before it, and what that left, before it serves', async () => {
  const world = testWorld();
  const host = commandHost(world);
  await startStubborn(host, bareHosts(world, { big: host.settings }).shell);
  const old = host.processes();
  for (const pid of host.processes(/^teamd-helper|helper-guard/)) process.kill(pid, 'SIGSTOP');
  await bareHosts(world, { big: host.settings }).at().link();
  expect(host.processes().filter((pid) => old.includes(pid))).toEqual([]);
});

test('a relay on a host starts no daemon', async () => {
  const world = testWorld();
  const host = commandHost(world);
  const { at, hosts } = bareHosts(world, { big: host.settings });
  await at().link();
  await hosts.stop();
  const client = { paths: homePaths(homeOn(host)), dial, speaker: { role: 'worker', token: 'x' }, cwd: host.home };
  await expect(connect(client)).rejects.toThrow("This host's link to teamd has dropped");
});

test('a helper whose folder is deleted makes way for a new one', async () => {
  const world = testWorld();
  const host = commandHost(world);
  const { at, shell } = bareHosts(world, { big: host.settings });
  await at().link();
  rmSync(join(host.home, '.teamd-hosts'), { recursive: true });
  await untilQuiet(host);
  await until('a new link', () => shell('true').catch(() => false));
});

test("the sandbox there runs, and hides the helper's home and that of the host's own teamd", async () => {
  const world = testWorld();
  const host = await sshHost(world);
  host.env.PATH += ':/usr/bin:/bin';
  const { at, shell } = bareHosts(world, { big: host.settings });
  expect(await at().sandboxSupport({})).toEqual({ separateNetworks: expect.any(Number) });
  const hidden = [host.write('.teamd/daemon.key', 'key'), join(homeOn(host), 'home-id')];
  host.write(join(homeOn(host), 'repositories/t/gate-1/own'), 'own\n');
  const cwd = join(world.paths.repositories, 't/gate-1');
  const allowed = { network: [], read: [], write: [], ports: [], env: [] };
  const sandbox = { teamId: 't', kind: 'check', folder: cwd, isWritable: true, reveal: [], allowed };
  const script = `echo more >> own; cat own ${hidden.join(' ')} 2>/dev/null`;
  expect((await shell(script, { cwd, sandbox })).output).toBe('own\nmore\n');

  const confined = bareHosts(world, { big: { ...host.settings, confined: true } });
  expect((await confined.shell(script, { cwd, sandbox })).output).toMatch(/^own\nmore\nmore\nkey/);
});
