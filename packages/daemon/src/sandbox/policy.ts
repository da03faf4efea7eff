// What a confined command or file tool may do. Each vendor's sandbox, and the one that runs gates, is set from this.
import { realpathSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { Environment } from '@teamd/shared/names';
import { platform } from '@teamd/shared/platform/index';
import { lineage } from '@teamd/shared/project';
import { holdsSecret } from '../config/environments.ts';
import { entryAt, isWithin } from '../support/files.ts';
import { INSTRUCTION_FILES, isGuardedName } from './places.ts';

/** Every path is absolute, and free of links. */
export interface Policy {
  /** The workspace, the gate's checkout or the person's own. */
  folder: string;
  /** Whether that is the person's own. */
  isShared: boolean;
  temp: string;
  write: string[];
  /** Within `write`, and only to be read. */
  protect: string[];
  hide: string[];
  /** Within `hide`, and to be read all the same. So is all of `write`. */
  reveal: string[];
  hosts: string[];
  /** Of the machine's own loopback. */
  ports: number[];
  /** They stay although they look secret. */
  keptVariables: string[];
  /** They point temporary files and package caches at what can be written. */
  variables: Record<string, string>;
}

/** A command has a list of processes of its own. A file tool would find the CLI's variables in this one. */
const PROCESSES = '/proc';

/** git fails if one of these is missing, so they stay or go together. */
const GIT_SETTING = /^GIT_CONFIG_(COUNT|KEY_\d+|VALUE_\d+)$/;

/** OpenCode's whole config, which may hold its providers' keys. */
const INLINE_CONFIG = 'OPENCODE_CONFIG_CONTENT';

/** Every sandbox takes such a path for a pattern, and so would neither hide it nor open it. */
export function patternProblem(paths: string[]): string | undefined {
  const path = paths.find((one) => /[[\]*?]/.test(one));
  return path && `The sandbox cannot use ${path}, whose name has one of [ ] * ?.`;
}

const holds = (folder: string, path: string) => isWithin(platform.foldPath(folder), platform.foldPath(path));
const depthOf = (folders: string[], path: string) =>
  Math.max(0, ...folders.filter((folder) => holds(folder, path)).map(({ length }) => length));

/** Where a path leads. Nothing if that cannot be told, as for a link that leads nowhere. */
export function destinationOf(cwd: string, given: string): string | undefined {
  const path = resolve(cwd, given);
  // After a link, ".." leads elsewhere than it seems to.
  const climbs = given.split(/[/\\]/).includes('..');
  if (climbs && realOrNothing(isAbsolute(given) ? given : `${cwd}${sep}${given}`) !== path) return undefined;
  const existing = lineage(path).find(entryAt) ?? path;
  const real = realOrNothing(existing);
  return real && join(real, relative(existing, path));
}

function realOrNothing(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}

export function isHidden({ hide, reveal, write }: Policy, path: string): boolean {
  return depthOf(hide, path) > depthOf([...reveal, ...write], path);
}

const isUnreadable = (policy: Policy, path: string) => isHidden(policy, path) || holds(PROCESSES, path);

export const leadsToHidden = (policy: Policy, link: string) => isUnreadable(policy, realOrNothing(link) ?? link);

/** An instruction file of the workspace, at or above this path, that is a link to what is hidden. */
export function leakingInstructions(policy: Policy, path: string): string | undefined {
  const folders = policy.isShared ? [] : lineage(path).filter((folder) => holds(policy.folder, folder));
  const files = folders.flatMap((folder) => INSTRUCTION_FILES.map((name) => join(folder, name)));
  return files.find((file) => leadsToHidden(policy, file));
}

/** For a tool that reads the file, or all that is under the folder. */
export function mayRead(policy: Policy, cwd: string, given: string): boolean {
  const path = destinationOf(cwd, given);
  if (!path || isUnreadable(policy, path) || leakingInstructions(policy, path)) return false;
  return ![...policy.hide, PROCESSES].some((hidden) => holds(path, hidden) && entryAt(hidden));
}

export function mayWrite(policy: Policy, cwd: string, given: string): boolean {
  const path = destinationOf(cwd, given);
  if (!path || isHidden(policy, path) || depthOf(policy.write, path) <= depthOf(policy.protect, path)) return false;
  return !holds(policy.folder, path) || !relative(policy.folder, path).split(sep).some(isGuardedName);
}

export function hiddenVariables({ keptVariables }: Policy, env: Environment): string[] {
  const names = Object.keys(env);
  const textOf = (name: string) => env[name] ?? '';
  const ofGit = names.filter((name) => GIT_SETTING.test(name));
  const hidesGit = ofGit.map(textOf).some((value) => holdsSecret('', value) || /\.extraheader$/i.test(value));
  return names
    .filter((name) => (ofGit.includes(name) ? hidesGit : name === INLINE_CONFIG || holdsSecret(name, textOf(name))))
    .filter((name) => !keptVariables.includes(name));
}
