import { TeamdError } from '@teamd/shared/errors';
import type { InputOf, OutputOf } from '@teamd/shared/operations/table';
import { printable } from '@teamd/shared/text';
import { pushedClient } from '../leads/client.ts';
import type { Approval } from '../store/approvals.ts';
import type { Lead } from '../store/leads.ts';
import { type Message, publicId, storedId } from '../store/messages.ts';
import type { Team } from '../store/teams.ts';
import { answerApproval, answerPlan, sendNoteOnAllowing } from '../teams/decisions.ts';
import type { Call, Handler } from './call.ts';
import { howToWait } from './hints.ts';
import { checkNotUnderWorker, memberIn, ownTeams, teamOf } from './scope.ts';

function askingMessage(call: Call<'supervisor'>, teams: Team[], id: string, kinds: Message['kind'][]): [Message, Team] {
  checkNotUnderWorker(call, 'answer a request or a plan');
  const message = call.store.messages.get(storedId(id));
  const team = teams.find((one) => one.id === message?.teamId);
  if (!message || !team) throw new TeamdError('not_found', `None of your teams has a message ${id}. Check the id.`);
  if (kinds.includes(message.kind)) return [message, team];
  const isAnswerable = message.kind === 'approval' || message.kind === 'plan';
  const fix = isAnswerable ? `Answer it with ${message.kind}_answer.` : 'Pass the id of the message that asks.';
  throw new TeamdError('invalid', `${id} is no ${kinds.join(' or ')} request. ${fix}`);
}

const teamsNamed = (call: Call, name: string | undefined) => (name ? [teamOf(call, name)] : ownTeams(call));

/** The lead's CLI shows a call's arguments when it asks the person about it. */
function checkQuoted({ id, request }: Approval, quoted: string | undefined): void {
  if ([request, printable(request)].some((exact) => exact.trim() === quoted?.trim())) return;
  throw new TeamdError(
    'invalid',
    `The user must see what is allowed, so pass the exact request as \`request\`. inbox_read with message_id ${publicId(id)} has it, after its first line. Nothing was answered.`,
  );
}

/** Sees to it that the person is shown what a lead would allow. Returns their answer, if they have given one. */
async function showToPerson(
  { store, reach, approvalRouter, cancelled }: Call<'reach' | 'approvalRouter'>,
  lead: Lead,
  approval: Approval,
  { decision, request }: InputOf<'approval_answer'>,
): Promise<OutputOf<'approval_answer'> | undefined> {
  const id = publicId(approval.id);
  const stillOpen = `${id} stays open: the user can answer on the page, in \`teamd top\` or with \`teamd approve ${id}\`.`;
  if (reach.isHeadless(lead))
    throw new TeamdError('forbidden', `Only the user can allow this, and none is at your terminal. ${stillOpen}`);
  const end =
    reach.hasDialogs(lead) && (await approvalRouter.askPerson(approval, decision === 'allow_always', cancelled));
  if (end === 'put_off')
    throw new TeamdError('conflict', `The user closed the dialog without deciding. Do not ask again. ${stillOpen}`);
  if (end === 'settled') {
    const ending = store.approvals.get(approval.id)?.ending ?? 'withdrawn';
    if (ending.startsWith('allowed')) return { ok: true, hint: `${id} was ${ending}, who chose for how long.` };
    throw new TeamdError('conflict', `${id} was not allowed (${ending}). Nothing more is needed.`);
  }
  if (end === 'unshown' || request !== undefined || pushedClient(lead.client)?.showsArguments)
    checkQuoted(approval, request);
  return undefined;
}

export const approvalAnswer: Handler<'approval_answer', 'supervisor' | 'reach' | 'approvalRouter'> = async (
  input,
  call,
) => {
  const { store } = call;
  const { team: name, id, decision, reason } = input;
  const [message, team] = askingMessage(call, teamsNamed(call, name), id, ['approval']);
  const approval = store.approvals.require(message.id);
  const lead = call.caller.role === 'lead' ? store.leads.get(team.leadId) : undefined;
  if (lead && lead.permissionMode !== 'bypassPermissions' && decision !== 'deny' && approval.ending === null) {
    const theirs = await showToPerson(call, lead, approval, input);
    if (theirs) return theirs;
  }
  return call.commit(() => {
    const answer = { allow: decision !== 'deny', always: decision === 'allow_always', reason };
    answerApproval(call, store.approvals.require(message.id), memberIn(call, team), answer);
    return { ok: true };
  });
};

export const planAnswer: Handler<'plan_answer', 'settings' | 'supervisor'> = (
  { team: name, id, decision, reason },
  call,
) => {
  const [plan, team] = askingMessage(call, teamsNamed(call, name), id, ['plan']);
  const me = memberIn(call, team);
  return call.commit(() => {
    const giver = answerPlan(call, team, plan, me, { allow: decision === 'approve', reason });
    return {
      ok: true,
      hint: giver.id === me.id ? howToWait(call) : `What follows goes to the ${giver.name}, who gave the job.`,
    };
  });
};

/** The person may answer from any folder. */
export const decide: Handler<'decide', 'settings' | 'supervisor'> = ({ id, ...decision }, call) => {
  const [message, team] = askingMessage(call, call.store.teams.active(), id, ['approval', 'plan']);
  const approval = call.store.approvals.get(message.id);
  if (!approval && (decision.always || decision.project || decision.prefix !== undefined)) {
    throw new TeamdError(
      'invalid',
      `${id} is a plan, which is approved once. Leave out --always, --prefix and --project.`,
    );
  }
  return call.commit(() => {
    const me = memberIn(call, team);
    if (approval) answerApproval(call, approval, me, decision);
    else answerPlan(call, team, message, me, decision);
    if (approval && decision.allow && decision.reason?.trim()) sendNoteOnAllowing(call, approval, me, decision.reason);
    return { ok: true, request: approval?.request };
  });
};
