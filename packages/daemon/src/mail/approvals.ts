// A worker's request for more than its access allows is a message. Who gets it is for `ApprovalRouter` to say.
// Call within a transaction.

import { HOST, wishOf } from '@teamd/shared/asks';
import { printable } from '@teamd/shared/text';
import type { Allowance, Approval } from '../store/approvals.ts';
import type { Member } from '../store/members.ts';
import { NOTICE_MARK, publicId } from '../store/messages.ts';
import type { Store } from '../store/store.ts';
import type { Team } from '../store/teams.ts';
import { post } from './post-office.ts';
import { forModel, words } from './wording.ts';

type Asked = Pick<Approval, 'subject' | 'request'>;

/** What follows an allowed prefix must be plain arguments, or it could start another command. */
const SHELL_SYNTAX = /[;&|<>`$(){}\n\r]/;

export function extendsPrefix(command: string, prefix: string): boolean {
  const rest = command.slice(prefix.length);
  return command.startsWith(prefix) && (rest === '' || (rest.startsWith(' ') && !SHELL_SYNTAX.test(rest)));
}

function allowancesFor({ approvals }: Store, { id, project }: Team, subject: string): Allowance[] {
  const all = [...approvals.allowancesOf({ teamId: id }), ...approvals.allowancesOf({ project })];
  return all.filter((allowed) => allowed.subject === subject);
}

export function isAllowed(store: Store, team: Team, { subject, request }: Asked): boolean {
  return allowancesFor(store, team, subject).some((allowed) =>
    allowed.isPrefix ? extendsPrefix(request, allowed.request) : allowed.request === request,
  );
}

/** Those that are allowed for good, and those that this worker has been allowed. */
export function allowedHosts(store: Store, team: Team, worker?: Member): string[] {
  const forGood = allowancesFor(store, team, HOST).map(({ request }) => request);
  return [...new Set([...forGood, ...(worker ? store.approvals.grantedTo(worker, HOST) : [])])];
}

const HOW_TO_ANSWER = forModel(
  ", and waits for approval_answer with this message's id. All that follows is its request",
);

export function askForApproval(store: Store, worker: Member, { subject, request }: Asked): number {
  const { teamId } = worker;
  // The worker's own text comes last, so that none of it can pass for ours.
  const text = words`${NOTICE_MARK}${worker.name} asks to ${wishOf(subject)}${HOW_TO_ANSWER}:\n${printable(request)}`;
  const { id } = post(store, { teamId, kind: 'approval', text }, []);
  store.approvals.add({ id, teamId, workerId: worker.id, subject, request });
  store.events.about(worker, 'approval.asked', { id: publicId(id), subject });
  return id;
}

export function closeApproval(store: Store, approval: Approval, ending: string, reason?: string): void {
  const { id, teamId, workerId } = approval;
  store.approvals.close(id, ending, reason ? store.redactorOf(teamId)(reason) : null);
  store.events.about({ id: workerId, teamId }, 'approval.closed', { id: publicId(id), ending });
  // A lead that has not been asked yet is not woken for what is settled.
  store.deliveries.withdraw(store.members.fixed(teamId, 'lead'), id, ending);
}

export function withdrawApprovals(store: Store, worker: Member, why: string): void {
  for (const approval of store.approvals.openIn(worker.teamId)) {
    if (approval.workerId === worker.id) closeApproval(store, approval, `withdrawn: ${why}`);
  }
}
