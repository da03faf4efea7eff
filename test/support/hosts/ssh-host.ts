// A host behind a real sshd, which sees neither the world nor this repository. Linux only.
import { execFileSync, spawn } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { REPOSITORY } from '../world.ts';
import { Machine, quoted } from './machine.ts';
import { Wire } from './wire.ts';

const USER = 'tester';
const SSHD = which.sync('sshd', { nothrow: true }) ?? '/usr/sbin/sshd';

const line = (program, ...args) => [which.sync(program), ...args].map(quoted).join(' ');

class SshHost extends Machine {
  /** More lines for sshd's config. They come first, and so they win. */
  sshdOptions = [];
  /** What sshd has logged. */
  log = '';
  wire = new Wire(() => this.#startSshd());
  files = Object.fromEntries(
    ['host_key', 'user_key', 'known_hosts', 'ssh_config', 'sshd_config'].map((name) => [name, join(this.root, name)]),
  );
  /** Its entry under `hosts`. */
  settings = { ssh: ['-F', this.files.ssh_config, 'box'] };

  /** Writes the script that runs its arguments as root in the host's view of the files. */
  hide(world, binds) {
    const users = ['root:x:0:0::/root:/bin/sh', `${USER}:x:1000:1000::${this.home}:/bin/sh`, ''];
    const passwd = this.write('../passwd', users.join('\n'));
    const mounts = [
      ...[...binds, [passwd, '/etc/passwd']].map((pair) => line('mount', '--bind', ...pair)),
      ...[world.scratch ?? world.root, REPOSITORY].map((folder) => line('mount', '-t', 'tmpfs', 'hidden', folder)),
    ];
    const script = this.write('../enter', ['set -e', ...mounts, `cd ${quoted(this.home)}`, 'exec "$@"\n'].join('\n'));
    this.enter = [which.sync('unshare'), '--map-root-user', '--mount', '/bin/sh', script];
  }

  /** The entry of a `command` host that is the same machine, entered as root as a container is. */
  asContainer() {
    const variables = Object.entries(this.env).flatMap(([name, value]) => (value ? `${name}=${value}` : []));
    return { command: [...this.enter, which.sync('env'), '-i', ...variables] };
  }

  /** Replaces `host_key` or `user_key`, and returns the public half. */
  newKey(name, passphrase = '') {
    const args = ['-q', '-t', 'ed25519', '-C', '', '-N', passphrase, '-f', this.files[name]];
    rmSync(this.files[name], { force: true });
    execFileSync('ssh-keygen', args, { stdio: 'pipe' });
    return this.read(`${this.files[name]}.pub`);
  }

  async open() {
    const port = await this.wire.listen();
    this.newKey('user_key');
    this.write(this.files.known_hosts, `[127.0.0.1]:${port} ${this.newKey('host_key')}`);
    const options = [
      'HostName 127.0.0.1',
      `Port ${port}`,
      `User ${USER}`,
      `IdentityFile ${this.files.user_key}`,
      'IdentitiesOnly yes',
      'IdentityAgent none',
      `UserKnownHostsFile ${this.files.known_hosts}`,
      'GlobalKnownHostsFile /dev/null',
      // The default takes a fifth of a second of CPU.
      'KexAlgorithms curve25519-sha256',
    ];
    this.write(this.files.ssh_config, `${options.join('\n')}\n`);
  }

  #startSshd() {
    const variables = Object.entries(this.env).flatMap(([name, value]) => (value ? `"${name}=${value}"` : []));
    const options = [
      ...this.sshdOptions,
      `HostKey ${this.files.host_key}`,
      `AuthorizedKeysFile ${this.files.user_key}.pub`,
      'StrictModes no',
      'PasswordAuthentication no',
      'KbdInteractiveAuthentication no',
      `SetEnv ${variables.join(' ')}`,
    ];
    const config = this.write(this.files.sshd_config, `${options.join('\n')}\n`);
    // As an ordinary user, sshd needs no account or folder of the system's.
    const asUser = [which.sync('unshare'), '--map-user=1000', '--map-group=1000'];
    const [command, ...args] = [...this.enter, ...asUser, SSHD, '-i', '-e', '-f', config];
    const sshd = spawn(command, args, { cwd: '/', env: {} });
    sshd.stderr.on('data', (text) => {
      this.log += text;
    });
    return sshd;
  }

  /** Runs a shell line there, through ssh. */
  ssh(script) {
    return execa('ssh', ['-o', 'BatchMode=yes', ...this.settings.ssh, script], { reject: false, stdin: 'ignore' });
  }

  close() {
    this.wire.close();
    return super.close();
  }
}

/** `realClis`: it has the vendors' CLIs and the system's programs, in place of the fake `claude`. */
export async function sshHost(world, { env = {}, realClis = false } = {}) {
  const host = new SshHost(world, env);
  if (realClis) {
    const clis = join(host.root, 'clis');
    mkdirSync(clis);
    host.env.PATH = [host.bin, join(clis, 'node_modules/.bin'), '/usr/local/bin', '/usr/bin', '/bin'].join(':');
    host.hide(world, [[realpathSync(join(REPOSITORY, '.real-clis')), clis]]);
  } else {
    host.hide(world, host.installFake(world));
  }
  if (world.bin && !existsSync(join(world.bin, 'ssh'))) world.allowPrograms('ssh');
  await host.open();
  return host;
}
