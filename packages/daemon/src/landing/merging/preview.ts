// What a merge or a push would bring, for the person to look at first.
import type { MergePlan } from '@teamd/shared/operations/land';
import { taskName } from '../../store/tasks.ts';
import { subjectOf } from '../branch/messages.ts';
import { draftPush } from '../pull-request/draft.ts';
import { isWorkflow, MOST_ROUNDS } from '../pull-request/fixes.ts';
import { withOtherWay } from '../pull-request/requesting.ts';
import type { TeamRepository } from '../team-repository.ts';
import { disturbedFiles } from './destination.ts';
import { type Plan, planMerge } from './plan.ts';
import { canBeRepaired } from './results.ts';
import { markOfDraft, markOfPlan } from './seen.ts';

function conflictOf(home: TeamRepository, plan: Plan): MergePlan['conflict'] {
  const { store } = home.services;
  const { stop } = plan.line;
  if (!stop) return undefined;
  const landing = store.landings.unmerged(home.teamId).find(({ commitId }) => commitId === stop.entry.commitId);
  const task = store.tasks.get(landing?.taskId ?? null);
  const isRepairable = canBeRepaired(home, plan);
  const repair = isRepairable ? store.board.openRepair(home.teamId) : undefined;
  return {
    task: task && taskName(task),
    files: stop.conflicts.map(({ path }) => path),
    repair: repair && taskName(repair),
    can_repair: isRepairable && !repair,
  };
}

function workIn(home: TeamRepository, plan: Plan): Pick<MergePlan, 'from' | 'to' | 'commits' | 'conflict'> {
  const redact = home.services.store.redactorOf(home.teamId);
  const commits = plan.line.applied.map(({ commitId, commit }) => ({
    commit: commitId,
    subject: redact(subjectOf(commit.message)),
  }));
  return { from: plan.start, to: plan.line.tip, commits, conflict: conflictOf(home, plan) };
}

/** It writes nothing to the person's repository, and puts nothing in the queue. */
export function previewMerge(home: TeamRepository, into: string, cancelled: AbortSignal): Promise<MergePlan> {
  return home.onBranch(async () => {
    cancelled.throwIfAborted();
    const plan = await planMerge(home, { into, isPreview: true });
    const { destination, start, line } = plan;
    const files = line.stop ? [] : await home.repository.changedFiles(start, line.tip);
    const ignored = destination.isCheckedOut ? await home.project.ignoredAmong(files) : [];
    return {
      ...workIn(home, plan),
      seen: markOfPlan(plan),
      into,
      place: destination.isCheckedOut ? 'checked_out' : destination.commit ? 'elsewhere' : 'new_branch',
      is_empty: !line.stop && line.applied.length === 0,
      in_the_way: [...(await disturbedFiles(home.project, destination, files)), ...ignored],
    };
  });
}

/** It asks GitHub and the remote, and copies in the commits that they have. */
export function previewPush(
  home: TeamRepository,
  into: string | undefined,
  cancelled: AbortSignal,
): Promise<MergePlan> {
  const { store } = home.services;
  return home.onPullRequest(async () => {
    cancelled.throwIfAborted();
    store.pullRequests.provide(home.teamId);
    const draft = await draftPush(home, { into }, home.ended).catch((error: unknown) => {
      throw withOtherWay(home, error);
    });
    const { plan, route, head, base, pull, own, carried, files } = draft;
    return {
      ...workIn(home, plan),
      seen: await markOfDraft(draft),
      into: base,
      place: 'remote',
      is_empty: !plan.line.stop && plan.line.applied.length === 0 && carried.length === 0,
      in_the_way: [],
      push: {
        remote: route.remote.name,
        addresses: (await route.remote.shownAddresses()).map(store.redactorOf(home.teamId)),
        head,
        repository: route.api.name,
        url: pull?.html_url,
        own_commits: own,
        workflows: files.filter(isWorkflow),
        rounds: MOST_ROUNDS,
      },
    };
  });
}
