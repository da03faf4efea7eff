// Answers to approvals and plans. The first answer wins.
import { TeamdError } from '@teamd/shared/errors';
import { COMMAND, closeApproval, extendsPrefix, isAllowed } from '../mail/approvals.ts';
import { send } from '../mail/sending.ts';
import type { Approval } from '../store/approvals.ts';
import { type Message, publicId, storedId } from '../store/messages.ts';
import type { Team } from '../store/teams.ts';
import { denial } from '../workers/open-approvals.ts';
import type { Call, Handler } from './call.ts';
import { howToWait } from './hints.ts';
import { checkNotUnderWorker, memberIn, ownTeams, teamOf } from './scope.ts';

interface Decision {
  allow: boolean;
  reason?: string;
  always?: boolean;
  /** Empty for the whole command. */
  prefix?: string;
}

function askingMessage(call: Call, teams: Team[], id: string, kinds: Message['kind'][]): [Message, Team] {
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

function checkedPrefix({ subject, request }: Approval, prefix: string): string {
  const words = prefix.trim() || request;
  if (subject === COMMAND && extendsPrefix(request, words)) return words;
  throw new TeamdError(
    'invalid',
    'A prefix must be the first words of the command that is asked for, and only plain arguments may follow it. Nothing was answered.',
  );
}

function answerApproval(call: Call, message: Message, { allow, reason, always, prefix }: Decision): { ok: boolean } {
  const { store, supervisor, caller } = call;
  const approval = store.approvals.get(message.id) as Approval;
  const { teamId, subject } = approval;
  if (approval.ending !== null) {
    throw new TeamdError(
      'conflict',
      `${publicId(message.id)} is settled already (${approval.ending}). Nothing more is needed.`,
    );
  }
  const request = prefix === undefined ? approval.request : checkedPrefix(approval, prefix);
  const answer = allow
    ? { allow }
    : denial(`The ${caller.role} denied this${reason ? `: ${JSON.stringify(reason)}` : ''}.`);
  return call.commit(() => {
    if (always || prefix !== undefined)
      store.approvals.allow({ teamId, subject, request, isPrefix: prefix === undefined ? 0 : 1 });
    const covered = store.approvals
      .openIn(teamId)
      .filter((open) => open.id === approval.id || (allow && isAllowed(store, teamId, open)));
    for (const open of covered) {
      closeApproval(store, open, `${allow ? 'allowed' : 'denied'} by the ${caller.role}`);
      store.afterCommit(() => supervisor.runner(open.workerId).live?.conversation.approvals.answer(open.id, answer));
    }
    return { ok: true };
  });
}

function answerPlan(
  call: Call,
  message: Message,
  team: Team,
  { allow, reason }: Decision,
): { ok: boolean; hint: string } {
  const { store, settings } = call;
  const id = publicId(message.id);
  const worker = store.workers.get(message.senderId ?? 0);
  if (worker?.state !== 'running') {
    throw new TeamdError(
      'conflict',
      `${message.sender} is no longer running. Bring it back with worker_add, on_existing "reuse".`,
    );
  }
  if (!worker.isPlanning || message.id < worker.planAnsweredAt) {
    throw new TeamdError('conflict', `The plan ${id} has been answered already. Nothing more is needed.`);
  }
  const verdict = allow
    ? `Your plan ${id} is approved, and planning is over. Carry it out.`
    : `Your plan ${id} is rejected. You stay read-only: plan again.`;
  return call.commit(() => {
    const outgoing = { text: reason ? `${verdict}\n${reason}` : verdict, mentions: [worker.name], replyTo: message.id };
    const sent = send(store, settings.of(team), memberIn(call, team), outgoing);
    store.workers.update(worker.id, { isPlanning: allow ? 0 : 1, planAnsweredAt: sent.message.id });
    store.events.about(worker, 'plan.answered', { id, approved: allow, by: call.caller.role });
    store.deliveries.withdraw(store.members.fixed(team.id, 'lead'), message.id, publicId(sent.message.id));
    return { ok: true, hint: howToWait(call) };
  });
}

export const approvalAnswer: Handler<'approval_answer'> = ({ team, id, decision, reason }, call) => {
  const [message] = askingMessage(call, teamsNamed(call, team), id, ['approval']);
  return answerApproval(call, message, { allow: decision !== 'deny', always: decision === 'allow_always', reason });
};

export const planAnswer: Handler<'plan_answer'> = ({ team, id, decision, reason }, call) =>
  answerPlan(call, ...askingMessage(call, teamsNamed(call, team), id, ['plan']), {
    allow: decision === 'approve',
    reason,
  });

/** The person may answer from any folder. */
export const decide: Handler<'decide'> = ({ id, ...decision }, call) => {
  const [message, team] = askingMessage(call, call.store.teams.active(), id, ['approval', 'plan']);
  const request = call.store.approvals.get(message.id)?.request;
  if (message.kind === 'approval') return { ...answerApproval(call, message, decision), request };
  if (decision.always || decision.prefix !== undefined) {
    throw new TeamdError('invalid', `${id} is a plan, which is approved once. Leave out --always and --prefix.`);
  }
  return { ok: answerPlan(call, message, team, decision).ok };
};
