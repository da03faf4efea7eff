// The tasks that a start adds: the template's own, a backlog's, or the goal as one.
import { limits } from '@teamd/shared/limits';
import type { Backlog } from '@teamd/shared/operations/backlog';
import { counted, oneLine, printable } from '@teamd/shared/text';
import { roleName } from '../../roles/role.ts';
import type { Template } from '../../roles/templates/template.ts';
import { isPresent } from '../../store/workers.ts';
import type { Entry } from '../../tasks/create.ts';
import { entriesOf, itemsOf } from '../backlog/additions.ts';
import type { Call } from '../call.ts';
import type { Plan } from './plan.ts';

const REVIEWING = ['reviewer', 'inspector'];
const GOAL_TITLE_CHARS = 72;

function reviewerOf({ reviewer, members }: Template): string | undefined {
  const byName = members.find(({ name }) => REVIEWING.includes(name));
  return reviewer ?? (byName ?? members.find(({ role = '' }) => REVIEWING.includes(roleName(role))))?.name;
}

function ownTasks({ store }: Call, { template, existing, notes }: Plan): Entry[] {
  const titles = template.tasks.map(({ title }) => title);
  if (!existing || !store.tasks.hasTitle(existing.id, titles)) return template.tasks;
  notes.push("The team has had this template's tasks, so they are not added again. Overwrite it to begin anew.");
  return [];
}

function goalAsTask(goal: string, reviewer: string): Entry {
  const title = oneLine(printable(goal.trim().split(/[\r\n]/, 1)[0] ?? ''), GOAL_TITLE_CHARS);
  return { title, body: title === goal ? undefined : goal, reviewer };
}

function hasEditor({ store }: Call, { existing, seats }: Plan, reviewer: string | undefined): boolean {
  const members = [
    ...seats.map(({ input, profile }) => ({ name: input.name, access: profile?.access })),
    ...(existing ? store.workers.inTeam(existing.id).filter(isPresent) : []),
    ...(existing ? store.joined.inTeam(existing.id).map(({ name }) => ({ name, access: 'edit' })) : []),
  ];
  return members.some(({ name, access }) => name !== reviewer && access !== 'read-only');
}

/** Adds to the plan's notes and problems. */
export function planWork(
  call: Call,
  plan: Plan,
  { goal, backlog }: { goal?: string; backlog?: Backlog },
): Pick<Plan, 'tasks' | 'items' | 'goal'> {
  const { template, existing, notes, problems } = plan;
  const own = ownTasks(call, plan);
  if (!backlog) {
    // As everyone's job, it would be done once in each workspace, and land from none.
    const reviewer = !template.manager && template.tasks.length === 0 && template.reviewer;
    return goal?.trim() && reviewer ? { tasks: [goalAsTask(goal, reviewer)] } : { tasks: own, goal };
  }
  const reviewer = reviewerOf(template);
  const items = itemsOf(call, existing, backlog, notes);
  const added = entriesOf(items, reviewer);
  const tasks = [...own, ...added];
  const known = items.filter(({ task, isDone }) => task && !isDone).length;
  if (known > 0) notes.unshift(`The team already has a task for ${counted(known, 'item')}.`);
  if (!existing && tasks.length === 0) problems.push('Tasks: the backlog has no open item, so there is nothing to do.');
  if (added.length > 0 && !hasEditor(call, plan, reviewer))
    problems.push('Tasks: no member may edit, so none could take them. Use a template such as build.');
  const open = tasks.length + (existing ? call.store.board.openCount(existing.id) : 0);
  if (open > limits.openTasksPerTeam)
    problems.push(`Tasks: that makes ${open} open ones, and a team may have ${limits.openTasksPerTeam}. Give fewer.`);
  if (goal !== undefined && tasks.length === 0) notes.push('No task is new, so the goal is not sent again.');
  return { tasks, items, goal: tasks.length > 0 ? goal : undefined };
}
