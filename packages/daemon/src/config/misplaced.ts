// Names the files that were probably meant for teamd, and lie where it does not read them.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { CONFIG_NAMES, configFileIn } from '@teamd/shared/paths';
import { checkoutOf, lineage, projectOf, realPath } from '@teamd/shared/project';
import { readTextFile } from '@teamd/shared/text-file';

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

function haveSameText(...files: string[]): boolean {
  try {
    return new Set(files.map((file) => readTextFile(file).replaceAll('\r\n', '\n'))).size === 1;
  } catch {
    return false;
  }
}

/** A config beside the project's `.teamd`, in a subfolder on the way to `cwd`, or in a linked worktree. */
export function misplacedAround(project: string, cwd: string): string[] {
  const configOf = (folder: string) => configFileIn(join(folder, '.teamd'));
  const config = configOf(project);
  const here = realPath(cwd);
  const checkout = checkoutOf(here);
  // A bare repository may lie inside a checkout that is another project.
  const top = checkout && projectOf(checkout, '') === project ? checkout : project;
  const folders = lineage(here);
  const subfolders = folders.slice(0, Math.max(0, folders.indexOf(top)));
  const warnings = [
    ...(existsSync(config) ? [] : BESIDE_FOLDER.map((name) => join(project, name))),
    ...subfolders.map(configOf),
  ]
    .filter((path) => existsSync(path))
    .map((path) => `${path} is not read. Move its settings to ${config}.`);
  // A linked worktree usually has a copy of the project's own file.
  const copy = configOf(top);
  if (top !== project && existsSync(copy) && !haveSameText(copy, config))
    warnings.push(`${copy} is not read, since all worktrees share one config. Put its settings in ${config}.`);
  return warnings;
}
