// What teamd does for a pull request with nobody asking: it pushes what is due, and looks at what is open.
import { codeOf, messageOf } from '@teamd/shared/errors';
import { FIX, type PullRequest } from '../../store/pull-requests.ts';
import { fileList } from '../../support/file-list.ts';
import { describeStop } from '../branch/following.ts';
import { subjectOf } from '../branch/messages.ts';
import type { Job } from '../jobs.ts';
import { deliveryOf } from '../merging/plan.ts';
import { repairHint } from '../merging/results.ts';
import type { Uses } from '../services.ts';
import type { TeamRepository } from '../team-repository.ts';
import { type Draft, draftPush } from './draft.ts';
import { DROPPED } from './ending.ts';
import { isWorkflow, namesOf } from './fixes.ts';
import { describeOutcome } from './outcome.ts';
import { mayPass, nextLook } from './pace.ts';
import { deliver, refuse } from './pushing.ts';
import { recordLook, watch } from './watching.ts';

/** What the person allowed beforehand does not cover these. */
async function checkCovered(home: TeamRepository, { outgoing, adopted, headTip }: Draft): Promise<void> {
  const { tasks } = home.services.store;
  const subjects = adopted.map(({ commit }) => subjectOf(commit.message));
  if (subjects.length > 0)
    throw refuse(`The user's own commits on the team's branch would go with it: ${namesOf(subjects)}.`);
  if (headTip && outgoing.some(({ isPushed }) => isPushed)) throw refuse(DROPPED);
  for (const { taskId, parent, commitId } of outgoing) {
    if (tasks.get(taskId)?.source !== FIX) continue;
    const workflows = (await home.repository.changedFiles(parent, commitId)).filter(isWorkflow);
    if (workflows.length > 0) throw refuse(`A fix changes the checks themselves, in ${fileList(workflows)}.`);
  }
}

async function pushUnasked(home: TeamRepository, row: PullRequest, cancelled: AbortSignal): Promise<void> {
  const { pullRequests } = home.services.store;
  const draft = await draftPush(
    home,
    { onlyFixes: row.due === 'fixes', acceptedCommit: row.acceptedCommit },
    cancelled,
  );
  // It has turned out to be merged or closed.
  if (!pullRequests.require(home.teamId).due) return;
  const { plan, pull, headTip, carried } = draft;
  if (row.due === 'fixes' && !(pull && headTip))
    throw refuse('Its branch is no longer on the remote that git pushes to.');
  if (plan.line.stop) {
    const why = describeStop(plan.line.stop);
    const others = headTip ? 'what others have pushed' : "the user's commits that may go with it";
    throw refuse(`It does not fit ${others}. ${why} ${repairHint(home, plan, why) ?? ''}`.trim());
  }
  if (plan.line.applied.length === 0 && carried.length === 0) throw refuse('Its base has all of the work already.');
  await checkCovered(home, draft);
  await deliver(home, draft, await deliveryOf(home, plan), cancelled);
}

/** Call within a transaction. `teamTip` is where the team's branch was when the try began. */
function recordFailure(home: TeamRepository, error: unknown, teamTip: string): void {
  const { store, clock, github } = home.services;
  const row = store.pullRequests.require(home.teamId);
  const why = store
    .redactorOf(home.teamId)(messageOf(error))
    .replace(/^Nothing was pushed\. /, '');
  const isLimit = codeOf(error) === 'limit';
  const next = {
    ...nextLook(clock, row, isLimit ? github.closedUntil : 0),
    failingSince: isLimit ? null : (row.failingSince ?? clock.now()),
  };
  if (mayPass(clock, row, error) || (!row.due && describeOutcome(row))) recordLook(home, next);
  else if (row.due) recordLook(home, { ...next, due: null, refusal: why, refusedTip: teamTip, failingSince: null });
  else recordLook(home, { ...next, trouble: `teamd cannot see how it stands. ${why}` });
}

export function pullRequestJob(
  { store, repositories }: Uses<'store' | 'repositories'>,
  teamId: string,
): Job | undefined {
  const row = store.pullRequests.get(teamId);
  if (!row || (!row.due && row.state !== 'open') || row.nextAt > store.clock.now()) return undefined;
  return {
    key: `pull request ${teamId} ${row.due}`,
    isUpkeep: !row.due,
    fail(why) {
      const refusedTip = store.teamBranches.get(teamId)?.tip;
      store.pullRequests.update(teamId, { due: null, refusal: why, refusedTip, ...nextLook(store.clock, row) });
    },
    async run(cancelled) {
      const home = await repositories.open(teamId);
      await home.onPullRequest(async () => {
        cancelled.throwIfAborted();
        const { tip } = home.branch;
        await (row.due ? pushUnasked(home, row, cancelled) : watch(home, cancelled)).catch((error: unknown) => {
          if (cancelled.aborted || codeOf(error) === 'store') throw error;
          store.transaction(() => recordFailure(home, error, tip));
        });
      });
      return { record() {} };
    },
  };
}
