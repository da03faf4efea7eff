import { setImmediate as nextLoopTurn } from 'node:timers/promises';
import { codeOf, messageOf, TeamdError } from '@teamd/shared/errors';
import type { InputOf, OutputOf } from '@teamd/shared/operations/table';
import { reversalOf } from '../landing/reversal.ts';
import { describeLeftOut, takeSubmission } from '../landing/workspaces/submitting.ts';
import { modelText } from '../mail/wording.ts';
import { foreseeBoard } from '../reconcile/board.ts';
import { directs } from '../store/members.ts';
import type { Store } from '../store/store.ts';
import type { NewSubmission } from '../store/submissions.ts';
import { taskName } from '../store/tasks.ts';
import type { Act, Update } from '../tasks/act.ts';
import { actOnTask, checkMayComplete, impliedTask } from '../tasks/actions.ts';
import { ownPartIn } from '../tasks/attempts/deciding.ts';
import { taskIn } from '../tasks/lookup.ts';
import { checkMayRevert } from '../tasks/reverting.ts';
import { checkGatesAreAccepted } from '../teams/trust.ts';
import { gatesOf } from '../workers/gates.ts';
import type { Call, Handler } from './call.ts';
import { joinHints } from './hints.ts';
import { memberIn, sharedTeamOf } from './scope.ts';
import { firstPaths, shownInFull, shownTask } from './shown-tasks.ts';

type Input = InputOf<'task_update'>;

const ARGUMENTS_OF: Record<Input['action'], string[]> = {
  claim: ['assignee'],
  complete: ['summary', 'include'],
  requeue: ['summary', 'assignee'],
  cancel: ['summary'],
  approve: ['summary', 'assignee'],
  reject: ['summary', 'assignee'],
  revert: ['summary'],
  edit: ['assignee', 'body', 'depends_on'],
};

function checkArguments(input: Input): void {
  const taken = ARGUMENTS_OF[input.action];
  const unused = Object.keys(input).find((argument) => !['team', 'id', 'action', ...taken].includes(argument));
  if (unused)
    throw new TeamdError('invalid', `${input.action} takes no \`${unused}\`. It takes: id, ${taken.join(', ')}.`);
}

/** Between two hosts a worker has no workspace, and its task would be completed with nothing landed. */
function checkNotMoving(store: Store, { task, input }: Act): void {
  const holder = store.workers.get(task.holderId);
  const takesFiles = input.action === 'complete' || (input.action === 'approve' && task.status === 'in_progress');
  if (takesFiles && holder?.relocation)
    throw new TeamdError(
      'conflict',
      `${holder.name}'s workspace is being moved to another host. Try again after that.`,
    );
}

/** In a workspace, the files are fixed as a commit, and the task is handed in before they can be reset. */
async function withSubmission<Result>(
  call: Call<'reader' | 'repositories' | 'settings'>,
  act: () => Act,
  work: (submission?: NewSubmission) => Result,
): Promise<Result> {
  const { store, repositories } = call;
  const { task, team, input } = act();
  if (input.action === 'revert') {
    checkMayRevert(act());
    checkGatesAreAccepted(call, team);
    return work(await reversalOf(await repositories.open(team.id), task));
  }
  checkNotMoving(store, act());
  const workspace = input.action === 'complete' ? store.workspaces.ofWorker(task.holderId) : undefined;
  if (!workspace) return work();
  checkMayComplete(act());
  const home = await repositories.open(team.id);
  return home.inWorkspace(workspace, async (latest) => {
    checkMayComplete(act());
    checkNotMoving(store, act());
    const submission = await takeSubmission(home, latest, input.include).catch((error: unknown) => {
      throw codeOf(error) === 'conflict'
        ? new TeamdError('conflict', `${taskName(task)} is not complete. ${messageOf(error)}`)
        : error;
    });
    if (act().task.holderId !== task.holderId)
      throw new TeamdError('conflict', `${taskName(task)} has been taken back.`);
    return work(submission);
  });
}

