// `work_merge` with `pull_request`.
import { codeOf, messageOf, TeamdError } from '@teamd/shared/errors';
import type { InputOf } from '@teamd/shared/operations/table';
import { counted } from '@teamd/shared/text';
import { withdrawApprovals } from '../../mail/approvals.ts';
import type { Member } from '../../store/members.ts';
import { deliveryOf } from '../merging/plan.ts';
import { conflictResult, listedWork, type Merge, stillQueued } from '../merging/results.ts';
import { markOfDraft, NOT_AS_SEEN } from '../merging/seen.ts';
import type { TeamRepository } from '../team-repository.ts';
import { askToPush } from './approval.ts';
import { type Draft, draftPush } from './draft.ts';
import { lookAfresh } from './pace.ts';
import { deliver, refuse } from './pushing.ts';

const NOT_PUSHED = 'Nothing was pushed. The user must bring the two together.';

type Request = Pick<InputOf<'work_merge'>, 'into' | 'squash' | 'dry_run'> & {
  asker: Member;
  /** The mark of the preview that the person has agreed to. */
  seen?: string;
  /** Called with the id of the approval that it waits for. */
  onAsked(id: number): void;
};

const aboutOwn = ({ own, base }: Draft) =>
  own.length > 0 && `It also has ${counted(own.length, 'commit')} of the user's that ${base} lacks on GitHub.`;

/** All that is to be done with no GitHub is done without teamd. */
export function withOtherWay({ branch }: TeamRepository, error: unknown): unknown {
  if (codeOf(error) !== 'config') return error;
  return refuse(
    `${messageOf(error)} Or they can push the branch ${branch.name}, which has the work, and open it by hand.`,
  );
}

async function request(home: TeamRepository, { into, squash, dry_run, seen, asker, onAsked }: Request): Promise<Merge> {
  const { store } = home.services;
  const draft = await draftPush(home, { into }, home.ended).catch((error: unknown) => {
    throw withOtherWay(home, error);
  });
  if (seen !== undefined && seen !== (await markOfDraft(draft))) throw refuse(NOT_AS_SEEN);
  const { plan, head: branch, base, files, pull, carried } = draft;
  if (plan.line.stop) return conflictResult(home, plan, plan.line.stop, dry_run, NOT_PUSHED);
  const queued = stillQueued(home);
  if (plan.line.applied.length === 0 && carried.length === 0)
    return {
      merged: false,
      hint: ['No task has landed anything that is still to be pushed.', queued].join(' ').trim(),
    };
  const delivery = await deliveryOf(home, plan, squash);
  if (dry_run) {
    const what = `It would ${pull ? 'update that' : 'open a draft'} pull request into ${base}.`;
    return {
      merged: false,
      branch,
      url: pull?.html_url,
      ...listedWork(delivery, files, [what, aboutOwn(draft), queued]),
    };
  }
  if (asker.kind !== 'user') await askToPush(home, asker, [draft, delivery], onAsked);
  const { tip, url, ...delivered } = await deliver(home, draft, delivery, home.ended);
  store.pullRequests.update(home.teamId, lookAfresh(store.clock, store.pullRequests.require(home.teamId)));
  const what = `The pull request into ${base} is ${pull ? 'updated' : 'open, as a draft'}. While the team is active, failed checks and review comments become tasks, and the outcome comes as mail.`;
  return { merged: false, commit: tip, branch, url, ...listedWork(delivered, files, [what, aboutOwn(draft), queued]) };
}

/** A row says that it is under way, so that whoever asked hears of a restart that cuts it off. */
export function requestPull(home: TeamRepository, options: Request, stopping: AbortSignal): Promise<Merge> {
  const { teamId } = home;
  const { store, retryQueue } = home.services;
  // A request that is still unanswered has the turn.
  if (!options.dry_run)
    store.transaction(() => withdrawApprovals(store, store.members.fixed(teamId, 'lead'), 'it was asked for anew'));
  return home.onPullRequest(async () => {
    home.ended.throwIfAborted();
    store.pullRequests.update(teamId, { askerId: options.asker.id });
    try {
      return await request(home, options);
    } catch (error) {
      // git and the person's hooks may print an address with a token in it.
      throw error instanceof TeamdError ? new TeamdError(error.code, store.redactorOf(teamId)(error.message)) : error;
    } finally {
      if (!stopping.aborted)
        retryQueue.run(() => store.teams.get(teamId) && store.pullRequests.update(teamId, { askerId: null }));
    }
  });
}
