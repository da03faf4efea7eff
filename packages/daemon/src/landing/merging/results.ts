// What the caller of a merge is told.
import type { OutputOf } from '@teamd/shared/operations/table';
import { counted, shortList } from '@teamd/shared/text';
import { taskName } from '../../store/tasks.ts';
import type { Worker } from '../../store/workers.ts';
import { describeStop } from '../branch/following.ts';
import { subjectOf } from '../branch/messages.ts';
import { askForRepair } from '../branch/repair.ts';
import type { TeamRepository } from '../team-repository.ts';
import type { Delivery, Plan } from './plan.ts';

/** So that the result stays within a tool result's size. */
const LISTED = { commits: 50, files: 100, subjectChars: 100, queued: 20 };

export type Merge = OutputOf<'work_merge'>;

export const canBeRepaired = (home: TeamRepository, { view, start }: Plan) =>
  start === view.newest && start !== home.branch.base && !view.pushed;

/** The team's own work has met newer commits of the person's, which is a job for a worker. */
export function repairHint(home: TeamRepository, plan: Plan, why: string): string | undefined {
  if (!canBeRepaired(home, plan)) return undefined;
  return `${taskName(askForRepair(home, plan.start, why))} has a worker bring the two together. Merge again once that is complete.`;
}

export function conflictResult(
  home: TeamRepository,
  plan: Plan,
  stop: NonNullable<Plan['line']['stop']>,
  isDryRun?: boolean,
  otherWay = 'To have the work on a branch of its own, pass a new name as `into`.',
): Merge {
  const { branch } = plan.destination;
  const repair = !isDryRun && stop.entry !== plan.loose && repairHint(home, plan, describeStop(stop));
  const hint = `The work conflicts with ${branch}, which is untouched. ${repair || otherWay}`;
  return {
    merged: false,
    branch,
    conflicts: stop.conflicts.slice(0, LISTED.files).map(({ path }) => path),
    hint: isDryRun ? `The work conflicts with ${branch}.` : hint,
  };
}

type Hints = (string | false | undefined)[];

export function stillQueued({ services: { store }, teamId }: TeamRepository): string | undefined {
  const queued = store.board.queued(teamId).map(taskName);
  return queued.length > 0
    ? `Still in the landing queue, and not in this: ${shortList(queued, LISTED.queued)}.`
    : undefined;
}

function whatIsLeft(home: TeamRepository, plan: Plan, worker: Worker | undefined): Hints {
  const {
    services: { store },
    teamId,
    branch: { target },
  } = home;
  const { branch, commit } = plan.destination;
  const isEmpty = plan.line.applied.length === 0;
  return [
    isEmpty && `There is nothing new to bring to ${branch}${commit ? '' : ', so it was not made'}.`,
    commit &&
      branch !== target &&
      store.landings.hasMerged(teamId) &&
      `Tasks that were merged into ${target} are not brought again.`,
    isEmpty && !worker && "Only tasks land on the team's branch. For a worker's other work, pass its name.",
    stillQueued(home),
    plan.remark,
  ];
}

export function listedWork(
  { commits, ids }: Delivery,
  files: string[],
  hints: Hints,
): Pick<Merge, 'commits' | 'files' | 'hint'> {
  const isCut = commits.length > LISTED.commits || files.length > LISTED.files;
  const cut =
    isCut && `These are the first of ${counted(commits.length, 'commit')} and ${counted(files.length, 'file')}.`;
  return {
    commits: commits.slice(0, LISTED.commits).map(({ message }, index) => ({
      commit: ids[index] ?? '',
      subject: subjectOf(message).slice(0, LISTED.subjectChars),
    })),
    files: files.slice(0, LISTED.files),
    hint: [...hints, cut].filter(Boolean).join(' ') || undefined,
  };
}

export function resultOf(
  home: TeamRepository,
  plan: Plan,
  { merged, files, worker }: { merged: boolean; files: string[]; worker?: Worker },
  delivery: Delivery,
): Merge {
  return {
    merged,
    commit: merged ? delivery.ids.at(-1) : undefined,
    branch: plan.destination.branch,
    ...listedWork(delivery, files, whatIsLeft(home, plan, worker)),
  };
}