function shownSubmission(submission: NewSubmission | undefined) {
  if (!submission) return {};
  const { files, heldBack } = submission;
  const shown = firstPaths(files);
  return {
    files: shown,
    held_back: heldBack.length > 0 ? firstPaths(heldBack.map(({ path }) => path)) : undefined,
    hint: joinHints(
      files.length === 0 && 'The submission is empty: no file in the workspace has changed, so nothing lands.',
      shown.length < files.length && `These are the first of ${files.length} files.`,
      modelText(describeLeftOut(submission) ?? ''),
    ),
  };
}

export type UpdateNeeds = 'processes' | 'reader' | 'repositories' | 'settings' | 'supervisor' | 'verdicts';

export const updateTask: Handler<'task_update', UpdateNeeds> = (input, call) => {
  checkArguments(input);
  return applyUpdate(input, call, true);
};

/** But for a hand-in and a revert, which need git first, the change is made before anything is awaited. */
export async function applyUpdate(
  input: Update,
  call: Call<UpdateNeeds>,
  awaitsChecks: boolean,
): Promise<OutputOf<'task_update'>> {
  const { store, supervisor, verdicts } = call;
  const { action } = input;
  const team = sharedTeamOf(call, input.team);
  const me = memberIn(call, team);
  const task = input.id
    ? ownPartIn(store, taskIn(store, team, input.id), me, action)
    : impliedTask(store, team, me, input);
  let { id } = task;
  const latest = () => store.tasks.require(id);
  const beginsAtOnce = action === 'claim' && !store.workers.get(me.id)?.isFresh;
  const isOwnClaim = () => beginsAtOnce && latest().phase === 'preparing' && latest().holderId === me.id;
  const isChecked = () => action !== 'edit' && ['checking', 'landing'].includes(latest().phase ?? '');
  const hasGate = Boolean(gatesOf(call, team).task_completed);
  const rules = { hasGate, maxRejections: call.settings.of(team).max_rejections };
  const act = () => ({ store, team, me, task: latest(), input, ...rules, isFromShell: call.speaksAs !== undefined });

  let advice: string | undefined;
  const { result, handedIn, outcome } = await withSubmission(call, act, (submission) => {
    const handedIn = shownSubmission(submission);
    const result = call.commit(() => {
      const { affected, hints = [], taskId = id } = actOnTask({ ...act(), submission });
      // An earlier call, such as its reviewer's, may wait for the checks that this has ended.
      const text = `${me.name} has called ${action} on ${taskName(task)} meanwhile, so this call has no outcome.`;
      if (action !== 'edit') verdicts.answer(id, { passed: false, text });
      id = taskId;
      advice = joinHints(...hints);
      const standstill = directs(me) && foreseeBoard(call, team.id, true);
      const checking = isChecked() && 'Its checks are still running. End your turn: if they fail, mail says so.';
      const shown = (beginsAtOnce ? shownInFull : shownTask)(store, latest());
      return { task: shown, affected, ...handedIn, hint: joinHints(advice, handedIn.hint, checking, standstill) };
    });
    if (me.kind === 'worker' && [task.actorId, latest().holderId].includes(me.id)) {
      supervisor.runner(me.id).live?.conversation.noteTask(id);
    }
    // Before anything is awaited, so that no verdict can come first.
    return {
      result,
      handedIn,
      outcome: awaitsChecks && (isChecked() || isOwnClaim()) ? verdicts.wait(id, call.cancelled, me) : undefined,
    };
  });
  if (outcome) {
    const verdict = await outcome;
    if (verdict?.passed === false) throw new TeamdError('conflict', verdict.text);
    if (!verdict) return result;
    return action === 'claim'
      ? { task: shownInFull(store, latest()), hint: 'Your workspace is ready for it.' }
      : {
          task: shownTask(store, latest()),
          affected: result.affected,
          ...handedIn,
          hint: joinHints(verdict.text, advice, handedIn.hint),
        };
  }
  // A worker that was stopped has really stopped by the time that the caller is told.
  const stopped = task.actorId === me.id ? undefined : store.workers.get(task.actorId);
  if (stopped) await nextLoopTurn().then(() => supervisor.runner(stopped.id).predecessorEnded);
  return result;
}
