// Where a team's files lie under a home folder, on this machine or on a host.
import { join } from 'node:path';
import type { HomePaths } from '@teamd/shared/paths';
import { realPath } from '@teamd/shared/project';
import { FRAME } from '../sandbox/places.ts';

export function placesOf(paths: HomePaths, teamId: string) {
  const folder = join(realPath(paths.repositories), teamId);
  return {
    folder,
    repository: join(folder, 'team.git'),
    /** On a host: the history that its workspaces share. It holds nothing of any worker's. */
    history: join(folder, FRAME, 'history'),
    /** On a host: what agents' CLIs take for the person's checkout. */
    standIn: join(folder, 'checkout'),
    workspaces: join(realPath(paths.workspaces), teamId),
    kept: join(paths.kept, teamId),
  };
}
