// Writes the policy for one worker or gate on this machine.

import { existsSync, mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Environment } from '@teamd/shared/names';
import { HOSTS_FOLDER, type HomePaths } from '@teamd/shared/paths';
import { userHome } from '@teamd/shared/platform/index';
import { lineage, realPath } from '@teamd/shared/project';
import { CACHES, SETTINGS_FILES, SETTINGS_FOLDERS, secretPlaces } from '../../../sandbox/places.ts';
import type { Policy } from '../../../sandbox/policy.ts';
import { expandHome } from '../../../support/expand-home.ts';
import { isWithin } from '../../../support/files.ts';
import type { Confinement } from '../../contract.ts';

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];
const DEFAULT_PORTS: Record<string, number> = { 'http:': 80, 'https:': 443 };

const unique = <Value>(values: Value[]) => [...new Set(values)];

export interface Place {
  cwd: string;
  env: Environment;
  temp: string;
  /** The folder of git's hooks, or nothing. */
  hooks: string;
}

function made(folder: string): string {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return realPath(folder);
}

function protectedIn({ kind, folder }: Confinement, { cwd, hooks }: Place): string[] {
  if (kind === 'check') return [];
  const folders = unique([folder, ...lineage(realPath(cwd)).filter((above) => isWithin(folder, above))]);
  const settings = folders.flatMap((at) => [...SETTINGS_FOLDERS, ...SETTINGS_FILES].map((name) => join(at, name)));
  // An agent's CLI runs git there, outside the sandbox. Settings that are new in a workspace are never loaded.
  if (kind === 'workspace') return [join(folder, '.git/config'), ...settings].filter((path) => existsSync(path));
  const git = [join(folder, '.git'), hooks].filter((path) => existsSync(path) && isWithin(folder, path));
  return [...git, ...settings];
}

/** One machine may have both a teamd of its own and the helpers of others. */
function teamdHomes(paths: HomePaths, env: Environment): string[] {
  const ofHelpers = join(userHome(env), HOSTS_FOLDER, 'homes');
  const own = isWithin(realPath(ofHelpers), realPath(paths.home)) ? [] : [paths.home];
  return [...own, ofHelpers, join(userHome(env), '.teamd'), env.TEAMD_HOME ?? ''];
}

export function policyOf(confinement: Confinement, place: Place, paths: HomePaths, registries: URL[]): Policy {
  const { teamId, isWritable, allowed } = confinement;
  const { env } = place;
  const folder = realPath(confinement.folder);
  // A relative path counts from the folder, so that a project's line holds in each copy of it.
  const named = (list: string[]) => list.map((path) => realPath(resolve(folder, expandHome(path, env))));
  const temp = made(place.temp);
  const cache = made(join(paths.scratch, teamId, 'cache'));
  const [read, write] = [named(allowed.read), named(allowed.write)];
  const local = registries.filter(({ hostname }) => LOOPBACK.includes(hostname));
  const hide = [...teamdHomes(paths, env), ...secretPlaces(env)].filter((path) => existsSync(path)).map(realPath);
  const protect = protectedIn({ ...confinement, folder }, place).filter((path) => !write.includes(path));
  return {
    folder,
    isShared: confinement.kind === 'shared',
    temp,
    write: unique([...(isWritable ? [folder] : []), temp, cache, ...write]),
    protect: isWritable ? protect : [],
    hide: unique(hide).filter((path) => ![...read, ...write].includes(path)),
    reveal: unique([folder, ...confinement.reveal.map(realPath), ...read]),
    hosts: unique([
      ...registries.filter((url) => !local.includes(url)).map(({ hostname }) => hostname),
      ...allowed.network,
    ]),
    ports: unique([
      ...local.flatMap(({ port, protocol }) => Number(port) || DEFAULT_PORTS[protocol] || []),
      ...allowed.ports,
    ]),
    keptVariables: allowed.env,
    variables: {
      TMPDIR: temp,
      ...Object.fromEntries(Object.entries(CACHES).map(([name, inner]) => [name, join(cache, inner)])),
      // Go would make its modules read-only, and the cache could not be removed.
      GOFLAGS: `${env.GOFLAGS ?? ''} -modcacherw`.trim(),
    },
  };
}
