import { TeamdError } from '@teamd/shared/errors';
import type { RecordedMessage, RecordedTask } from '@teamd/shared/operations/history';
import type { Message } from '../../store/messages.ts';
import type { Store } from '../../store/store.ts';
import { type Task, taskName } from '../../store/tasks.ts';
import type { Team } from '../../store/teams.ts';
import type { Call, Handler } from '../call.ts';
import { firstPage, PAGE_ROWS } from '../members/rows.ts';
import { projectTeam } from '../members/scope.ts';
import { recordRedactor, withoutSecrets } from '../secrets.ts';
import { chatMessage } from '../views/chat.ts';
import { teamsCalled } from './scope.ts';

const iso = (ms: number) => new Date(ms).toISOString();

/** The active team, or else the newest. */
function exportedTeam(call: Call, name: string | undefined): Team {
  const team =
    name === undefined
      ? (projectTeam(call, name) ?? call.store.teams.inProject(call.caller.project).at(-1))
      : teamsCalled(call, name).at(-1);
  if (team) return team;
  throw new TeamdError(
    'not_found',
    'This project has no team, active or archived. Run this in its folder, or give --team its id.',
  );
}

function recordedTask(store: Store, task: Task): RecordedTask {
  return {
    id: taskName(task),
    title: task.title,
    status: task.status,
    created_by: store.members.nameOf(task.creatorId) ?? 'system',
    assignee: store.members.nameOf(task.holderId ?? task.assigneeId),
    reviewer: store.members.nameOf(task.reviewerId),
    depends_on: store.dependencies.namesOf(task.id),
    body: store.tasks.bodyOf(task.id),
    summary: task.summary ?? undefined,
    created_at: iso(task.createdAt),
    updated_at: iso(task.updatedAt),
  };
}

export const exportTeam: Handler<'export_team'> = (input, call) => {
  const { store } = call;
  const { id, name, project, status, createdAt } = exportedTeam(call, input.team);
  const workers = store.workers.everIn(id).map((worker) => ({
    id: worker.id,
    name: worker.name,
    kind: 'worker' as const,
    role: worker.role ?? undefined,
    program: worker.adapter,
    model: worker.model ?? undefined,
    access: worker.access,
    usage: { tokens: worker.tokens, usd: worker.usd ?? undefined },
  }));
  const joined = store.joined.everIn(id).map((member) => ({
    id: member.id,
    name: member.name,
    kind: 'joined' as const,
    role: member.role,
    program: member.client ?? undefined,
  }));
  return { id, name, project, status, created_at: iso(createdAt), members: [...workers, ...joined] };
};

export const exportTasks: Handler<'export_tasks'> = ({ team, after }, call) => {
  const { store } = call;
  const exported = exportedTeam(call, team);
  const redact = recordRedactor(call, exported);
  const found = store.tasks.after(exported.id, after, PAGE_ROWS, {});
  const { items, rows } = firstPage(found, (task) => withoutSecrets(recordedTask(store, task), redact));
  return { rows, next: items.at(-1)?.number };
};

function recordedMessage(store: Store, message: Message): RecordedMessage {
  const shown = chatMessage(store, message, Number.POSITIVE_INFINITY);
  return shown.approval || shown.text === message.text
    ? shown
    : { ...shown, text: message.text, shown_text: shown.text };
}

/** Read one by one, since two long ones may fill a page. */
function* messagesAfter({ pages, messages }: Store, team: Team, after: number): Generator<Message> {
  for (const { id } of pages.messageIds(team.id, { after, limit: PAGE_ROWS }).rows) yield messages.require(id);
}

export const exportMessages: Handler<'export_messages'> = ({ team, after }, call) => {
  const { store } = call;
  const exported = exportedTeam(call, team);
  const redact = recordRedactor(call, exported);
  const found = messagesAfter(store, exported, after);
  const { items, rows } = firstPage(found, (message) => recordedMessage(store, withoutSecrets(message, redact)));
  return { rows, next: items.at(-1)?.id };
};
