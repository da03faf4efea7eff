// Node, teamd's own files and its home folder.

import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { messageOf } from '@teamd/shared/errors';
import { bundlePath } from '@teamd/shared/installation';
import type { HomePaths } from '@teamd/shared/paths';
import { platform } from '@teamd/shared/platform/index';
import { lineage } from '@teamd/shared/project';
import { addonSource } from '@teamd/shared/sqlite/addon';
import { shellWord } from '@teamd/shared/text';
import { type Check, failed, passed, warned } from './check.ts';

const OLDEST_NODE = 20;

export function checkNode(): Check {
  const detail = `${process.version} at ${process.execPath}`;
  if (Number.parseInt(process.versions.node, 10) >= OLDEST_NODE) return passed('node', detail);
  return failed('node', { detail: `${detail} is too old.`, fix: `Install Node ${OLDEST_NODE} or later.` });
}

export function checkBundles(): Check[] {
  const bundles = (['daemon', 'relay', 'hook'] as const).map(bundlePath);
  const lost = [...bundles, addonSource()].filter((path) => !existsSync(path));
  return lost.map((path) => failed('package', { detail: `${path} is missing.`, fix: 'Install teamd again.' }));
}

export function checkHome({ home }: HomePaths): Check {
  const nearest = lineage(home).find(existsSync) ?? home;
  const stats = statSync(nearest);
  try {
    if (!stats.isDirectory()) throw new Error(`${nearest} is not a folder`);
    if (nearest === home && process.getuid && stats.uid !== process.getuid()) {
      throw new Error('it belongs to another user');
    }
    accessSync(nearest, constants.W_OK | constants.X_OK);
  } catch (error) {
    return failed('home', {
      detail: `Cannot write to ${home} (${messageOf(error)}).`,
      fix: 'Make it a writable folder, or set TEAMD_HOME to a folder of your own.',
    });
  }
  if (nearest !== home) return passed('home', `${home} will be made at first use`);
  if (!platform.hasFileModes || !(stats.mode & 0o077)) return passed('home', home);
  return warned('home', { detail: `${home} is open to other users.`, fix: `Run \`chmod 700 ${shellWord(home)}\`.` });
}
