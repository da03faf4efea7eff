import { messageOf, TeamdError } from '@teamd/shared/errors';
import { mergeWork } from '../landing/merging.ts';
import { CALL_PATIENCE_MS } from '../landing/verdicts.ts';
import { postNotice } from '../mail/post-office.ts';
import { untilSettled } from '../support/deadline.ts';
import type { Handler } from './call.ts';
import { memberIn, teamOf } from './scope.ts';

export const merge: Handler<'work_merge', 'clock' | 'host' | 'jobs' | 'retryQueue' | 'settings' | 'worktrees'> = async (
  input,
  call,
) => {
  const { store, retryQueue, jobs } = call;
  const team = teamOf(call, input.team);
  const worker = input.name === undefined ? undefined : store.workers.named(team.id, input.name);
  if (input.name && !worker?.isIsolated) {
    throw new TeamdError(
      'not_found',
      `"${team.name}" has no worker "${input.name}" with a worktree. Only those have a branch to merge.`,
    );
  }
  const asker = memberIn(call, team);
  const merging = jobs
    .whileRunning((cancelled) => mergeWork(call, team, worker, asker.id, cancelled))
    .then((result) => {
      if (result.merged)
        retryQueue.run(
          () =>
            store.teams.get(team.id) &&
            store.events.append('work.merged', { teamId: team.id, memberId: worker?.id }, { commit: result.commit }),
        );
      return result;
    });
  const result = await untilSettled(call.clock, CALL_PATIENCE_MS, merging, call.cancelled);
  if (result) return result;

  void merging
    .then(JSON.stringify, messageOf)
    .then((outcome) =>
      retryQueue.run(
        () =>
          store.teams.get(team.id) && postNotice(store, team.id, `work_merge has ended: ${outcome}`, { to: asker.id }),
      ),
    );
  return { merged: false, hint: 'The gate is still running. The outcome comes as mail.' };
};
