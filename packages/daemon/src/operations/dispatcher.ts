// The one way in for every operation: it validates, authorises and runs.

import { isDeepStrictEqual } from 'node:util';
import { TeamdError } from '@teamd/shared/errors';
import { type OperationName, operations } from '@teamd/shared/operations/table';
import { oneLine } from '@teamd/shared/text';
import type { Methods } from '@teamd/shared/wire/protocol';
import { addWorker } from './add-worker.ts';
import { listAllowances, withdrawAllowance } from './allowances.ts';
import { readArguments } from './arguments.ts';
import { attachWorker, detachWorker } from './attach.ts';
import { readIssues } from './backlog/read-issues.ts';
import type { Call, Handler, Services } from './call.ts';
import { setBudget, showUsage } from './controls.ts';
import { createTasks } from './create-tasks.ts';
import { approvalAnswer, decide, planAnswer } from './decisions.ts';
import { gitRead } from './git-read.ts';
import { joinHints, waitingMail } from './hints.ts';
import { exportMessages, exportTasks, exportTeam } from './history/export.ts';
import { listLeftovers, prune } from './history/prune.ts';
import { search } from './history/search.ts';
import { readInbox } from './inbox.ts';
import { checkSettings, events, status, why } from './inspection.ts';
import { listTasks } from './list-tasks.ts';
import { builtInRoles, listAgents } from './members/agents.ts';
import { joinAsConversation, joinFromShell, leaveFromShell } from './members/joining.ts';
import { history, receive, sendFromShell } from './members/mail.ts';
import { createFromShell, listForShell, updateFromShell } from './members/tasks.ts';
import { merge, mergeAndWait } from './merge.ts';
import { runAgent } from './one-off/run-agent.ts';
import { listPins, removePin } from './pins.ts';
import { allowPullRequest, planPullRequest } from './pull-request.ts';
import { whyTask } from './queue-view.ts';
import { report } from './report/report.ts';
import { roles } from './roles.ts';
import { HIDDEN_HINT, storableInput } from './secrets.ts';
import { sendMessage } from './send.ts';
import { standing } from './standing.ts';
import { deleteTeam, listTeams } from './teams.ts';
import { showPlan, showTemplates } from './templates/show.ts';
import { createTeamFromTemplate, startTemplate } from './templates/start.ts';
import { acceptGates, showGates } from './trust.ts';
import { updateTask } from './update-task.ts';
import { board } from './views/board.ts';
import { changePatch, changes } from './views/changes.ts';
import { chat, chatSeen } from './views/chat.ts';
import { holdups, statesOfTasks } from './views/holdups.ts';
import { mergePreview, mergeStart } from './views/land/deliveries.ts';
import { land, liveGates } from './views/land/land.ts';
import { overview } from './views/overview.ts';
import { editTask, reviewTask, steerTask } from './views/review/deciding.ts';
import { taskDetail, taskOptions } from './views/review/detail.ts';
import { interruptWorker, pauseWorker, resumeTeam, resumeWorker, stopTeam } from './views/steering.ts';
import { taskEdits } from './views/task-edits.ts';
import { timeline } from './views/timeline.ts';
import { transcript } from './views/transcript.ts';
import { doctor, webLink } from './views/web.ts';
import { listWorkers, removeWorker } from './workers.ts';

