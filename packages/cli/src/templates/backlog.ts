import type { Backlog } from '@teamd/shared/operations/backlog';
import { printError } from '../output.ts';
import { readPlan } from '../plan/read.ts';

export interface BacklogOptions {
  tasks?: string;
}

/** Says on stderr what it passes over. */
export async function readBacklog({ tasks }: BacklogOptions): Promise<Backlog | undefined> {
  if (tasks === undefined) return undefined;
  const { parts, notes } = await readPlan(tasks);
  for (const note of notes) printError(note);
  return { plan: parts };
}
