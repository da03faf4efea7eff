// Doctor's fixes for other machines. Each case breaks a host, and then does what doctor says, with a real ssh and sshd.
import { once } from 'node:events';
import { appendFileSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { commandsIn, fixesWorld, followFixes } from '../../support/doctor.ts';
import { commandHost } from '../../support/hosts/command-host.ts';
import { sshHost } from '../../support/hosts/ssh-host.ts';
import { createTeam, script, until } from '../../support/test-world.ts';

const TIMEOUT_MS = 180_000;

const useCommand = (world, command) => world.configure({ hosts: { box: { command } } });
const addNode = ({ host }) => symlinkSync(process.execPath, join(host.bin, 'node'));

/** Runs a line in a terminal, and types each answer once its question shows. Resolves with all that was shown. */
async function inTerminal(world, line, answers = []) {
  const env = { ...world.env, PATH: `${world.bin}:/usr/bin:/bin`, SHELL: '/bin/sh' };
  const terminal = execa(which.sync('script'), ['-qec', line, '/dev/null'], { env, extendEnv: false, reject: false });
  let shown = '';
  terminal.stdout.on('data', (text) => (shown += text));
  for (const [question, answer] of answers) {
    await until(
      () => `${question} in: ${shown}`,
      () => question.test(shown),
    );
    terminal.stdin.write(`${answer}\n`);
  }
  return (await terminal).stdout;
}

const logIn = (world, { fix }, answers) => inTerminal(world, `${commandsIn(fix).at(-1)} true`, answers);

const CASES = {
  'the host key has changed': {
    open: sshHost,
    spoil: ({ host }) => host.newKey('host_key'),
    fixes: {
      async 'Find out why. If that is in order, run *, which says how to remove the old key.'(world, check) {
        await inTerminal(world, /ssh-keygen -f .*/.exec(await logIn(world, check))[0]);
      },
      'Run * once in a terminal, and check and accept the key.': (world, check) =>
        logIn(world, check, [[/continue connecting/, 'yes']]),
    },
  },
  'the key has a passphrase': {
    open: sshHost,
    spoil({ host }) {
      host.newKey('user_key', 'open sesame');
      host.write(host.files.ssh_config, host.read(host.files.ssh_config).replace('IdentityAgent none', ''));
    },
    fixes: {
      async 'Set up a key with `ssh-copy-id` or `ssh-add`, so that * asks nothing.'(world) {
        world.env.SSH_AUTH_SOCK = join(world.host.root, 'agent');
        const agent = execa('ssh-agent', ['-D', '-a', world.env.SSH_AUTH_SOCK], { reject: false });
        onTestFinished(() => void agent.kill());
        await once(agent.stdout, 'data');
        await inTerminal(world, `ssh-add ${world.host.files.user_key}`, [[/passphrase/, 'open sesame']]);
      },
    },
  },
  "ssh's config hangs, and then names a jump that fails": {
    open: sshHost,
    spoil({ host }) {
      appendFileSync(host.files.ssh_config, `ProxyCommand /bin/false\nMatch exec "${which.sync('sleep')} 60"\n`);
    },
    fixes: {
      'Look at its `Match exec` lines.': ({ host }) =>
        host.write(host.files.ssh_config, host.read(host.files.ssh_config).replace(/Match.*/, '')),
      async 'See that * works.'(world, check) {
        const { host } = world;
        host.write(host.files.ssh_config, host.read(host.files.ssh_config).replace(/ProxyCommand.*/, ''));
        expect(await logIn(world, check)).toBe('');
      },
    },
  },
  'a login script waits for input': {
    open: sshHost,
    spoil: ({ host }) => host.sshdOptions.push('ForceCommand read answer'),
    fixes: {
      'See that it is on, and that no login script there waits for input.': ({ host }) => host.sshdOptions.pop(),
    },
  },
  'there is no Node, and the home is no folder': {
    spoil({ host }) {
      rmSync(join(host.bin, 'node'));
      host.write('.teamd-hosts', '');
    },
    fixes: {
      'Install Node * or later there, on the PATH that a command gets without a terminal.': addNode,
      'Give that user a home folder there that it can write, with free space.': ({ host }) =>
        rmSync(join(host.home, '.teamd-hosts')),
    },
  },
  'only a wrapper finds Node, git is missing, and the agent CLI is broken': {
    spoil(world) {
      const { host } = world;
      world.claude = host.read(join(host.bin, 'claude'));
      host.write(join(host.bin, 'claude'), '#!/bin/sh\nexit 1\n');
      for (const program of ['node', 'git']) rmSync(join(host.bin, program));
      useCommand(world, [...host.settings.command, 'sh', '-c', `exec '${process.execPath}' "$@"`]);
    },
    fixes: {
      'Put it there: agent CLIs need it.': addNode,
      'Install git *.* or later there.': ({ host }) => host.allowPrograms('git'),
      'Install it again there.': ({ host, claude }) => host.write(join(host.bin, 'claude'), claude),
    },
  },
  'the command fails, and then passes on no input': {
    spoil: (world) => useCommand(world, [...world.host.settings.command, 'sh', '-c', 'exit 3']),
    fixes: {
      "Run the host's command by hand, with `node --version` at its end, and correct what fails.": (world) =>
        useCommand(world, [...world.host.settings.command, 'sh', '-c', '"$@" < /dev/null', 'sh']),
      'Its command must pass on stdin and stdout, as `docker run` does only with `-i`.': (world) =>
        useCommand(world, world.host.settings.command),
    },
  },
  'the command keeps the output to itself': {
    spoil: (world) => useCommand(world, [...world.host.settings.command, 'sh', '-c', 'exec > /dev/null; read line']),
    fixes: { 'Its command must pass on stdin and stdout.': (world) => useCommand(world, world.host.settings.command) },
  },
  'the sandbox is slow to start': {
    spoil(world) {
      const { host } = world;
      host.allowPrograms('socat', 'rg', 'which', 'bash', 'sleep');
      host.write(join(host.bin, 'bwrap'), '#!/bin/sh\nexec sleep 60\n', 0o755);
      world.configure({ hosts: { box: host.settings }, sandbox: {} });
    },
    fixes: {
      'Run this check again.'({ host }) {
        // What held it up has passed.
        rmSync(join(host.bin, 'bwrap'));
        host.allowPrograms('bwrap');
      },
    },
  },
  'a worker waits for a host that no longer lets teamd in': {
    open: sshHost,
    about: /^team$/,
    async spoil(world) {
      world.git(world.project, 'commit', '--allow-empty', '-m', 'Begin');
      const lead = await createTeam(await world.mcpLead());
      await lead.call('worker_add', { name: 'alice', host: 'box', task: script({ gate: 'stay' }) });
      await world.untilAtGate('alice');
      world.host.sshdOptions.push('PubkeyAuthentication no');
      world.host.wire.drop();
      world.waiting = async () => {
        await lead.call('inbox_read', { auto_ack: true });
        return (await world.ask('status')).teams[0].waiting;
      };
      await until('alice to wait', async () => /out of reach/.test(await world.waiting()));
    },
    fixes: {
      async '`teamd doctor` checks the connection.'(world) {
        expect((await world.teamd('doctor')).stdout).toMatch(/^FAILED +host box +It refused the login/m);
        world.host.sshdOptions.pop();
        await until('alice to go on', async () => !(await world.waiting()), 60_000);
      },
    },
  },
  'the temporary folder is gone': {
    spoil: ({ env, root }) => Object.assign(env, { TMPDIR: join(root, 'gone') }),
    fixes: {
      'Make sure that TMPDIR names a writable folder, or install teamd again.': ({ env }) => mkdirSync(env.TMPDIR),
    },
  },
};

test.each(Object.entries(CASES))(
  '%s',
  async (_, { open = commandHost, about = /^host/, spoil, fixes }) => {
    const world = fixesWorld();
    world.host = await open(world);
    world.configure({ hosts: { box: world.host.settings } });
    await spoil(world);
    await followFixes(world, { about, fixes });
  },
  TIMEOUT_MS,
);
