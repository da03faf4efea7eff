// The kinds of host.
import type { HomePaths } from '@teamd/shared/paths';
import type { Clock } from '../../support/clock.ts';
import { withHelper } from './bootstrap.ts';
import type { Routes, StartProgram, Transport } from './contract.ts';
import { homeMark } from './home-mark.ts';
import { kubernetesTransport } from './kubernetes/transport.ts';
import { sshTransport } from './ssh.ts';

const commandTransport = (start: StartProgram): Transport => ({
  async open({ settings, env }, program) {
    const [command = '', ...args] = settings.command ?? [];
    return start({ command, args: [...args, ...program] }, env);
  },
});

export function systemRoutes(paths: HomePaths, clock: Clock, start: StartProgram): Routes {
  const routed = (transport: Transport) => withHelper(transport, { clock, homeMark: () => homeMark(paths) });
  return {
    ssh: routed(sshTransport(start, clock)),
    command: routed(commandTransport(start)),
    kubernetes: routed(kubernetesTransport(paths, clock, start)),
  };
}
