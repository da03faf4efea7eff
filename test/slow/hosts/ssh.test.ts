// The system's ssh against a real sshd: it never asks, and carries nothing along.
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { bareHosts } from '../../support/hosts/bare-hosts.ts';
import { sshHost } from '../../support/hosts/ssh-host.ts';
import { testWorld } from '../../support/test-world.ts';

vi.mock('@teamd/shared/installation', async (original) => ({
  ...(await original()),
  packageFolder: () => process.cwd(),
  version: () => JSON.parse(readFileSync('package.json', 'utf8')).version,
}));

const FAULTS = {
  'an unknown host key': [
    (host) => host.write(host.files.known_hosts, ''),
    /key is not known. Run `ssh -F .* box` once/,
  ],
  'a changed host key': [(host) => host.newKey('host_key'), /Its host key has changed/],
  'a password login': [
    (host) => host.sshdOptions.push('PasswordAuthentication yes', 'PubkeyAuthentication no'),
    /cannot type a password.*ssh-copy-id/,
  ],
  'a key with a passphrase': [(host) => host.newKey('user_key', 'a passphrase'), /passphrase.*ssh-add/],
  'no Node': [(host) => Object.assign(host.env, { PATH: '/nowhere' }), /no `node`.*Install Node 20/],
  'no server': [(host) => host.wire.close(), /could not connect.*Connection refused/],
};

test.each(Object.keys(FAULTS))('%s fails with the fix, and nobody is asked', async (fault) => {
  const world = testWorld();
  const host = await sshHost(world);
  const [cause, message] = FAULTS[fault];
  cause(host);
  appendFileSync(host.files.ssh_config, 'BatchMode no\n');
  const asked = join(host.root, 'asked');
  const SSH_ASKPASS = host.write('../askpass', `#!/bin/sh\n: > ${asked}\necho yes\n`, 0o755);
  const { shell } = bareHosts(
    world,
    { big: host.settings },
    { SSH_ASKPASS, SSH_ASKPASS_REQUIRE: 'force', DISPLAY: ':9' },
  );
  await expect(shell('true')).rejects.toThrow(message);
  expect(existsSync(asked)).toBe(false);
});

test("the person's config brings no terminal, forwarding, command or variable along", async () => {
  const world = testWorld();
  const host = await sshHost(world);
  host.sshdOptions.push('AcceptEnv *', 'LogLevel DEBUG1');
  const [ran, forwarded] = [join(host.root, 'ran'), join(host.root, 'forwarded.sock')];
  const options = [
    'RequestTTY force',
    'ForwardAgent yes',
    'ForwardX11 yes',
    `LocalForward ${forwarded} ${forwarded}.there`,
    `RemoteForward ${forwarded}.there ${forwarded}`,
    'RemoteCommand tmux attach',
    'PermitLocalCommand yes',
    `LocalCommand : > ${ran}`,
    'StdinNull yes',
    'SessionType none',
    'SendEnv MY_*',
    'ControlMaster auto',
    `ControlPath ${join(host.root, 'master')}`,
  ];
  appendFileSync(host.files.ssh_config, `${options.join('\n')}\n`);
  const { shell } = bareHosts(world, { big: host.settings }, { MY_TOKEN: 'mine', DISPLAY: ':9' });
  expect((await shell('echo "$SSH_TTY$SSH_AUTH_SOCK$DISPLAY$MY_TOKEN."')).output).toBe('.\n');
  expect([ran, forwarded, `${forwarded}.there`, join(host.root, 'master')].filter(existsSync)).toEqual([]);
  expect(host.log).toContain('request exec');
  expect(host.log).not.toMatch(/pty-req|x11-req|auth-agent-req|streamlocal-forward/);
});
