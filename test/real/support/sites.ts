// Where a real CLI runs: on the person's machine, or on a host behind sshd.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { sshHost } from '../../support/hosts/ssh-host.ts';
import { realWorld } from './real-world.ts';

export const HOST_KEY = 'sk-ant-of-the-host-0123456789abcdefghijklmn';
const userConfig = (world) => join(world.home, '.teamd/config.yaml');

/**
 * `machine` has the CLI, its login and its processes. `placement` is for worker_add.
 * `folder()` is where alice works, once she has been added, and `pid()` is her CLI's.
 */
export async function localSite(vendor) {
  const world = await realWorld();
  await vendor.setUp(world);
  const configure = (settings) => world.write(userConfig(world), settings);
  const pid = async () => (await world.worker('alice')).pid;
  return { world, machine: world, placement: {}, configure, folder: () => world.project, pid };
}

/** Only the host is logged in to the scripted model. `entryOf(machine)` gives its entry under `hosts`. */
export async function sshSite(vendor, { config = {}, entryOf = (machine) => machine.settings } = {}) {
  const world = await realWorld();
  const own = Object.entries(world.env).filter(([name]) => /^(SHELL|LANG|ANTHROPIC_.*|CLAUDE_.*)$/.test(name));
  const env = { ...Object.fromEntries(own), ANTHROPIC_API_KEY: HOST_KEY };
  const machine = Object.assign(await sshHost(world, { env, realClis: true }), { model: world.model });
  await vendor.setUp(machine);
  world.env.ANTHROPIC_BASE_URL = undefined;
  world.write(join(world.home, '.gitconfig'), '[user]\nname = Pat\nemail = pat@example.com\n');
  const configure = (settings) =>
    world.write(userConfig(world), { hosts: { box: entryOf(machine) }, ...config, ...settings });
  configure({});
  const only = (folder, start = '') =>
    join(
      folder,
      readdirSync(folder).find((name) => name.startsWith(start)),
    );
  const helperHome = () => only(join(machine.home, '.teamd-hosts/homes'));
  const folder = (name = 'alice') => only(only(join(helperHome(), 'worktrees')), `${name}-`);
  const pid = () => machine.processes(/^(?!.*helper-guard)/, machine.processes(/^teamd-helper/)[0])[0];
  return { world, machine, placement: { host: 'box' }, configure, folder, pid, helperHome };
}
