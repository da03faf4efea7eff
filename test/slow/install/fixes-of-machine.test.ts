// Doctor's fixes for Node, the disk and the sandbox. Private namespaces leave this machine as it is. Linux only.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { onTestFinished, test } from 'vitest';
import which from 'which';
import { commandsIn, fixesWorld, followFixes } from '../../support/doctor.ts';

const SANDBOX_PROGRAMS = { bubblewrap: 'bwrap', socat: 'socat', ripgrep: 'rg' };

/** Puts teamd's home on a disk with room for `files` files. Returns a function that runs a shell line there. */
async function smallDisk(world, files) {
  const script = `mount -t tmpfs -o mode=700,nr_inodes=${files + 1} small "$0" && echo && read line`;
  const holder = spawn('unshare', ['--map-root-user', '--mount', 'sh', '-c', script, world.paths.home]);
  onTestFinished(() => void holder.stdin.end());
  await once(holder.stdout, 'data');
  const flags = [`--target=${holder.pid}`, '--user', '--mount', '--preserve-credentials', `--wd=${world.project}`];
  world.prefix = [which.sync('nsenter'), ...flags];
  return (line) => execa(world.prefix[0], [...flags, '/bin/sh', '-c', line], { env: world.env, extendEnv: false });
}

test('Node is too old', async () => {
  const world = fixesWorld();
  const older = "Object.defineProperty(process.versions, 'node', { value: '18.20.8' })";
  world.env.NODE_OPTIONS = `--require=${world.write(join(world.root, 'older.cjs'), older)}`;
  await followFixes(world, {
    about: /^node$/,
    fixes: { 'Install Node * or later.': ({ env }) => delete env.NODE_OPTIONS },
  });
});

test('a CLI that is slow to give its version is not called broken', async () => {
  const world = fixesWorld();
  world.allowPrograms('sleep');
  world.write(join(world.bin, 'gemini'), '#!/bin/sh\nexec sleep 600\n', 0o755);
  await followFixes(world, {
    about: /^worker gemini-cli$/,
    fixes: {
      'Try again when the machine is less busy, or run that command to see what it waits for.': () =>
        world.write(join(world.bin, 'gemini'), '#!/bin/sh\necho 99.0.0\n', 0o755),
    },
  });
});

test("the plugin's Node is not on PATH", async () => {
  const world = fixesWorld();
  world.writeJson(world.settings, { enabledPlugins: { 'teamd@teamd': true } });
  world.writeJson(join(world.home, '.claude/plugins/known_marketplaces.json'), {
    teamd: { installLocation: dirname(world.dist) },
  });
  await followFixes(world, {
    about: /^lead claude$/,
    fixes: { "Add Node's folder to PATH.": ({ env }) => (env.PATH += `:${dirname(process.execPath)}`) },
  });
});

test('the store is damaged on a full disk', async () => {
  const world = fixesWorld();
  const there = await smallDisk(world, 40);
  await there(`cd "$TEAMD_HOME"; printf %08000d 0 > teamd.db; n=0; while true > "film-$n"; do n=$((n + 1)); done`);
  await followFixes(world, {
    about: /^store$/,
    fixes: {
      'Make room on the disk, and run `teamd doctor` again.': () => there('rm "$TEAMD_HOME"/film-*'),
      'Run `teamd restart`': () => there('teamd restart && teamd stop'),
      'Once you no longer need that file, run `rm *`.': (_, { fix }) => there(commandsIn(fix)[0]),
    },
  });
});

test("the home's disk takes no socket", async () => {
  const world = fixesWorld();
  await smallDisk(world, 0);
  await followFixes(world, {
    about: /^socket$/,
    fixes: { 'Set TEAMD_HOME to a folder on a local disk.': ({ env, root }) => (env.TEAMD_HOME = join(root, 'local')) },
  });
});

test('the home is named like a pattern, and the sandbox lacks its programs', { timeout: 180_000 }, async () => {
  const world = fixesWorld();
  world.configure({ sandbox: {} });
  world.allowPrograms('apt-get', 'sh', 'bash');
  function renameHome(name) {
    renameSync(world.env.TEAMD_HOME, join(world.root, name));
    world.env.TEAMD_HOME = join(world.root, name);
  }
  renameHome('[teamd]');
  await followFixes(world, {
    about: /^sandbox$/,
    fixes: {
      'Rename that folder.': () => renameHome('teamd'),
      async 'Run `* *`.'(_, { fix }) {
        const [, manager, verb, ...packages] = commandsIn(fix)[0].split(' ');
        await execa(manager, ['--simulate', verb, ...packages]);
        world.allowPrograms(...packages.map((name) => SANDBOX_PROGRAMS[name]));
      },
      'Install `which`: the sandbox finds its programs with it.': () => world.allowPrograms('which'),
    },
  });
});

test.each([
  ['allowing them', (world) => delete world.prefix],
  ['the setting', (world, { fix }) => world.configure(commandsIn(fix).at(-1))],
])('user namespaces are forbidden, and %s helps', async (_, follow) => {
  const world = fixesWorld();
  world.configure({ sandbox: {} });
  world.allowPrograms(...Object.values(SANDBOX_PROGRAMS), 'sh', 'bash', 'which');
  world.prefix = [which.sync('bwrap'), '--dev-bind', '/', '/', '--unshare-user', '--disable-userns'];
  await followFixes(world, {
    about: /^sandbox$/,
    fixes: {
      // The sysctl is Ubuntu's, and is not run.
      'Allow user namespaces. On Ubuntu: `sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0`. In a container that is itself the sandbox, set `sandbox: {enabled: false}`.':
        follow,
    },
  });
});
