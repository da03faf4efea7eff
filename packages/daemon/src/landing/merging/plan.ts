// Works out which commits a merge would bring, and changes nothing of the person's.
import type { InputOf } from '@teamd/shared/operations/table';
import type { Commit } from '../../git/repository.ts';
import type { Worker } from '../../store/workers.ts';
import { landingsOn, look, pullFirst, type View } from '../branch/following.ts';
import { applyLine, type Entry, type Line } from '../branch/line.ts';
import { squashMessages } from '../branch/messages.ts';
import type { TeamRepository } from '../team-repository.ts';
import { type Destination, destinationOf, refuse } from './destination.ts';
import { looseWorkOf } from './loose-work.ts';

export type MergeRequest = Pick<InputOf<'work_merge'>, 'into' | 'squash' | 'dry_run'> & {
  worker?: Worker;
  /** The mark of the preview that the person has agreed to. */
  seen?: string;
  isPreview?: boolean;
};

export interface Plan {
  view: View;
  destination: Destination;
  /** The commit that the line goes on. */
  start: string;
  /** The named worker's files, and a sentence on those that are left out. */
  loose?: Entry;
  remark?: string;
  line: Line<Entry>;
}

/** What is delivered. */
export interface Delivery {
  commits: Commit[];
  ids: string[];
  /** For its last commit, if the person's hooks have not seen that. */
  messages?: string[];
}

export async function planMerge(home: TeamRepository, { into, worker, isPreview }: MergeRequest): Promise<Plan> {
  const { repository, teamId } = home;
  const view = await look(home, { adopts: !isPreview });
  const destination = await destinationOf(home, into);
  if (view.lacksMerge && (destination.branch === home.branch.target || !destination.commit))
    throw refuse(pullFirst(home));
  const { base, target } = home.branch;
  const start = destination.commit ?? view.newest ?? base;
  await repository.import(view.setup, [start], [base]);
  const unmerged = home.services.store.landings.unmerged(teamId);
  const isOther = destination.branch !== target && destination.commit !== undefined;
  const found = isOther ? await landingsOn(home, view.setup, start, destination.branch) : [];
  const landings = unmerged.filter(({ id }) => !found.some((one) => one.id === id));
  const { entry: loose, remark } = (worker && (await looseWorkOf(home, worker))) ?? {};
  const line = await applyLine<Entry>(repository, [...landings, ...(loose ? [loose] : [])], start);
  return { view, destination, start, loose, remark, line };
}

export async function deliveryOf(
  { repository }: TeamRepository,
  { line, start, loose }: Plan,
  squash?: boolean,
): Promise<Delivery> {
  const commits = line.applied.map(({ commit }) => commit);
  if (!squash || commits.length === 1) {
    const last = line.applied.at(-1);
    return {
      commits,
      ids: line.applied.map(({ commitId }) => commitId),
      messages: last && last.entry === loose ? [last.commit.message.trimEnd()] : undefined,
    };
  }
  const messages = squashMessages(commits.map(({ message }) => message));
  const commit = { tree: await repository.treeOf(line.tip), parents: [start], message: messages[0] ?? '' };
  return { commits: [commit], ids: [await repository.commit(commit)], messages };
}
