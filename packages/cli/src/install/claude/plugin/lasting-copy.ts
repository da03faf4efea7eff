// Claude Code deletes a plugin's folder after an update or a removal, while the daemon and its workers still need
// their files. So the plugin runs a copy of itself in teamd's home.
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { type HomePaths, prepareHome } from '@teamd/shared/paths';

const UNUSED_MS = 30 * 24 * 60 * 60 * 1000;

function copy(plugin: string, version: string, folder: string): void {
  const draft = `${folder}.${process.pid}`;
  try {
    mkdirSync(draft, { recursive: true });
    cpSync(plugin, join(draft, 'dist'), { recursive: true });
    writeFileSync(join(draft, 'package.json'), JSON.stringify({ name: 'teamd', version: version.split('+')[0] }));
    renameSync(draft, folder);
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    // The relay and the hooks start together, and the first to finish wins.
    if (!existsSync(folder)) throw error;
  }
}

function removeUnused({ programs, daemonRecord }: HomePaths): void {
  const lastDaemon = existsSync(daemonRecord) ? readFileSync(daemonRecord, 'utf8') : '';
  for (const name of readdirSync(programs).filter((name) => !lastDaemon.includes(name))) {
    const usedAt = statSync(join(programs, name), { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - usedAt > UNUSED_MS) rmSync(join(programs, name), { recursive: true, force: true });
  }
}

/** Returns the copy's dist folder. */
export function lastingCopy(plugin: string, paths: HomePaths): string {
  const { version } = JSON.parse(readFileSync(join(plugin, '.claude-plugin', 'plugin.json'), 'utf8')) as {
    version: string;
  };
  const folder = join(paths.programs, version);
  if (existsSync(folder)) {
    utimesSync(folder, new Date(), new Date());
  } else {
    prepareHome(paths);
    copy(plugin, version, folder);
    removeUnused(paths);
  }
  return join(folder, 'dist');
}
