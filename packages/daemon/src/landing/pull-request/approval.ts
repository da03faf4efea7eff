// A push is the person's decision, so a lead that asks for one needs an approval, as a worker does.
import { PUSH } from '@teamd/shared/asks';
import { counted, oneLine, shortList } from '@teamd/shared/text';
import { askForApproval, closeApproval } from '../../mail/approvals.ts';
import type { Member } from '../../store/members.ts';
import { withDeadline } from '../../support/deadline.ts';
import { fileList } from '../../support/file-list.ts';
import { nextEvent } from '../../support/next-event.ts';
import { subjectOf } from '../branch/messages.ts';
import type { Delivery } from '../merging/plan.ts';
import type { TeamRepository } from '../team-repository.ts';
import type { Draft } from './draft.ts';
import { isWorkflow, MOST_ROUNDS } from './fixes.ts';
import { refuse } from './pushing.ts';

const LISTED = { team: 30, own: 200 };

function indentedList(subjects: string[], most: number): string | false {
  const lines = subjects.map((subject) => oneLine(subject, 100));
  return lines.length > 0 && `  ${shortList(lines, most, '\n  ')}`;
}

/** The person's own commits come first, where no agent's words can push them out of sight. */
function requestOf({ route, head, base, pull, own, adopted, files }: Draft, delivery: Delivery): string {
  const commits = delivery.commits.filter((one) => !adopted.some(({ commit }) => commit === one));
  const workflows = files.filter(isWorkflow);
  const then = pull ? `update ${pull.html_url}` : `open a draft pull request in ${route.api.name}`;
  return [
    `Push the branch ${head} to ${route.remote.name}, and ${then}, into ${base}.`,
    own.length > 0 &&
      `With it ${own.length > 1 ? 'go' : 'goes'} ${counted(own.length, 'commit')} of yours that ${base} does not have there:`,
    indentedList(
      own.map(({ commit, subject }) => `${commit.slice(0, 8)} ${subject}`),
      LISTED.own,
    ),
    workflows.length > 0 && `It changes what GitHub runs: ${fileList(workflows)}.`,
    `Fixes for failed checks and review comments then follow unasked, for up to ${MOST_ROUNDS} rounds.`,
    commits.length > 0 ? `The team's ${counted(commits.length, 'commit')}:` : 'The team has no new commit.',
    indentedList(
      commits.map(({ message }) => subjectOf(message)),
      LISTED.team,
    ),
  ]
    .filter(Boolean)
    .join('\n');
}

/** Rejects unless the person allows it. */
export async function askToPush(
  home: TeamRepository,
  lead: Member,
  [draft, delivery]: [Draft, Delivery],
  onAsked: (id: number) => void,
): Promise<void> {
  const { store, settings, clock } = home.services;
  const request = store.redactorOf(home.teamId)(requestOf(draft, delivery));
  const id = store.transaction(() => askForApproval(store, lead, { subject: PUSH, request }));
  const endingNow = () => store.approvals.require(id).ending;
  const seconds = settings.of(home.team).approval_timeout_s;
  onAsked(id);
  await withDeadline(clock, seconds * 1000, home.ended, (signal) =>
    nextEvent(
      store.events,
      'appended',
      ({ type }: { type: string }) => type === 'approval.closed' && endingNow() !== null,
      signal,
    ),
  );
  if (endingNow() === null) {
    const ending = home.ended.aborted ? 'withdrawn: it was cut off' : `denied: no answer in ${seconds} s`;
    store.transaction(() => closeApproval(store, store.approvals.require(id), ending));
  }
  if (endingNow()?.startsWith('allowed')) return;
  throw refuse(
    `The push was ${endingNow()}. Do not push it another way. The user can run \`teamd merge --pull-request\`.`,
  );
}
