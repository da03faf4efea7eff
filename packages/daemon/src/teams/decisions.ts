// Answers to approvals and plans. The first answer wins. Call within a transaction.
import { TeamdError } from '@teamd/shared/errors';
import { COMMAND, closeApproval, extendsPrefix, isAllowed, OUTSIDE } from '../mail/approvals.ts';
import type { Approval } from '../store/approvals.ts';
import type { Member } from '../store/members.ts';
import { type Message, publicId } from '../store/messages.ts';
import type { Team } from '../store/teams.ts';
import { denial } from '../workers/open-approvals.ts';
import { addresseeOf } from '../workers/reports.ts';
import { moveWorker } from '../workers/transitions.ts';
import { send } from './sending.ts';
import type { Uses } from './services.ts';

export interface Decision {
  allow: boolean;
  reason?: string;
  always?: boolean;
  /** Empty for the whole command. */
  prefix?: string;
}

function checkedPrefix({ subject, request }: Approval, prefix: string): string {
  const words = prefix.trim() || request;
  if ([COMMAND, OUTSIDE].includes(subject) && extendsPrefix(request, words)) return words;
  throw new TeamdError(
    'invalid',
    'A prefix must be the first words of the command that is asked for, and only plain arguments may follow it. Nothing was answered.',
  );
}

export function answerApproval(
  { store, supervisor }: Uses<'store' | 'supervisor'>,
  approval: Approval,
  by: Member,
  decision: Decision,
): void {
  const { allow, reason, always, prefix } = decision;
  const { id, teamId, subject, ending } = approval;
  if (ending !== null)
    throw new TeamdError('conflict', `${publicId(id)} is settled already (${ending}). Nothing more is needed.`);
  const isPrefix = prefix !== undefined;
  const request = isPrefix ? checkedPrefix(approval, prefix) : approval.request;
  const answer = allow
    ? { allow }
    : denial(`The ${by.name} denied this${reason ? `: ${JSON.stringify(reason)}` : ''}.`);
  if (always || isPrefix) store.approvals.allow({ teamId, subject, request, isPrefix });
  const covered = store.approvals
    .openIn(teamId)
    .filter((open) => open.id === id || (allow && isAllowed(store, teamId, open)));
  for (const open of covered) {
    closeApproval(store, open, `${allow ? 'allowed' : 'denied'} by the ${by.name}`);
    store.afterCommit(() => supervisor.runner(open.workerId).live?.conversation.approvals.answer(open.id, answer));
  }
}

/** What follows goes to whoever the plan was made for, whoever answers it. Returns who that is. */
export function answerPlan(
  { store, settings }: Uses<'store' | 'settings'>,
  team: Team,
  plan: Message,
  by: Member,
  { allow, reason }: Decision,
): Member {
  const id = publicId(plan.id);
  const worker = store.workers.get(plan.senderId);
  if (worker?.state !== 'running') {
    throw new TeamdError(
      'conflict',
      `${plan.sender} is no longer running. Bring it back with worker_add, on_existing "reuse".`,
    );
  }
  const openIds = store.messages.openPlanIds(worker);
  if (!openIds.includes(plan.id))
    throw new TeamdError('conflict', `The plan ${id} has been answered already. Nothing more is needed.`);
  const verdict = allow
    ? `Your plan ${id} is approved, and planning is over. Carry it out.`
    : `Your plan ${id} is rejected. You stay read-only: plan again.`;
  const outcomeTo = addresseeOf(store, plan.id) ?? by.id;
  const text = reason ? `${verdict}\n${reason}` : verdict;
  const { message } = send(store, settings.of(team), by, {
    text,
    mentions: [worker.name],
    replyTo: plan.id,
    outcomeTo,
  });
  moveWorker(
    store,
    worker.id,
    'get_plan_answer',
    { isPlanning: !allow, planAnsweredAt: message.id },
    { id, approved: allow, by: by.name },
  );
  // A lead that has not been shown the plan yet is not woken for what is settled.
  store.deliveries.withdraw(store.members.fixed(team.id, 'lead'), plan.id, publicId(message.id));
  return store.members.require(outcomeTo);
}
