import { relative, sep } from 'node:path';
import { realPath } from '@teamd/shared/project';
import { isGuardedName } from '../../sandbox/places.ts';
import { destinationOf } from '../../sandbox/policy.ts';
import { isWithin } from '../../support/files.ts';

/** Whether `edit` access covers writing this file, outside a sandbox. */
export function isOwnFile(folder: string, path: string): boolean {
  const [top, destination] = [realPath(folder), destinationOf(folder, path)];
  return !!destination && isWithin(top, destination) && !relative(top, destination).split(sep).some(isGuardedName);
}
