import { TeamdError } from '@teamd/shared/errors';
import { staleWarning } from '../../mail/presence.ts';
import { taskName } from '../../store/tasks.ts';
import { taskIn } from '../../tasks/lookup.ts';
import { reopenTask } from '../../tasks/reopening.ts';
import type { Handler } from '../call.ts';
import { type CreateNeeds, createTasks } from '../create-tasks.ts';
import { shownTask } from '../shown-tasks.ts';
import { type UpdateNeeds, updateTask } from '../update-task.ts';
import { firstPage, PAGE_ROWS, taskRow } from './rows.ts';
import { existingTeam, projectTeam, speakingAs } from './scope.ts';

export const createFromShell: Handler<'member_task_create', CreateNeeds> = async (
  { team: teamName, from, ...fields },
  call,
) => {
  const team = existingTeam(call, teamName);
  const own = speakingAs(call, team, from);
  const { task, hint } = await createTasks({ team: team.name, ...fields }, own);
  const made = call.store.tasks.numbered(team.id, Number(task?.id.slice(1)));
  return { task, warning: made?.phase === 'vetting' ? hint : staleWarning(call, [made?.assigneeId ?? null]) };
};

export const updateFromShell: Handler<'member_task_update', UpdateNeeds> = (
  { team: teamName, from, ...fields },
  call,
) => {
  const team = existingTeam(call, teamName);
  const own = speakingAs(call, team, from);
  const task = taskIn(call.store, team, fields.id);
  if (fields.action === 'claim' && task.status === 'in_progress' && task.holderId === own.speaksAs?.id) {
    throw new TeamdError('conflict', `${taskName(task)} is acked already. Go on with it.`);
  }
  if (fields.action === 'requeue' && task.status === 'completed' && from === 'user') {
    return call.commit(() => ({ task: shownTask(call.store, reopenTask(call.store, team, task, fields.assignee)) }));
  }
  return updateTask({ team: team.name, ...fields }, own);
};

export const listForShell: Handler<'member_tasks', 'settings'> = ({ team: teamName, agent, status, after }, call) => {
  const team = projectTeam(call, teamName);
  if (!team) return { tasks: [] };
  const stored = status === 'queued' ? 'pending' : status === 'acked' ? 'in_progress' : status;
  const found = call.store.tasks.after(team.id, after, PAGE_ROWS, { status: stored, member: agent });
  const { items, rows } = firstPage(found, (task) => taskRow(call, team, task));
  return { tasks: rows, next: items.at(-1)?.number };
};