const handlers: { [Name in OperationName]: Handler<Name, keyof Services> } = {
  team_create: createTeamFromTemplate,
  team_list: listTeams,
  team_delete: deleteTeam,
  worker_add: addWorker,
  worker_list: listWorkers,
  worker_remove: removeWorker,
  send_message: sendMessage,
  inbox_read: readInbox,
  approval_answer: approvalAnswer,
  plan_answer: planAnswer,
  run_agent: runAgent,
  git_read: gitRead,
  roles,
  decide,
  allowance_list: listAllowances,
  allowance_withdraw: withdrawAllowance,
  task_create: createTasks,
  task_update: updateTask,
  task_list: listTasks,
  work_merge: merge,
  work_merge_wait: mergeAndWait,
  land,
  live_gates: liveGates,
  merge_preview: mergePreview,
  merge_start: mergeStart,
  pull_request_plan: planPullRequest,
  pull_request_allow: allowPullRequest,
  team_join: joinAsConversation,
  member_join: joinFromShell,
  member_leave: leaveFromShell,
  member_list: listAgents,
  member_send: sendFromShell,
  member_receive: receive,
  member_history: history,
  member_task_create: createFromShell,
  member_task_update: updateFromShell,
  member_tasks: listForShell,
  roles_built_in: builtInRoles,
  templates: showTemplates,
  template_plan: showPlan,
  issues_read: readIssues,
  template_start: startTemplate,
  search,
  report,
  prune_list: listLeftovers,
  prune,
  export_team: exportTeam,
  export_tasks: exportTasks,
  export_messages: exportMessages,
  gates_show: showGates,
  gates_accept: acceptGates,
  usage: showUsage,
  budget_set: setBudget,
  overview,
  holdups,
  task_states: statesOfTasks,
  chat,
  chat_seen: chatSeen,
  transcript,
  worker_interrupt: interruptWorker,
  worker_pause: pauseWorker,
  worker_resume: resumeWorker,
  worker_attach: attachWorker,
  worker_detach: detachWorker,
  pin_list: listPins,
  pin_remove: removePin,
  team_stop: stopTeam,
  team_resume: resumeTeam,
  web_link: webLink,
  board,
  task_detail: taskDetail,
  changes,
  change_patch: changePatch,
  task_edits: taskEdits,
  task_options: taskOptions,
  task_review: reviewTask,
  task_edit: editTask,
  task_steer: steerTask,
  timeline,
  doctor,
  status,
  standing,
  why,
  why_task: whyTask,
  events,
  settings_check: (_, { reader, host, caller }) => checkSettings(reader, host, caller.project, caller.env),
};

function allowedTo({ caller, supervisor }: Omit<Call<'supervisor'>, 'commit'>): string[] {
  if (caller.role === 'worker') return supervisor.runner(caller.workerId).live?.process.teamTools ?? [];
  return [...operations].filter(([, { callers }]) => callers.includes(caller.role)).map(([name]) => name);
}

export async function dispatch(
  { name, args, requestId }: Methods['call']['params'],
  context: Omit<Call<keyof Services>, 'commit'>,
): Promise<Record<string, unknown>> {
  const { store, caller } = context;
  const operation = operations.get(name as OperationName);
  const allowed = allowedTo(context);
  if (!operation || !allowed.includes(name)) {
    const problem = operation
      ? `This ${caller.role} may not call ${name}.`
      : `There is no tool "${oneLine(name, 80)}".`;
    const tools = allowed.filter((other) => !operations.get(other as OperationName)?.isUnlisted).join(', ');
    throw new TeamdError(
      operation ? 'forbidden' : 'not_found',
      `${problem} ${tools ? `Use one of: ${tools}.` : 'Do the job yourself.'}`,
    );
  }
  const given = readArguments(name, operation, caller.role, args);
  const input = storableInput(context, given);
  const earlier = store.requests.resultOf(requestId);
  if (earlier) return store.synced().then(() => earlier);
  let hasCommitted = false;
  const commit: Call['commit'] = (change) =>
    store.transaction(() => {
      const result = change();
      store.requests.remember(requestId, result);
      hasCommitted = true;
      return result;
    });
  const handler = handlers[name as OperationName] as (input: unknown, call: Call) => Record<string, unknown>;
  const result = await handler(input, { ...context, commit });
  if (hasCommitted) await store.synced();
  const waiting = !operation.isUnlisted && waitingMail(context, name);
  const remarks = joinHints(waiting, hasCommitted && !isDeepStrictEqual(input, given) && HIDDEN_HINT);
  return remarks ? { ...result, hint: joinHints(result.hint as string | undefined, remarks) } : result;
}
