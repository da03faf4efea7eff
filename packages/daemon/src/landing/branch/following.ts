// Keeps the team's branch on top of the person's.
import { codeOf, messageOf } from '@teamd/shared/errors';
import type { Conflict } from '../../git/apply.ts';
import { branchRef } from '../../git/git.ts';
import type { Setup } from '../../git/project.ts';
import type { Landing } from '../../store/landings.ts';
import { fileList } from '../../support/file-list.ts';
import { checkCommit } from '../checks/check.ts';
import type { TeamRepository } from '../team-repository.ts';
import { adoptCommits } from './adopting.ts';
import { publish } from './copies.ts';
import { applyLine, type Line } from './line.ts';
import { findMerged } from './merged.ts';
import { askForRepair, cancelRepair } from './repair.ts';

const REFLOG_ENTRIES = 100;

/** The look that has been asked for and has not begun. All who ask meanwhile can share it. */
const waiting = new WeakMap<TeamRepository, Promise<void>>();

export interface View {
  setup: Setup;
  /** Where the target is now. */
  newest?: string;
  /** Where the copy of the team's branch is. */
  copy?: string;
  /** Where the team's branch is on a remote, if that has work which the target lacks; and which. */
  pushed?: { tip: string; landings: Landing[] };
  /** The team's pull request was merged, and the target does not have that yet. */
  lacksMerge: boolean;
}

/** Of the unmerged landings, those that a branch of the person's has, or has had and amended. */
export async function landingsOn(home: TeamRepository, setup: Setup, tip: string, branch?: string): Promise<Landing[]> {
  const { repository, project, teamId } = home;
  const { base } = home.branch;
  const landings = home.services.store.landings.unmerged(teamId);
  const reflog = branch && landings.length > 0 ? await project.formerTips(branch, REFLOG_ENTRIES) : [];
  const formerTips = reflog.slice(1, reflog.includes(base) ? reflog.indexOf(base) : undefined);
  await repository.import(setup, [tip, ...formerTips], [base]);
  return findMerged(repository, landings, { base, tip, formerTips });
}

export const pullFirst = ({ services, teamId, branch }: TeamRepository) =>
  `The pull request ${services.store.pullRequests.get(teamId)?.url} was merged, and ${branch.target} does not have that yet. The user must pull it first.`;

async function isMergeMissing({ services, teamId, project }: TeamRepository, newest?: string): Promise<boolean> {
  const { pullRequests } = services.store;
  const mergeCommit = pullRequests.get(teamId)?.mergeCommit;
  if (!mergeCommit || !newest) return false;
  if (!(await project.git.contains(newest, mergeCommit))) return true;
  pullRequests.update(teamId, { mergeCommit: null });
  return false;
}

/** Takes in the person's settings and commits, and notes what they have merged. Call in the branch's turn. */
export async function look(home: TeamRepository, { adopts = true } = {}): Promise<View> {
  const { repository, project } = home;
  const { store } = home.services;
  const { name, target, base, refusedBase } = home.branch;
  const setup = await project.setup();
  repository.configure(setup);
  const head = store.pullRequests.get(home.teamId)?.head || name;
  const refs = await project.refs(branchRef(name), `refs/remotes/*/${head}`, ...(target ? [branchRef(target)] : []));
  const [newest, copy] = [target ? refs.get(branchRef(target))?.commit : undefined, refs.get(branchRef(name))?.commit];
  if (target && newest && newest !== base && newest !== refusedBase) {
    const merged = await landingsOn(home, setup, newest, target);
    store.transaction(() => {
      for (const { id } of merged) store.landings.update(id, { isMerged: true });
    });
  }
  // What is adopted enters the queue, and so starts a gate.
  if (copy && adopts) await adoptCommits(home, copy);
  const remote = [...refs].find(([ref]) => ref.startsWith('refs/remotes/'))?.[1].commit;
  const landings = remote ? await landingsOn(home, setup, remote) : [];
  const pushed = remote && landings.length > 0 ? { tip: remote, landings } : undefined;
  return { setup, newest, copy, pushed, lacksMerge: await isMergeMissing(home, newest) };
}

