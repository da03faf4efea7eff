import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DIST, REPOSITORY } from './world.ts';

/** A Node before 22.14, for which teamd ships no SQLite. */
export const IS_OLD_NODE = Number(process.versions.napi) < 10;

/** Where in a TEAMD_HOME `teamd build-sqlite` puts the addon of this Node. */
export function compiledAddon(home: string): string {
  const manifest = join(DIST, 'sqlite/source', IS_OLD_NODE ? '12' : '13', 'package.json');
  const { version } = JSON.parse(readFileSync(manifest, 'utf8'));
  return join(home, `sqlite/${version}-abi${process.versions.modules}-${process.platform}-${process.arch}.node`);
}

/** Gives a TEAMD_HOME what `teamd build-sqlite` has made for this clone, if this Node needs it. That saves minutes. */
export function seedSqlite(home: string): void {
  if (IS_OLD_NODE) cpSync(compiledAddon(join(REPOSITORY, 'node_modules/.teamd')), compiledAddon(home));
}
