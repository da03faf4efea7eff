// A host that the person's own ssh reaches, with their config, keys and jump hosts.
import { text } from 'node:stream/consumers';
import type { Environment } from '@teamd/shared/names';
import { join as quoted } from 'shlex';
import type { Clock } from '../../support/clock.ts';
import { untilSettled } from '../../support/deadline.ts';
import type { Exit } from '../contract.ts';
import type { Destination, StartProgram, Transport } from './contract.ts';
import { lastWords } from './wording.ts';

const CONFIG_MS = 10_000;

/** ssh takes the first value that it is given, so these hold whatever the person's config says. */
const OPTIONS = [
  'BatchMode=yes',
  'ConnectTimeout=10',
  'RequestTTY=no',
  'EscapeChar=none',
  'RemoteCommand=none',
  'PermitLocalCommand=no',
  'ForwardAgent=no',
  'ForwardX11=no',
  'ClearAllForwardings=yes',
  'Tunnel=no',
  // It may use a connection that the person has open. Theirs must not hang on one that teamd will end.
  'ControlMaster=no',
].flatMap((option) => ['-o', option]);

/** An ssh before 8.7 knows none of these, so each is given only to one that prints it. */
const NEWER_OPTIONS = ['StdinNull=no', 'SessionType=default', 'ForkAfterAuthentication=no'];

/** Neither ssh nor the one that it starts for a jump host, which gets no options, may open a dialog. */
const unasking = ({ SSH_ASKPASS: _, DISPLAY: __, WAYLAND_DISPLAY: ___, ...env }: Environment) => ({
  ...env,
  SSH_ASKPASS_REQUIRE: 'never',
});

/** ssh itself needs these. */
const NEEDED = ['PATH', 'HOME', 'SSH_AUTH_SOCK', 'SSH_ASKPASS_REQUIRE'];

/** No option takes back a `SendEnv` of the config, so ssh is not given what that names. */
function withoutSent(env: Environment, config: string, allowed: string[]): Environment {
  const patterns = [...config.matchAll(/^sendenv (\S+)/gm)].map(
    ([, pattern = '']) => new RegExp(`^${pattern.replace(/[^\w*]/g, '.').replaceAll('*', '.*')}$`),
  );
  const isKept = (name: string) => [...NEEDED, ...allowed].includes(name) || !patterns.some((sent) => sent.test(name));
  return Object.fromEntries(Object.entries(env).filter(([name]) => isKept(name)));
}

function explain(exit: Exit, { settings }: Destination): string | undefined {
  const { how, stderr } = exit;
  const ssh = `\`${quoted(['ssh', ...(settings.ssh ?? [])])}\``;
  if (how !== 'status 255') return undefined;
  if (/IDENTIFICATION HAS CHANGED|Host key for .* has changed/.test(stderr))
    return `Its host key has changed. Find out why. If that is in order, run ${ssh}, which says how to remove the old key.`;
  if (stderr.includes('Host key verification failed'))
    return `Its host key is not known. Run ${ssh} once in a terminal, and check and accept the key.`;
  if (/Permission denied|Too many authentication failures/.test(stderr))
    return `It refused the login, and teamd cannot type a password or a passphrase. ${lastWords(exit)} Set up a key with \`ssh-copy-id\` or \`ssh-add\`, so that ${ssh} asks nothing.`;
  return `ssh could not connect. ${lastWords(exit)} See that ${ssh} works.`;
}

export function sshTransport(start: StartProgram, clock: Clock): Transport {
  return {
    greetingMs: 30_000,
    explain,
    async open({ settings, env: given }, program, cancelled) {
      const args = [...OPTIONS, ...(settings.ssh ?? [])];
      const env = unasking(given);
      const asked = await start({ command: 'ssh', args: ['-G', ...args] }, env);
      const config = await untilSettled(clock, CONFIG_MS, text(asked.output), cancelled).finally(() => asked.end());
      if (config === undefined) throw new Error('ssh did not get through its config. Look at its `Match exec` lines.');
      const newer = NEWER_OPTIONS.filter((option) => config.includes(`\n${option.toLowerCase().split('=')[0]} `));
      args.unshift(...newer.flatMap((option) => ['-o', option]));
      return start({ command: 'ssh', args: [...args, quoted(program)] }, withoutSent(env, config, settings.env));
    },
  };
}
