import { join } from 'node:path';
import { TeamdError } from '@teamd/shared/errors';
import type { Environment } from '@teamd/shared/names';
import type { HomePaths } from '@teamd/shared/paths';
import { realPath } from '@teamd/shared/project';
import { environmentLayer, type Layer } from './layers.ts';
import { misplacedAround, misplacedIn } from './misplaced.ts';
import { DEFAULT_SETTINGS, type Gates, type SandboxSettings, type Settings } from './schema.ts';
import { SettingsFile } from './settings-file.ts';

export type { Settings };

/** The first layer is the user's. A project's gates and sandbox count only once they are accepted, so they are left out. */
function merge(layers: Partial<Settings>[]): Settings {
  const default_models = Object.assign({}, ...layers.map((layer) => layer.default_models));
  const { gates = {}, sandbox = {} } = layers[0] ?? {};
  return Object.assign({}, DEFAULT_SETTINGS, ...layers, { default_models, gates, sandbox });
}

/** The user's file, then the project's, then `TEAMD_<KEY>`. An edit counts from the next look-up. */
export class SettingsReader {
  readonly #paths: HomePaths;
  readonly #userFile: SettingsFile;
  readonly #filesByProject = new Map<string, SettingsFile[]>();
  readonly #environments = new WeakMap<Environment, Layer>();

  constructor(paths: HomePaths) {
    this.#paths = paths;
    this.#userFile = new SettingsFile(paths.home, paths);
  }

  /** For a call that can be refused, and whose caller can be told. `cwd` is where that caller is. */
  read(project: string, env: Environment, cwd = project): { settings: Settings; warnings: string[] } {
    const files = this.#filesOf(project);
    const layers = [...files.map((file) => file.read()), this.#layerOf(env)];
    const error = layers.find((layer) => layer.error)?.error;
    if (error) throw new TeamdError('config', error);
    return {
      settings: merge(layers.map(({ values }) => values)),
      // Looking for misplaced files reads folders, and most callers want only the settings.
      get warnings() {
        return [
          ...layers.flatMap(({ warnings }) => warnings),
          ...files.flatMap(({ folder }) => misplacedIn(folder)),
          ...misplacedAround(project, cwd),
        ];
      },
    };
  }

  /** For work that must go on while a file is broken. That file counts as it last was. */
  lastGood(project: string, env: Environment): Settings {
    return merge([...this.#filesOf(project).map((file) => file.lastGood()), this.#layerOf(env).values]);
  }

  projectGates(project: string): Gates {
    return this.#filesOf(project)[1]?.lastGood().gates ?? {};
  }

  projectSandbox(project: string): SandboxSettings {
    return this.#filesOf(project)[1]?.lastGood().sandbox ?? {};
  }

  #filesOf(project: string): SettingsFile[] {
    let files = this.#filesByProject.get(project);
    if (!files) {
      const folder = join(project, '.teamd');
      files = [this.#userFile];
      // In the user's home folder the two files are one.
      if (realPath(folder) !== realPath(this.#paths.home)) {
        files.push(new SettingsFile(folder, this.#paths));
      }
      this.#filesByProject.set(project, files);
    }
    return files;
  }

  #layerOf(env: Environment): Layer {
    const layer = this.#environments.get(env) ?? environmentLayer(env, this.#paths.config);
    this.#environments.set(env, layer);
    return layer;
  }
}
