import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { digest } from '@teamd/shared/digest';
import type { HomePaths } from '@teamd/shared/paths';
import { realPath } from '@teamd/shared/project';
import { textAt } from '../../support/files.ts';

/** Two people may have the same path and machine name, so it is random. A copy in another folder is another home. */
export function homeMark(paths: HomePaths): string {
  if (!textAt(paths.homeId)) writeFileSync(paths.homeId, randomBytes(16).toString('hex'), { mode: 0o600 });
  return digest(`${textAt(paths.homeId)} ${realPath(paths.home)}`, 12);
}
