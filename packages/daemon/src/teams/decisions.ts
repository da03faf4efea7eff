// Answers to approvals and plans. The first answer wins. Call within a transaction.

import { isCommand, PUSH, wishOf } from '@teamd/shared/asks';
import { TeamdError } from '@teamd/shared/errors';
import { printable, shorten } from '@teamd/shared/text';
import type { Decision as Verdict } from '../adapters/contract.ts';
import { closeApproval, extendsPrefix, isAllowed } from '../mail/approvals.ts';
import { postNotice } from '../mail/post-office.ts';
import { forModel, joinWords, words } from '../mail/wording.ts';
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
  /** From now on in every team of the project, not only in this one. */
  project?: boolean;
}

const NAMED_CHARS = 2_000;

function checkedPrefix({ subject, request }: Approval, prefix: string): string {
  const words = prefix.trim() || request;
  if (isCommand(subject) && extendsPrefix(request, words)) return words;
  throw new TeamdError(
    'invalid',
    'A prefix must be the first words of the command that is asked for, and only plain arguments may follow it. Nothing was answered.',
  );
}

function settle(
  { store, supervisor }: Uses<'store' | 'supervisor'>,
  approval: Approval,
  ending: string,
  verdict: Verdict,
  reason?: string,
): void {
  closeApproval(store, approval, ending, reason);
  if (!store.workers.get(approval.workerId)) return;
  store.afterCommit(() =>
    supervisor.runner(approval.workerId).live?.conversation.approvals.answer(approval.id, verdict),
  );
}

/** For a request that no person can see. Whoever waits for the worker is told with its outcome, whatever that says. */
export function denyUnasked(services: Uses<'store' | 'supervisor'>, approval: Approval): void {
  const { store } = services;
  const { teamId, workerId, subject, request } = approval;
  settle(services, approval, 'denied at once: nobody is there to ask', denial('Nobody is there to approve this.'));
  const notice = words`${store.members.require(workerId).name} asked to ${wishOf(subject)}. That was denied, since no person is there to ask, so its work may be incomplete. ${forModel('Tell the user. All that follows is its request', 'Its request')}:\n${printable(shorten(request, NAMED_CHARS))}`;
  const jobs = store.reports.ofWorker(workerId).filter(({ inTurn }) => inTurn);
  const waiting = new Map<number, number | null>([[store.members.fixed(teamId, 'lead').id, null]]);
  for (const { recipientId, replyTo } of jobs) waiting.set(recipientId, replyTo);
  for (const [to, replyTo] of waiting) postNotice(store, teamId, notice, { to, replyTo, wake: 'never' });
}

export function answerApproval(
  services: Uses<'store' | 'supervisor'>,
  approval: Approval,
  by: Member,
  decision: Decision,
): void {
  const { store } = services;
  const { allow, reason, always, prefix, project } = decision;
  const { id, teamId, subject, ending } = approval;
  if (ending !== null)
    throw new TeamdError('conflict', `${publicId(id)} is settled already (${ending}). Nothing more is needed.`);
  const isPrefix = prefix !== undefined;
  const request = isPrefix ? checkedPrefix(approval, prefix) : approval.request;
  const answer = allow
    ? { allow }
    : denial(`The ${by.name} denied this${reason ? `: ${JSON.stringify(reason)}` : ''}.`);
  const team = store.teams.require(teamId);
  if (allow && subject !== PUSH && (always || isPrefix || project))
    store.approvals.allow(project ? { project: team.project } : { teamId }, { subject, request, isPrefix });
  for (const one of project ? store.teams.activeIn(team.project) : [team]) {
    const covered = store.approvals
      .openIn(one.id)
      .filter((open) => open.id === id || (allow && isAllowed(store, one, open)));
    for (const open of covered)
      settle(services, open, `${allow ? 'allowed' : 'denied'} by the ${by.name}`, answer, allow ? undefined : reason);
  }
}

/** No vendor's consent has room for words, so these go as a message. The worker answers it like any other. */
export function sendNoteOnAllowing(
  { store, settings }: Uses<'store' | 'settings'>,
  { id, teamId, workerId, request }: Approval,
  by: Member,
  note: string,
): void {
  const opening = forModel(`I allowed your request ${JSON.stringify(shorten(request, 200))}`, 'Allowed');
  send(store, settings.of(store.teams.require(teamId)), by, {
    text: words`${opening}, with this note: ${note}`,
    mentions: [store.members.require(workerId).name],
    replyTo: id,
  });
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
    ? words`Your plan ${id} is approved${forModel(', and planning is over. Carry it out')}.`
    : words`Your plan ${id} is rejected.${forModel(' You stay read-only: plan again.')}`;
  const outcomeTo = addresseeOf(store, plan.id) ?? by.id;
  const text = joinWords([verdict, reason], '\n');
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
