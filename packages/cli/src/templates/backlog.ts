// The options of `up` that name a backlog.
import type { Backlog } from '@teamd/shared/operations/backlog';
import { InvalidArgumentError, Option } from 'commander';
import { askOnce } from '../daemon-client.ts';
import { printError } from '../output.ts';
import { readPlan } from '../plan/read.ts';

export interface BacklogOptions {
  tasks?: string;
  issues?: number[];
  label?: string[];
}

function addIssues(text: string, earlier: number[] = []): number[] {
  const words = text.split(/[\s,]+/).filter(Boolean);
  if (words.length > 0 && words.every((word) => /^#?[1-9]\d{0,8}$/.test(word)))
    return [...earlier, ...words.map((word) => Number(word.replace('#', '')))];
  throw new InvalidArgumentError("Give the numbers of this repository's issues, such as 12,15.");
}

function addLabel(text: string, earlier: string[] = []): string[] {
  const labels = text.split(',').map((label) => label.trim());
  // GitHub would take an empty one to mean every issue.
  if (labels.includes('')) throw new InvalidArgumentError("Give a label's name.");
  return [...earlier, ...labels];
}

export const backlogOptions = () => [
  new Option('--tasks <file>', 'make a task of each unchecked item of this Markdown checklist, or of stdin with -'),
  new Option('--issues <numbers>', 'make a task of each of these GitHub issues, such as 12,15').argParser(addIssues),
  new Option('--label <name>', 'the same for each open issue with this label, or with all of several').argParser(
    addLabel,
  ),
];

/** Says on stderr what it passes over. */
export async function readBacklog({ tasks, issues, label }: BacklogOptions): Promise<Backlog | undefined> {
  const plan = tasks === undefined ? undefined : await readPlan(tasks);
  const fromGitHub = (issues ?? label) && (await askOnce('issues_read', { numbers: issues, labels: label }));
  for (const note of [...(plan?.notes ?? []), ...(fromGitHub?.notes ?? [])]) printError(note);
  return (plan ?? fromGitHub) && { plan: plan?.parts, issues: fromGitHub?.issues };
}
