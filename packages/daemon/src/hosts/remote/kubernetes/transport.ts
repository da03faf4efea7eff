// A pod for each seat, reached with `kubectl exec`.
import { TeamdError } from '@teamd/shared/errors';
import type { HomePaths } from '@teamd/shared/paths';
import type { Clock } from '../../../support/clock.ts';
import type { Destination, StartProgram, Transport } from '../contract.ts';
import { homeMark } from '../home-mark.ts';
import { Kubectl } from './kubectl.ts';
import { Pods } from './pods.ts';
import { TeamPods } from './team-pods.ts';
import { refusalIn } from './trouble.ts';

export function kubernetesTransport(paths: HomePaths, clock: Clock, start: StartProgram) {
  const byTeamAndHost = new Map<string, TeamPods>();
  const inUse = new Set<string>();

  function podsFor({ seat: { teamId, host }, settings: { kubernetes: cluster }, env }: Destination): TeamPods {
    if (!cluster) throw new TeamdError('internal', `${host} is no Kubernetes host.`);
    const key = `${teamId} ${host}`;
    const own =
      byTeamAndHost.get(key) ??
      new TeamPods(clock, new Pods(clock, new Kubectl(clock, start, cluster, env), homeMark(paths), host), inUse);
    byTeamAndHost.set(key, own);
    own.pods.kubectl.update(cluster, env);
    return own;
  }

  return {
    open: async (destination, program, cancelled) => podsFor(destination).open(destination, program, cancelled),
    discard: async (destination) => podsFor(destination).discard(destination),
    greetingMs: 30_000,
    explain: ({ stderr }) => refusalIn(stderr)?.text,
  } satisfies Transport;
}
