// The test hosts themselves: a test that passes on one must not owe that to a shared disk.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { commandHost } from '../../support/hosts/command-host.ts';
import { sshHost } from '../../support/hosts/ssh-host.ts';
import { testWorld, until } from '../../support/test-world.ts';
import { DIST, REPOSITORY } from '../../support/world.ts';

test("an ssh host sees neither the project, nor teamd's home, nor teamd's own files", async () => {
  const world = testWorld({ config: {} });
  const host = await sshHost(world, { env: { OWN: 'two words' } });
  const hidden = [world.project, world.paths.config, join(DIST, 'daemon.cjs'), join(REPOSITORY, 'packages')];
  expect(hidden.filter(existsSync)).toEqual(hidden);
  const seen = await host.ssh(`for path in ${[...hidden, host.home].join(' ')}; do [ -e $path ] && echo $path; done`);
  expect(seen.stdout, seen.stderr + host.log).toBe(host.home);
  expect((await host.ssh('echo "$PWD $OWN $TEAMD_HOME."; claude --version')).stdout).toBe(
    `${host.home} two words .\n2.1.358 (Claude Code)`,
  );
});

test('a cut wire passes nothing, not even an end, until it is restored', async () => {
  const host = await sshHost(testWorld());
  const ssh = execa('ssh', [...host.settings.ssh, 'read word; echo "$word"'], { reject: false });
  await until('the command to run', () => host.processes(/read word/).length > 0);
  host.wire.cut();
  ssh.kill('SIGKILL');
  await ssh;
  const late = await execa('ssh', ['-o', 'ConnectTimeout=1', ...host.settings.ssh, 'true'], { reject: false });
  expect(late.stderr).toContain('timed out');
  expect(host.processes(/read word/)).toHaveLength(1);

  host.wire.restore();
  await until('the command to end', () => host.processes().length === 0);
  expect((await host.ssh('echo back')).stdout).toBe('back');
});

test('a command host has a home and variables of its own', async () => {
  const host = commandHost(testWorld());
  const [command, ...args] = host.settings.command;
  const { stdout } = await execa(command, [...args, 'node', '-p', 'JSON.stringify(process.env)']);
  const { PWD, OLDPWD: _, ...variables } = JSON.parse(stdout);
  expect([PWD, variables]).toEqual([host.home, host.env]);
});
