import { messageOf, TeamdError } from '@teamd/shared/errors';
import type { InputOf } from '@teamd/shared/operations/table';
import { mergeWork } from '../landing/merging/merging.ts';
import { describeMerge } from '../landing/merging/outcome.ts';
import { requestPull } from '../landing/pull-request/requesting.ts';
import { CALL_PATIENCE_MS } from '../landing/verdicts.ts';
import { postNotice } from '../mail/post-office.ts';
import { forModel, words } from '../mail/wording.ts';
import { publicId } from '../store/messages.ts';
import { withDeadline } from '../support/deadline.ts';
import { nextEvent } from '../support/next-event.ts';
import type { Call, Handler } from './call.ts';
import { checkNotUnderWorker, memberIn, teamOf } from './scope.ts';

export type MergeNeeds = 'clock' | 'jobs' | 'retryQueue' | 'repositories' | 'supervisor';

/** With `seen`, only what that preview showed is merged. */
export function startMerge(
  { team: teamName, name, pull_request, ...options }: InputOf<'work_merge'> & { seen?: string },
  call: Call<MergeNeeds>,
  onAsked: (approvalId: number) => void = () => {},
) {
  const { store, jobs, repositories } = call;
  const team = teamOf(call, teamName);
  if (pull_request) checkNotUnderWorker(call, 'push');
  if (pull_request && name !== undefined)
    throw new TeamdError('invalid', 'Only work that has landed as a task is pushed. Leave out `name`.');
  const worker = name === undefined ? undefined : store.workers.named(team.id, name);
  if (name && !worker?.isIsolated) {
    throw new TeamdError(
      'not_found',
      `"${team.name}" has no worker "${name}" with a workspace. Only those have files to merge.`,
    );
  }
  const asker = memberIn(call, team);
  const merging = jobs.whileRunning(async (stopping) => {
    if (!repositories.find(team.id))
      return { merged: false, hint: 'No worker of this team has had a workspace, so there is nothing to merge.' };
    const home = await repositories.open(team.id);
    return pull_request
      ? requestPull(home, { ...options, asker, onAsked }, stopping)
      : mergeWork(home, { ...options, worker }, asker.id, stopping);
  });
  return { team, asker, merging };
}

/** For a terminal, which can wait as long as the gate takes. */
export const mergeAndWait: Handler<'work_merge_wait', MergeNeeds> = (input, call) => startMerge(input, call).merging;

export const merge: Handler<'work_merge', MergeNeeds> = async (input, call) => {
  const { store, retryQueue } = call;
  let approvalId: number | undefined;
  const { team, asker, merging } = startMerge(input, call, (id) => {
    approvalId = id;
  });
  // A lead that is to put the request to the person itself must not be kept waiting.
  const isWithLead = () => approvalId !== undefined && store.deliveries.get(asker.id, approvalId) !== undefined;
  const result = await withDeadline(call.clock, CALL_PATIENCE_MS, call.cancelled, (signal) =>
    Promise.race([merging, nextEvent(store.changes, 'noted', isWithLead, signal).then(() => undefined)]),
  );
  if (result) return result;

  void merging
    .then((ended) => forModel(JSON.stringify(ended), describeMerge(ended)), messageOf)
    .then((outcome) =>
      retryQueue.run(
        () =>
          store.teams.get(team.id) &&
          postNotice(store, team.id, words`${forModel('work_merge', 'The merge')} has ended: ${outcome}`, {
            to: asker.id,
          }),
      ),
    );
  const open = approvalId !== undefined && store.approvals.get(approvalId)?.ending === null && publicId(approvalId);
  const state = open
    ? `The push waits for the user's approval, ${open}.`
    : `The gate${input.pull_request ? ' or the push' : ''} is still running.`;
  return { merged: false, hint: `${state} The outcome comes as mail.` };
};