/** `line` is all that is unmerged, on `base`. `overridden` names a repair that brought it without a check. Call within a transaction. */
export function recordLine(
  { services: { store }, teamId }: TeamRepository,
  base: string,
  { applied, tip }: Line<Landing>,
  overridden?: string,
): void {
  const replayed = applied.filter(({ entry, commitId }) => commitId !== entry.commitId).map(({ commitId }) => commitId);
  for (const { id } of store.landings.unmerged(teamId)) {
    const now = applied.find(({ entry }) => entry.id === id);
    store.landings.update(id, now ? { parent: now.parent, commitId: now.commitId } : { isMerged: true });
  }
  store.teamBranches.update(teamId, { base, tip, refusedBase: null });
  store.events.append('branch.moved', { teamId }, { base, tip, replayed: replayed.length, overridden });
}

export const describeStop = ({ conflicts }: { conflicts: Conflict[] }) =>
  `They conflict in: ${fileList(conflicts.map(({ path }) => path))}.`;

/** Resolves with why the line cannot become the team's branch. */
async function checkLine(home: TeamRepository, line: Line<Landing>): Promise<string | undefined> {
  const { repository } = home;
  if (line.stop) return describeStop(line.stop);
  const isNew = (await repository.treeOf(line.tip)) !== (await repository.treeOf(home.branch.tip));
  if (!isNew || line.applied.length === 0) return undefined;
  home.emit('replaying');
  const what = "the team's work on the user's newest commit";
  return (await checkCommit(home, { commit: line.tip, what }, home.ended)).failure;
}

async function replay(home: TeamRepository, newest: string): Promise<void> {
  const { store } = home.services;
  const line = await applyLine(home.repository, store.landings.unmerged(home.teamId), newest);
  const failure = await checkLine(home, line);
  if (failure) return void askForRepair(home, newest, failure);
  store.transaction(() => {
    recordLine(home, newest, line);
    cancelRepair(store, home.teamId);
  });
}

/** Others may have built on what has been pushed, so that stays as it is, and the rest goes on top of it. */
async function followRemote(home: TeamRepository, pushed: NonNullable<View['pushed']>): Promise<void> {
  const { repository, teamId } = home;
  const { store } = home.services;
  if (repository.hasMark('refused', pushed.tip) || (await repository.git.contains(home.branch.tip, pushed.tip))) return;
  const unpushed = store.landings.unmerged(teamId).filter(({ id }) => !pushed.landings.some((one) => one.id === id));
  const line = await applyLine(repository, unpushed, pushed.tip);
  const failure = await checkLine(home, line);
  if (failure) {
    repository.mark('refused', pushed.tip);
    return home.notify(
      `The team's newest work does not fit the commits that were pushed to ${home.branch.name}, and goes on without them. ${failure}`,
    );
  }
  store.transaction(() => {
    for (const { entry, parent, commitId } of line.applied) store.landings.update(entry.id, { parent, commitId });
    store.teamBranches.update(teamId, { tip: line.tip });
    store.events.append('branch.moved', { teamId }, { base: pushed.tip, tip: line.tip, replayed: line.applied.length });
  });
}

/** Call in the branch's turn. */
export async function follow(home: TeamRepository): Promise<void> {
  const { newest, copy, pushed, lacksMerge } = await look(home);
  const { base, refusedBase } = home.branch;
  if (pushed) await followRemote(home, pushed);
  // A replay would leave out the merged work, which later tasks build on.
  else if (newest && newest !== (refusedBase ?? base) && !lacksMerge) await replay(home, newest);
  if (copy !== home.branch.tip) await publish(home, home.branch.name, home.branch.tip);
}

/** After this, the team's branch stands on the target's newest commit, unless it cannot. */
export function followTarget(home: TeamRepository): Promise<void> {
  const begin = async () => {
    waiting.delete(home);
    try {
      await follow(home);
    } catch (error) {
      if (home.ended.aborted || codeOf(error) === 'store') throw error;
      home.remark(`The team goes on without the user's newest commits. ${messageOf(error)}`);
    }
  };
  const following = waiting.get(home) ?? home.onBranch(begin);
  waiting.set(home, following);
  return following;
}
