// Codex keeps its trust in a project, and in each of its hooks, by path. These give a copy the same for one thread.
import { isAbsolute, join, relative } from 'node:path';
import type { SessionSpec } from '../contract.ts';
import { type Origin, originOf } from '../origin.ts';

type Table<Value> = Record<string, Value>;

export type Projects = Table<{ trust_level?: string }>;

/** As in Codex, a folder's own entry comes before that of its checkout. */
export function trustInCopy(origin: Origin, projects: Projects): Table<string> {
  const levelOf = (folder: string) =>
    Object.entries(projects).find(([path]) => isAbsolute(path) && relative(path, folder) === '')?.[1].trust_level;
  return Object.fromEntries(
    origin.folders.flatMap((folder) => {
      const level = levelOf(folder) ?? levelOf(origin.checkout) ?? levelOf(origin.project);
      return level ? [[origin.inCopy(folder), level]] : [];
    }),
  );
}

/** Has Codex on a host take the stand-in as the person takes their checkout. */
export function trustFlags(spec: SessionSpec): string[] {
  const origin = spec.trust && originOf(spec);
  return origin ? ['--config', `projects={${JSON.stringify(origin.checkout)}={trust_level="${spec.trust}"}}`] : [];
}

/** A key starts with the path of the hook's file. Its entry holds a hash, so a hook that differs in the copy stays off. */
export function hookStatesInCopy(origin: Origin, states: Table<unknown>): Table<unknown> {
  const moved = Object.entries(states).flatMap(([key, state]) => {
    const top = [origin.checkout, origin.project].map((folder) => join(folder, '/')).find((top) => key.startsWith(top));
    return top ? [[join(origin.copy, '/') + key.slice(top.length), state]] : [];
  });
  return Object.fromEntries(moved);
}
