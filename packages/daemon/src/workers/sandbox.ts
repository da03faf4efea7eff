// What of a team runs in the sandbox, and what the person has allowed there.
import { platform } from '@teamd/shared/platform/index';
import { checkoutOf } from '@teamd/shared/project';
import type { Access, Adapter } from '../adapters/contract.ts';
import { canEdit } from '../adapters/role-tools.ts';
import type { Confinement, SandboxSupport, WorkerLaunch } from '../hosts/contract.ts';
import { allowedHosts } from '../mail/approvals.ts';
import type { Team } from '../store/teams.ts';
import type { Worker } from '../store/workers.ts';
import type { Workspace } from '../store/workspaces.ts';
import type { Uses } from './services.ts';

type Services = Uses<'store' | 'settings'>;

/** The user's own settings, and the project's as the person accepted them. Nothing if they switch it off. */
export function allowedIn({ store, settings }: Services, team: Team): Confinement['allowed'] | undefined {
  const [own, project] = [settings.of(team).sandbox, store.trust.of(team.project).sandbox];
  if ((project.enabled ?? own.enabled) === false) return undefined;
  const both = <Value>(a: Value[] = [], b: Value[] = []) => [...new Set([...a, ...b])];
  return {
    network: both(own.network, project.network),
    ports: both(own.ports, project.ports),
    read: both(own.read, project.read),
    write: both(own.write, project.write),
    env: both(own.env, project.env),
  };
}

export const supportFor = ({ host, settings }: Uses<'host' | 'settings'>, team: Team): Promise<SandboxSupport> =>
  host.sandboxSupport(settings.environment(team.id) ?? {});

/** A command in a shared folder may write all of the person's checkout, since a build does. */
export const sharedFolderOf = (cwd: string) => checkoutOf(cwd) ?? cwd;

/** Whether the person lets this gate or hook run unconfined. */
export function runsOutside(
  services: Services,
  team: Team,
  [name, script]: [string, string],
  { obstacle }: SandboxSupport,
): boolean {
  const { outside, isWithoutSandbox } = services.store.trust.of(team.project);
  // A hook has no wording of its own in the config.
  const isAccepted = outside[name] === script || outside[name] === '';
  return !allowedIn(services, team) || isAccepted || (obstacle !== undefined && isWithoutSandbox);
}

interface Standing {
  worker: Worker;
  access: Access;
  adapter: Adapter;
}

/** Nothing for a worker whose CLI is left as it is. It does not ask whether the machine has a sandbox. */
export function allowedFor(services: Services, team: Team, { worker, access, adapter }: Standing) {
  const allowed = access === 'edit' && adapter.confinement !== 'none' ? allowedIn(services, team) : undefined;
  if (!allowed) return undefined;
  const granted = adapter.confinement === 'own' ? allowedHosts(services.store, team, worker) : [];
  return { ...allowed, network: [...allowed.network, ...granted], env: [...allowed.env, ...Object.keys(worker.env)] };
}

export function confinementOf(
  worker: Worker,
  allowed: Confinement['allowed'],
  { cwd, workspace }: { cwd: string; workspace?: Workspace },
): WorkerLaunch['sandbox'] {
  return {
    teamId: worker.teamId,
    name: `${worker.name}-${worker.id}`,
    kind: workspace ? 'workspace' : 'shared',
    folder: workspace?.path ?? sharedFolderOf(cwd),
    isWritable: canEdit(worker.tools ?? undefined),
    reveal: [],
    allowed,
  };
}

export const obstacleFor = ({ confinement }: Adapter, { obstacle }: SandboxSupport) =>
  confinement === 'own' && platform.sandbox ? undefined : obstacle;

/** For the hint of `worker_add`: why this worker's commands will ask. */
export async function whyCommandsAsk(
  services: Services & Uses<'host'>,
  team: Team,
  { worker, access, adapter }: Standing,
): Promise<string | undefined> {
  if (access !== 'edit' || !allowedIn(services, team)) return undefined;
  if (adapter.confinement === 'none')
    return `The commands of ${adapter.name} cannot be confined, so they go on asking for approval.`;
  const obstacle = obstacleFor(adapter, await supportFor(services, team));
  if (obstacle) return `${obstacle.detail} So commands ask for approval. Tell the user: ${obstacle.fix}`;
  if (worker.isIsolated || !canEdit(worker.tools ?? undefined)) return undefined;
  return 'If it is to edit, give it isolation "worktree": there it tests and commits unasked, in a sandbox.';
}
