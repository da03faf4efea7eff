// Reads a workspace's files into the team's repository. Call in the workspace's turn.
import { secretValues } from '../../config/environments.ts';
import { variablesFor } from '../../config/hosts.ts';
import type { Reading } from '../../folders/contract.ts';
import type { Workspace } from '../../store/workspaces.ts';
import type { TeamRepository } from '../team-repository.ts';

export function readingOf(home: TeamRepository, workspace: Workspace): Reading {
  const { start, included, workerId, host } = workspace;
  const { store, settings } = home.services;
  const inherited = settings.environment(home.teamId) ?? {};
  // A host must not learn a secret from being asked to look for it.
  const known = host === null ? inherited : variablesFor(home.settings.hosts[host], inherited);
  return { start, included, secrets: secretValues({ ...known, ...store.workers.get(workerId)?.env }) };
}

/** The work goes on from these files if their host is lost. */
export function noteSaved({ services }: TeamRepository, { path, host }: Workspace, savedTree: string): void {
  if (host !== null) services.store.workspaces.update(path, { savedTree });
}

/** Resolves with the tree. */
export async function takeSnapshot(home: TeamRepository, workspace: Workspace): Promise<string> {
  const tree = await home.folderOf(workspace).snapshot(readingOf(home, workspace));
  noteSaved(home, workspace, tree);
  return tree;
}

export function commitSnapshot(home: TeamRepository, { base }: Workspace, tree: string, message: string) {
  return home.repository.commit({ tree, parents: [base], message });
}

/** The newest files that are known of it without its host. */
export async function lastSaved({ repository }: TeamRepository, { savedTree, start }: Workspace): Promise<string> {
  return savedTree ?? repository.treeOf(start);
}
