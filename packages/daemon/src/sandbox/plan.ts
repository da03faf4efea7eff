// What passes between the daemon and the program that runs one command in the sandbox.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundlePath, nodePath } from '@teamd/shared/installation';
import type { Policy } from './policy.ts';

export interface Plan {
  policy: Policy;
  shell: string;
  /** In place of a PATH that leads to this program. */
  path?: string;
  /** Where it puts each `Question`. Without one it confines every command, and denies every other host. */
  adapter?: { port: number; token: string };
  /** The file to which it writes the `Denials`. */
  report?: string;
}

export type Question = { script: string } | { host: string };

export interface Verdict {
  run: 'inside' | 'outside' | 'not';
  /** What to run, or why not. */
  text: string;
}

export interface Denials {
  hosts: string[];
  reads: string[];
  writes: string[];
}

/** Returns the words that run a script in the sandbox, once that is appended to them. */
export function writePlan(runFolder: string, plan: Plan): string[] {
  const file = join(runFolder, 'sandbox.json');
  writeFileSync(file, JSON.stringify(plan), { mode: 0o600 });
  return [nodePath(), bundlePath('sandbox'), file];
}
