// What a helper does for the daemon's `RemoteFolder`.
import { rmdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Environment } from '@teamd/shared/names';
import type { HomePaths } from '@teamd/shared/paths';
import { realPath } from '@teamd/shared/project';
import { redactor, secretValues } from '../../config/environments.ts';
import { Clone } from '../../git/clone.ts';
import type { Host } from '../../hosts/contract.ts';
import type { Clock } from '../../support/clock.ts';
import { remove } from '../../support/files.ts';
import type { Folder, Reading } from '../contract.ts';
import { beginGeneration, COUNTED, generationOf } from '../generation.ts';
import { keepWholeFolder } from '../keeping.ts';
import { LocalFolder } from '../local.ts';
import { placesOf } from '../places.ts';
import { fileHandlers } from './files.ts';
import { listKept, namesIn } from './kept.ts';
import { Mirrors } from './mirror.ts';

/** A list from a host has to fit a frame. */
export const MOST_LISTED = 2_000;
const NEED_NO_FOLDER: (keyof Folder)[] = ['exists', 'show', 'fill', 'keepWhole', 'remove'];

export interface Step {
  teamId: string;
  /** From the home folder. */
  path: string;
  name: string;
  method: keyof Folder;
  args: unknown[];
  /** The last that the daemon knows of. */
  generation: number;
}

/** It knows its own machine's secrets, which the daemon does not. */
class HostFolder extends LocalFolder {
  constructor(
    clone: Clone,
    kept: string,
    private readonly env: Environment,
  ) {
    super(clone, kept);
  }

  override snapshot(reading: Reading) {
    return super.snapshot(this.#withSecrets(reading));
  }

  override async submit(...[reading, inclusion]: Parameters<Folder['submit']>) {
    const submitted = await super.submit(this.#withSecrets(reading), inclusion);
    return { ...submitted, heldBack: submitted.heldBack.slice(0, MOST_LISTED) };
  }

  override async editsSince(commit: string, except: string[]) {
    const { files, diff } = await super.editsSince(commit, except);
    return { files: files.slice(0, MOST_LISTED), diff: redactor(this.env)(diff) };
  }

  #withSecrets(reading: Reading): Reading {
    return { ...reading, secrets: [...reading.secrets, ...secretValues(this.env)] };
  }
}

export function folderHandlers({
  paths,
  host,
  clock,
  env,
}: {
  paths: HomePaths;
  host: Host;
  clock: Clock;
  env: Environment;
}) {
  const mirrors = new Mirrors(paths, { host, clock, env: () => env });
  return {
    ...fileHandlers(paths.home),
    'mirror.open': mirrors.open.bind(mirrors),
    'mirror.seed': mirrors.seed.bind(mirrors),
    'mirror.receive': mirrors.receive.bind(mirrors),
    'mirror.pack': mirrors.pack.bind(mirrors),
    'mirror.furnish': mirrors.furnish.bind(mirrors),
    'mirror.leaveEmpty': mirrors.leaveEmpty.bind(mirrors),

    /** Null if the folder is gone. One that is older than the daemon knows it is kept, and so is gone too. */
    async 'folder.step'({ teamId, path, name, method, args, generation }: Step) {
      const clone = new Clone(mirrors.at({ teamId, modules: [] }), join(realPath(paths.home), path), name);
      const folder = new HostFolder(clone, placesOf(paths, teamId).kept, env);
      if (clone.exists && generationOf(clone) < generation) await folder.keepWhole('');
      if (!clone.exists && !NEED_NO_FOLDER.includes(method)) return null;
      if (COUNTED.includes(method)) await beginGeneration(clone, generation + 1);
      const value: unknown = await Reflect.apply(folder[method], folder, args);
      return { value: value ?? null };
    },

    /** Also those that a link ended before. */
    async 'kept.find'({ teamId, of }: { teamId: string; of?: string }) {
      const { kept } = placesOf(paths, teamId);
      const names = namesIn(kept).filter((name) => of === undefined || name.slice(0, name.lastIndexOf('-')) === of);
      return { folder: kept, names: names.slice(0, MOST_LISTED) };
    },

    'kept.list': ({ teamId, name }: { teamId: string; name: string }) =>
      listKept(mirrors.at({ teamId, modules: [] }), join(placesOf(paths, teamId).kept, basename(name))),

    /** For workspaces that were given up while this host could not be reached. */
    async 'team.keep'({ teamId }: { teamId: string }) {
      const { workspaces, kept } = placesOf(paths, teamId);
      for (const name of namesIn(workspaces)) await keepWholeFolder(kept, join(workspaces, name), '');
      return null;
    },

    async 'team.remove'({ teamId }: { teamId: string }) {
      const { workspaces, kept, folder } = placesOf(paths, teamId);
      for (const path of [folder, join(paths.scratch, teamId)]) await remove(path);
      // It fails if the folder holds anything.
      for (const path of [workspaces, kept]) await rmdir(path).catch(() => {});
      return null;
    },
  };
}

export type FolderHandlers = ReturnType<typeof folderHandlers>;
