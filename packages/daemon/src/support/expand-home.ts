import { sep } from 'node:path';
import type { Environment } from '@teamd/shared/names';
import { userHome } from '@teamd/shared/platform/index';

/** Replaces a leading `~` with the home folder. Outside Windows, `~\x` is the name of a file, and stays. */
export const expandHome = (path: string, env: Environment) =>
  ['~', '~/', `~${sep}`].includes(path.slice(0, 2)) ? userHome(env) + path.slice(1) : path;
