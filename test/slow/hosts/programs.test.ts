// The built daemon, helper, relay and a fake CLI, with a link between them.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { processesWithHome } from '../../real/support/processes.ts';
import { commandHost } from '../../support/hosts/command-host.ts';
import { sshHost } from '../../support/hosts/ssh-host.ts';
import { createTeam, isAlive, readMail, script, testWorld, until, untilEnded } from '../../support/test-world.ts';

async function annOn(world, entry, env = {}) {
  world.configure({ hosts: { big: entry } });
  const git = ['-c', 'user.name=Pat', '-c', 'user.email=pat@example.com', 'commit', '--allow-empty', '-qm', 'First'];
  execFileSync('git', git, { cwd: world.project, env: world.env });
  const lead = await createTeam(await world.mcpLead({ env }));
  await lead.call('worker_add', { name: 'ann', host: 'big' });
  return { lead, tell: (...steps) => lead.call('send_message', { text: `@ann ${script(...steps)}` }) };
}

const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1'));

test("neither machine's secrets reach the other", async () => {
  const world = testWorld();
  const host = await sshHost(world, { env: { VENDOR_API_KEY: 'key-of-the-host' } });
  const { lead, tell } = await annOn(world, host.settings, { MY_TOKEN: 'token-of-the-person' });
  const there = host.processes().map((pid) => readFileSync(`/proc/${pid}/environ`, 'utf8'));
  expect([...there, ...filesUnder(host.home)].join()).not.toContain('token-of-the-person');
  await tell({ send: '@lead I see key-of-the-host' });
  expect((await readMail(lead))[0].text).toContain('I see [hidden]');
});

test('a home that is too long for a socket still serves relays', async () => {
  const world = testWorld();
  const host = commandHost(world);
  const home = join(host.home, 'long'.repeat(25));
  mkdirSync(home);
  const entry = { command: [...host.settings.command, '/bin/sh', '-c', `HOME=${home}; exec "$@"`, 'sh'] };
  const { lead, tell } = await annOn(world, entry);
  await tell({ send: '@lead Through the socket' });
  expect((await readMail(lead))[0].text).toContain('Through the socket');
});

test('after kill -9 of the daemon on a silent line, the next ends its ssh and the old turn, and the turn goes on', async () => {
  const world = testWorld();
  const host = await sshHost(world);
  const { lead, tell } = await annOn(world, host.settings);
  await tell({ gate: 'go' }, { say: 'Done' });
  await world.untilAtGate('ann');
  const old = host.processes(/^teamd-helper|claude/);
  const ssh = processesWithHome(world.home).filter(({ command }) => /ssh.-o/.test(command));
  expect([old.length, ssh.length]).toEqual([2, 1]);
  process.kill(ssh[0].pid, 'SIGSTOP');
  process.kill(world.daemonPid(), 'SIGKILL');
  await world.untilJournal('start', 'ann', 2);
  expect([ssh[0].pid, ...old].filter(isAlive)).toEqual([]);
  world.openGate('go');
  await until('the reply', async () => (await readMail(lead)).some(({ text }) => text.includes('Done')));
  const helper = host.processes(/^teamd-helper/)[0];
  await world.teamd('stop');
  await untilEnded(helper);
  await until("the host's processes to end", () => host.processes().length === 0);
});

test("a worker's flood and its huge output arrive before its next call, on the same link", async () => {
  const world = testWorld();
  const host = commandHost(world);
  const { lead, tell } = await annOn(world, host.settings);
  const helpers = host.processes(/^teamd-helper/);
  await tell({ flood: 60, bytes: 200_000 }, { flood: 1, bytes: 9_000_000 }, { send: '@lead After the flood' });
  expect((await readMail(lead))[0].text).toContain('After the flood');
  const logged = (await world.events()).map((event) => JSON.stringify(event));
  const sent = logged.findLastIndex((text) => text.includes('message.') && text.includes('After the flood'));
  expect(logged.slice(0, sent).filter((text) => /flood \d+/.test(text))).toHaveLength(61);
  expect(host.processes(/^teamd-helper/)).toEqual(helpers);
});
