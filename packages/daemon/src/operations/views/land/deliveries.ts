// A merge or push from the page outlasts its request. Its start and its end are events, so a reload loses neither.
import { messageOf, TeamdError } from '@teamd/shared/errors';
import type { DeliveryView } from '@teamd/shared/operations/land';
import type { InputOf, OutputOf } from '@teamd/shared/operations/table';
import { previewMerge, previewPush } from '../../../landing/merging/preview.ts';
import type { TeamRepository } from '../../../landing/team-repository.ts';
import { postNotice } from '../../../mail/post-office.ts';
import type { Store } from '../../../store/store.ts';
import type { Team } from '../../../store/teams.ts';
import { untilSettled } from '../../../support/deadline.ts';
import { fileList } from '../../../support/file-list.ts';
import type { Call, Handler } from '../../call.ts';
import { type MergeNeeds, startMerge } from '../../merge.ts';
import { teamOf } from '../../scope.ts';
import { forPerson } from './wording.ts';

type Wish = InputOf<'merge_start'>;
type Ending = Pick<DeliveryView, 'outcome' | 'title' | 'text'>;

/** A start that has no end, and is not here, was cut off by a restart. */
const underWay = new WeakSet<TeamRepository>();

const TURN_PATIENCE_MS = 2_000;
const CUT_OFF = 'teamd was restarted while it ran. The preview shows what is still to be done.';

/** The place in the log at which work was last merged or pushed, by anyone. */
function lastDeliveryAt({ pages }: Store, team: Team): number {
  const pushes = pages.latestOfType(team.id, 'pull_request.changed', 10).filter(({ data }) => data.what === 'pushed');
  return Math.max(0, ...[...pushes, ...pages.latestOfType(team.id, 'work.merged', 1)].map(({ seq }) => seq));
}

export function deliveryIn({ store, repositories }: Call<'repositories'>, team: Team): DeliveryView | undefined {
  const [last] = (['merge.started', 'merge.ended'] as const)
    .flatMap((type) => store.pages.latestOfType(team.id, type, 1))
    .sort((one, other) => other.seq - one.seq);
  const home = repositories.find(team.id);
  if (last && home && underWay.has(home)) return { outcome: 'running', title: `${last.data.title}`, at: last.at };
  if (store.teamBranches.get(team.id)?.mergeAskerId) return { outcome: 'running', title: 'A merge is under way' };
  const pull = store.pullRequests.get(team.id);
  if (pull?.askerId || pull?.due) return { outcome: 'running', title: 'A push is being checked, or waits for you' };
  if (!last || (last.type === 'merge.ended' && lastDeliveryAt(store, team) > last.seq)) return undefined;
  if (last.type === 'merge.ended') return { ...(last.data as Ending), at: last.at };
  return { outcome: 'failed', title: `${last.data.title} was cut off`, text: CUT_OFF, at: last.at };
}

/** A gate would run without the person's PATH, and git without their keys. */
function checkEnvironment({ settings }: Call<'settings'>, team: Team): void {
  if (settings.environment(team.id)) return;
  throw new TeamdError(
    'unavailable',
    `Since its restart, teamd lacks your environment for this team. Run \`teamd status\` in ${team.project}, and look again.`,
  );
}

export const mergePreview: Handler<'merge_preview', 'clock' | 'repositories' | 'settings'> = async (input, call) => {
  const { store, repositories, cancelled } = call;
  const team = teamOf(call, input.team);
  try {
    checkEnvironment(call, team);
    const home = await repositories.open(team.id);
    // A gate can have the turn for minutes, and a browser has only six connections to wait on.
    const turn = () => home.onBranch(async () => true);
    const isFree = input.pull_request ? home.onPullRequest(turn) : turn();
    if (!(await untilSettled(call.clock, TURN_PATIENCE_MS, isFree, cancelled))) return { is_busy: true };
    if (input.pull_request) return { plan: await previewPush(home, input.into, cancelled) };
    const { target } = home.branch;
    const into = input.into ?? (target && (await home.project.branch(target)) ? target : undefined);
    const plan = into === undefined ? undefined : await previewMerge(home, into, cancelled);
    return { plan, current_branch: await home.project.currentBranch() };
  } catch (error) {
    if (cancelled.aborted) return {};
    if (!(error instanceof TeamdError) || error.code === 'store') throw error;
    const why = error.message.replace(/^Nothing was \w+\. /, '');
    return { obstacle: forPerson(store.redactorOf(team.id)(why)) };
  }
};

const failure = ({ pull_request }: Wish, text: string): Ending => ({
  outcome: 'failed',
  title: pull_request ? 'The pull request failed' : 'The merge failed',
  text,
});

function endingOf(wish: Wish, { merged, commit = '', branch, url, conflicts, hint }: OutputOf<'work_merge'>): Ending {
  if (conflicts) {
    const text = `${hint} In conflict: ${fileList(conflicts)}.`;
    return { outcome: 'failed', title: `Nothing was ${wish.pull_request ? 'pushed' : 'merged'}`, text };
  }
  const now = `${branch} is now at ${commit.slice(0, 8)}.`;
  if (url) return { outcome: 'done', title: 'Pushed', text: `${now} Its pull request is ${url}` };
  if (merged) return { outcome: 'done', title: `${wish.squash ? 'Squashed' : 'Merged'} into ${branch}`, text: now };
  return { outcome: 'nothing', title: `There was nothing to ${wish.pull_request ? 'push' : 'merge'}` };
}

export const mergeStart: Handler<'merge_start', MergeNeeds | 'settings'> = (wish, call) => {
  const { store, jobs, retryQueue, repositories } = call;
  const team = teamOf(call, wish.team);
  const teamId = team.id;
  const home = repositories.find(teamId);
  if (!home) throw new TeamdError('not_found', 'No worker of this team has had a workspace, so nothing has landed.');
  checkEnvironment(call, team);
  if (deliveryIn(call, team)?.outcome === 'running')
    throw new TeamdError('conflict', 'A merge or a push is under way already. Wait for its end.');

  const title = wish.pull_request ? 'Pushing the work' : `Merging into ${wish.into ?? home.branch.target}`;
  const result = call.commit(() => {
    store.events.append('merge.started', { teamId }, { title });
    return { ok: true };
  });
  const record = ({ text, ...ending }: Ending) => {
    if (store.teams.get(teamId)?.status !== 'active') return;
    const said = text && forPerson(store.redactorOf(teamId)(text));
    store.events.append('merge.ended', { teamId }, { ...ending, text: said });
    // The person may be reading the chat by now.
    postNotice(store, teamId, `${ending.title}. ${said ?? ''}`, { to: store.members.fixed(teamId, 'user').id });
  };
  underWay.add(home);
  void jobs.whileRunning(async () => {
    const run = async () => endingOf(wish, await startMerge(wish, call).merging);
    const ending = await run().catch((error: unknown) => failure(wish, messageOf(error)));
    retryQueue.run(() => {
      store.transaction(() => record(ending));
      underWay.delete(home);
    });
  });
  return result;
};
