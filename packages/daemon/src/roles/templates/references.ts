// Checks what a template's parts say of each other, so that no worker is started for a board that would be refused.
import { NAME_PATTERN, RESERVED_NAMES } from '@teamd/shared/names';
import { namesOtherHost } from '../../config/hosts.ts';
import { MOST_WORKERS } from './schema.ts';
import type { Template, TemplateTask } from './template.ts';

export interface Fault {
  path: PropertyKey[];
  text: string;
}

type Parts = Pick<Template, 'manager' | 'reviewer' | 'members' | 'tasks'>;

/** As `task_create` reads a dependency: a key, or else a title. */
function tasksCalled(tasks: TemplateTask[], reference: string): TemplateTask[] {
  const byKey = tasks.filter(({ key }) => key === reference);
  return byKey.length > 0 ? byKey : tasks.filter(({ title }) => title === reference);
}

/** The first task that could never begin. */
function firstBlocked(tasks: TemplateTask[]): number {
  const needs = new Map(tasks.map((task) => [task, task.depends_on?.flatMap((one) => tasksCalled(tasks, one)) ?? []]));
  for (let left = 0; left !== needs.size; ) {
    left = needs.size;
    for (const [task, needed] of needs) if (!needed.some((other) => needs.has(other))) needs.delete(task);
  }
  return tasks.findIndex((task) => needs.has(task));
}

function faultInAttempts(
  { attempts, assignee, reviewer }: TemplateTask,
  members: Parts['members'],
): string | undefined {
  if (attempts === undefined) return undefined;
  if (assignee) return 'a task has an assignee or attempts, not both. Remove one.';
  const able = members
    .filter(({ name, isolation, host = [] }) => (isolation || namesOtherHost([host].flat())) && name !== reviewer)
    .map(({ name }) => name);
  const fits = Array.isArray(attempts) ? attempts.every((name) => able.includes(name)) : attempts <= able.length;
  if (fits) return undefined;
  return `each needs a member of its own with "isolation: worktree", other than the reviewer. Those are: ${able.join(', ') || 'none'}.`;
}

function* faultsIn({ manager, reviewer, members, tasks }: Parts): Generator<Fault> {
  const names = members.map(({ name }) => name);
  const stranger = (name: string) => `${name} is no member. Name one of: ${names.join(', ')}.`;
  for (const [index, name] of names.entries()) {
    const path = ['members', index];
    if (RESERVED_NAMES.includes(name)) yield { path, text: `"${name}" is reserved. Choose another name.` };
    if (names.indexOf(name) < index) yield { path, text: `${name} is there twice. Rename or remove one.` };
  }
  if (manager && !names.includes(manager)) yield { path: ['manager'], text: stranger(manager) };
  if (reviewer && !names.includes(reviewer)) yield { path: ['reviewer'], text: stranger(reviewer) };
  for (const [index, task] of tasks.entries()) {
    const at = (key: keyof TemplateTask, text: string) => ({ path: ['tasks', index, key], text });
    for (const key of ['assignee', 'reviewer'] as const) {
      const name = task[key];
      if (name && ![...names, 'lead', 'user'].includes(name)) yield at(key, stranger(name));
    }
    if (task.reviewer && task.reviewer === task.assignee) {
      yield at('reviewer', 'nobody reviews their own task. Name another reviewer.');
    }
    const attemptsFault = faultInAttempts(task, members);
    if (attemptsFault) yield at('attempts', attemptsFault);
    for (const reference of task.depends_on ?? []) {
      const { length } = tasksCalled(tasks, reference);
      const problem = length === 0 ? 'no task has' : 'several tasks have';
      if (length !== 1) yield at('depends_on', `${problem} the key or title ${JSON.stringify(reference)}. Name one.`);
    }
  }
  const blocked = firstBlocked(tasks);
  if (blocked >= 0)
    yield { path: ['tasks', blocked, 'depends_on'], text: 'this leads into a cycle. Remove a dependency.' };
}

export function faultInCounts(members: { name: string; count?: number }[]): Fault | undefined {
  let total = 0;
  for (const [index, { name, count }] of members.entries()) {
    const path = ['members', index, 'count'];
    total += count ?? 1;
    if (total > MOST_WORKERS) return { path, text: `that makes over ${MOST_WORKERS} members. Lower a count.` };
    if (count && !NAME_PATTERN.test(`${name}-${count}`))
      return { path, text: `${name}-${count} is too long for a name. Shorten it.` };
  }
  return undefined;
}

export function faultIn(template: Parts): Fault | undefined {
  const [first] = faultsIn(template);
  return first;
}
