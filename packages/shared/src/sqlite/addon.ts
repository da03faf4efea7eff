// Finds SQLite's native addon. The build puts `getBinding` in the place of better-sqlite3's own search.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isNonGlibcLinuxSync } from 'detect-libc';
import { messageOf, TeamdError } from '../errors.ts';
import { bundlePath, packageFolder, sqliteFolder } from '../installation.ts';
import { homePaths } from '../paths.ts';
import { oneLine, shellWord } from '../text.ts';

/** As in packages/sqlite: a Node before 22.14 gets version 12 of the library, which has no shipped binaries. */
const isOldNode = () => Number(process.versions.napi) < 10;

/** The sources of this Node's addon. SQLite's own are in `deps`, beside that folder. */
export const addonSource = () => join(sqliteFolder(), 'source', isOldNode() ? '12' : '13');

function addonName(): string {
  const { version } = JSON.parse(readFileSync(join(addonSource(), 'package.json'), 'utf8')) as { version: string };
  return `${version}-abi${process.versions.modules}-${process.platform}-${process.arch}.node`;
}

/** Where `teamd build-sqlite` puts its result. That is outside the package, which may be read-only or replaced. */
export const compiledAddon = () => join(homePaths().sqlite, addonName());

function providedAddon(): string {
  // In a clone, `npm run setup` has compiled one.
  if (isOldNode()) return join(packageFolder(), 'node_modules/.teamd/sqlite', addonName());
  const system = isNonGlibcLinuxSync() ? 'linuxmusl' : process.platform;
  return join(sqliteFolder(), 'prebuilds', `${system}-${process.arch}.node`);
}

export const findAddon = () => [compiledAddon(), providedAddon()].find(existsSync);

/** The addon must be compiled by this very Node, and a plugin's teamd is not on PATH. */
function refusal(cause: string): TeamdError {
  const command = [process.execPath, bundlePath('teamd'), 'build-sqlite'].map(shellWord).join(' ');
  return new TeamdError('config', `${cause}. Run \`${command}\`, which compiles it once.`);
}

export function getBinding(): unknown {
  if (!existsSync(addonSource())) throw new TeamdError('config', `${addonSource()} is missing. Install teamd again.`);
  const addon = findAddon();
  if (!addon) {
    const system = isOldNode() ? 'a Node before 22.14' : `${process.platform} ${process.arch}`;
    throw refusal(`teamd ships no SQLite for ${system}, and none is compiled for Node ${process.version}`);
  }
  try {
    return require(addon);
  } catch (error) {
    throw refusal(`SQLite does not load (${oneLine(messageOf(error), 300)})`);
  }
}
