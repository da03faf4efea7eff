import { setImmediate as nextLoopTurn } from 'node:timers/promises';
import { TeamdError } from '@teamd/shared/errors';
import type { InputOf } from '@teamd/shared/operations/table';
import { foreseeBoard } from '../reconcile/board.ts';
import { directs } from '../store/members.ts';
import { actOnTask, impliedTask } from '../tasks/actions.ts';
import { taskIn } from '../tasks/lookup.ts';
import { gatesOf } from '../workers/gates.ts';
import type { Handler } from './call.ts';
import { joinHints } from './hints.ts';
import { memberIn, sharedTeamOf } from './scope.ts';
import { shownInFull, shownTask } from './shown-tasks.ts';

type Input = InputOf<'task_update'>;

const ARGUMENTS_OF: Record<Input['action'], string[]> = {
  claim: ['assignee'],
  complete: ['summary'],
  requeue: ['summary', 'assignee'],
  cancel: ['summary'],
  approve: ['summary'],
  reject: ['summary'],
  edit: ['assignee', 'body', 'depends_on'],
};

function checkArguments(input: Input): void {
  const taken = ARGUMENTS_OF[input.action];
  const unused = Object.keys(input).find((argument) => !['team', 'id', 'action', ...taken].includes(argument));
  if (unused)
    throw new TeamdError('invalid', `${input.action} takes no \`${unused}\`. It takes: id, ${taken.join(', ')}.`);
}

export const updateTask: Handler<'task_update', 'processes' | 'settings' | 'supervisor' | 'verdicts'> = async (
  input,
  call,
) => {
  const { store, supervisor, verdicts } = call;
  const { action } = input;
  const team = sharedTeamOf(call, input.team);
  const me = memberIn(call, team);
  checkArguments(input);
  const task = input.id ? taskIn(store, team, input.id) : impliedTask(store, team, me, action);
  const latest = () => store.tasks.require(task.id);
  const awaitsVerdict = () => action !== 'edit' && ['checking', 'landing'].includes(latest().phase ?? '');
  const hasGate = Boolean(gatesOf(call, team).task_completed);

  const result = call.commit(() => {
    const { affected, hints = [] } = actOnTask({
      store,
      team,
      me,
      task,
      input,
      hasGate,
      isFromShell: call.speaksAs !== undefined,
    });
    const standstill = directs(me) && foreseeBoard(call, team.id, true);
    const checking = awaitsVerdict() && 'Its checks are still running. End your turn: if they fail, mail says so.';
    const shown = (action === 'claim' ? shownInFull : shownTask)(store, latest());
    return { task: shown, affected, hint: joinHints(...hints, checking, standstill) };
  });
  if (me.kind === 'worker' && [task.actorId, latest().holderId].includes(me.id)) {
    supervisor.runner(me.id).live?.conversation.noteTask(task.id);
  }
  if (awaitsVerdict()) {
    const verdict = await verdicts.wait(task.id, call.cancelled);
    if (verdict?.passed === false) throw new TeamdError('conflict', verdict.text);
    return verdict ? { task: shownTask(store, latest()), hint: verdict.text || undefined } : result;
  }
  // A worker that was stopped has really stopped by the time that the caller is told.
  const stopped = task.actorId === me.id ? undefined : store.workers.get(task.actorId);
  if (stopped) await nextLoopTurn().then(() => supervisor.runner(stopped.id).predecessorEnded);
  return result;
};
