// What of a team runs in the sandbox, and what the person has allowed there.

import type { Environment } from '@teamd/shared/names';
import type { HomePaths } from '@teamd/shared/paths';
import { platform } from '@teamd/shared/platform/index';
import { checkoutOf } from '@teamd/shared/project';
import type { Access, Adapter } from '../adapters/contract.ts';
import { canEdit } from '../adapters/role-tools.ts';
import { variablesFor } from '../config/hosts.ts';
import type { Confinement, Host, SandboxSupport, WorkerLaunch } from '../hosts/contract.ts';
import { seatOfWorker } from '../hosts/remote/contract.ts';
import { allowedHosts } from '../mail/approvals.ts';
import type { Team } from '../store/teams.ts';
import type { Worker } from '../store/workers.ts';
import type { Workspace } from '../store/workspaces.ts';
import { borrowedBy } from './folders.ts';
import type { Uses } from './services.ts';
import { onHost } from './wording.ts';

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

export const hostOf = ({ host, hosts }: Uses<'host' | 'hosts'>, worker: Worker): Host =>
  worker.host === null ? host : hosts.at(seatOfWorker(worker.host, worker));

/** What a worker's machine may know of the team's variables. */
export const variablesOn = ({ settings }: Uses<'settings'>, team: Team, { host }: Worker, env: Environment) =>
  host === null ? env : variablesFor(settings.of(team).hosts[host], env);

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
  paths: HomePaths,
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
    reveal: workspace ? borrowedBy(paths, workspace) : [],
    allowed,
  };
}

export const obstacleFor = ({ confinement }: Adapter, { obstacle }: SandboxSupport) =>
  confinement === 'own' && platform.sandbox ? undefined : obstacle;

/** For the hint of `worker_add`: why this worker's commands will ask. */
export async function whyCommandsAsk(
  services: Services & Uses<'host' | 'hosts'>,
  team: Team,
  { worker, access, adapter }: Standing,
): Promise<string | undefined> {
  if (access !== 'edit' || !allowedIn(services, team)) return undefined;
  if (worker.host !== null && services.settings.of(team).hosts[worker.host]?.confined) return undefined;
  if (adapter.confinement === 'none')
    return `The commands of ${adapter.name} cannot be confined, so they go on asking for approval.`;
  const env = variablesOn(services, team, worker, services.settings.environment(team.id) ?? {});
  const obstacle = obstacleFor(adapter, await hostOf(services, worker).sandboxSupport(env));
  if (obstacle)
    return `${onHost(worker.host)}${obstacle.detail} So commands ask for approval. Tell the user: ${obstacle.fix}`;
  if (worker.isIsolated || !canEdit(worker.tools ?? undefined)) return undefined;
  return 'If it is to edit, give it isolation "worktree": there it tests and commits unasked, in a sandbox.';
}
