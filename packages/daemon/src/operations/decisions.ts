import { TeamdError } from '@teamd/shared/errors';
import { type Message, storedId } from '../store/messages.ts';
import type { Team } from '../store/teams.ts';
import { answerApproval, answerPlan } from '../teams/decisions.ts';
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

export const approvalAnswer: Handler<'approval_answer', 'supervisor'> = (
  { team: name, id, decision, reason },
  call,
) => {
  const [message, team] = askingMessage(call, teamsNamed(call, name), id, ['approval']);
  return call.commit(() => {
    const answer = { allow: decision !== 'deny', always: decision === 'allow_always', reason };
    answerApproval(call, call.store.approvals.require(message.id), memberIn(call, team), answer);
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
  if (!approval && (decision.always || decision.prefix !== undefined)) {
    throw new TeamdError('invalid', `${id} is a plan, which is approved once. Leave out --always and --prefix.`);
  }
  return call.commit(() => {
    if (approval) answerApproval(call, approval, memberIn(call, team), decision);
    else answerPlan(call, team, message, memberIn(call, team), decision);
    return { ok: true, request: approval?.request };
  });
};
