// Names the files that were probably meant for teamd, and lie where it does not read them.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { CONFIG_NAMES, configFileIn } from '@teamd/shared/paths';
import { lineage } from '@teamd/shared/project';

const MOST_NAMED = 5;
const LIKE_CONFIG = /^\.?(config|settings?|teamd)(\.local)?(\.(ya?ml|jsonc?|toml|txt))*$/i;
const YAML_FILE = /^(?!\.|.*(example|sample)).*\.ya?ml$/i;
const LIKE_FOLDER = { roles: /^(roles?|agents?)$/i, teams: /^(teams?|templates?)$/i };
const BESIDE_FOLDER = ['.teamd.yaml', '.teamd.yml', 'teamd.yaml', 'teamd.yml', '.teamdrc'];

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    // A folder that cannot be read is reported with its config file.
    return [];
  }
}

/** `folder` is a project's `.teamd`, or teamd's home. */
export function misplacedIn(folder: string): string[] {
  const names = namesIn(folder);
  // On macOS and Windows, "Roles" is read as "roles".
  const isReadAs = (name: string, right: string) =>
    name === right || (name.toLowerCase() === right && !names.includes(right) && existsSync(join(folder, right)));
  const fixFor = (name: string) => {
    if ([...CONFIG_NAMES, ...Object.keys(LIKE_FOLDER)].some((right) => isReadAs(name, right))) return undefined;
    const [meant] = Object.entries(LIKE_FOLDER).find(([, pattern]) => pattern.test(name)) ?? [];
    if (meant) return `Move its files to ${join(folder, meant)}.`;
    if (LIKE_CONFIG.test(name)) return `Move its settings to ${configFileIn(folder)}.`;
    return YAML_FILE.test(name) && `Settings go in ${configFileIn(folder)}, and templates in ${join(folder, 'teams')}.`;
  };
  const warnings = names.flatMap((name) => {
    const fix = fixFor(name);
    return fix ? `${join(folder, name)} is not read. ${fix}` : [];
  });
  return warnings.slice(0, MOST_NAMED);
}

/** A config beside the project's `.teamd`, or in a subfolder on the way to `cwd`. */
export function misplacedAround(project: string, cwd: string): string[] {
  const config = configFileIn(join(project, '.teamd'));
  const folders = lineage(cwd);
  const below = folders.slice(0, Math.max(0, folders.indexOf(project)));
  // A linked worktree has a copy of the project's own file.
  const subfolders = below.some((folder) => existsSync(join(folder, '.git'))) ? [] : below;
  return [
    ...(existsSync(config) ? [] : BESIDE_FOLDER.map((name) => join(project, name))),
    ...subfolders.map((folder) => configFileIn(join(folder, '.teamd'))),
  ]
    .filter((path) => existsSync(path))
    .map((path) => `${path} is not read. Move its settings to ${config}.`);
}
