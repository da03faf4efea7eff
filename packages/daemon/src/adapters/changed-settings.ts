// A worker can have its folder's settings changed, by a command or through a task that lands. Those are not the person's.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { SessionSpec } from './contract.ts';
import { originOf } from './origin.ts';

/** Through links. A sandbox leaves empty placeholders, which say nothing. */
function contentsOf(path: string): [name: string, text: string][] {
  const entry = statSync(path, { throwIfNoEntry: false });
  if (entry?.isFile()) return entry.size > 0 ? [['', readFileSync(path, 'latin1')]] : [];
  const names = entry?.isDirectory() ? readdirSync(path).filter((name) => name !== 'node_modules') : [];
  return names.flatMap((name) =>
    contentsOf(join(path, name)).map(([inner, text]): [string, string] => [`/${name}${inner}`, text]),
  );
}

/** Whether a confined worker's folder has a file at or under one of these paths that the person's checkout lacks. */
export function hasChangedSettings(spec: SessionSpec, paths: string[]): boolean {
  // An interactive CLI runs more, such as a status line, and even the person's own settings may name a worker's script.
  if (spec.isInTerminal) return spec.origin !== undefined && spec.access !== 'full';
  const origin = spec.sandbox && originOf(spec);
  if (!origin) return false;
  const differs = (path: string) => {
    const persons = new Map(contentsOf(path));
    return contentsOf(origin.inCopy(path)).some(([name, text]) => persons.get(name) !== text);
  };
  try {
    return origin.folders.some((folder) => paths.some((path) => differs(join(folder, path))));
  } catch {
    // Such as links that go round in a circle.
    return true;
  }
}
