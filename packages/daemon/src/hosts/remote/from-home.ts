import { join, relative, sep } from 'node:path';
import { TeamdError } from '@teamd/shared/errors';
import type { HomePaths } from '@teamd/shared/paths';
import { realPath } from '@teamd/shared/project';
import { isWithin } from '../../support/files.ts';

/** A path as a helper is told it. It must lie in one of these `folders` of the home, which may be links to another disk. */
export function fromHome(paths: HomePaths, folders: (keyof HomePaths)[], path: string): string {
  const real = realPath(path);
  for (const folder of folders) {
    const root = realPath(paths[folder]);
    if (isWithin(root, real))
      return join(relative(paths.home, paths[folder]), relative(root, real)).replaceAll(sep, '/');
  }
  throw new TeamdError('invalid', `${path} is a folder of this machine, and has no place on a host.`);
}
