// What the person does to the team. Each resolves with what to tell them.
import type { Connection } from '@teamd/shared/client/connection';
import { TeamdError } from '@teamd/shared/errors';
import { mentionsFor } from '@teamd/shared/handles';
import type { Ask, MemberView, TeamView } from '@teamd/shared/operations/views';
import { explain } from '@teamd/shared/states';
import { ask } from '../daemon-client.ts';

const ANSWERS = {
  y: { allow: true, approval: 'Allowed', plan: 'Approved' },
  a: { allow: true, approval: 'Allowed from now on:', plan: undefined },
  n: { allow: false, approval: 'Denied', plan: 'Rejected' },
} as const;

type Answer = keyof typeof ANSWERS;

export function answerFor(letter: string, { kind }: Ask): Answer | undefined {
  return (['y', 'a', 'n'] as const).find((answer) => answer === letter.toLowerCase() && ANSWERS[answer][kind]);
}

export async function answer(connection: Connection, { id, kind, worker }: Ask, key: Answer): Promise<string> {
  await ask(connection, 'decide', { id, allow: ANSWERS[key].allow, always: key === 'a' || undefined });
  return `${ANSWERS[key][kind]} ${worker}'s ${kind === 'plan' ? 'plan' : 'request'}.`;
}

export async function send(connection: Connection, team: TeamView, to: MemberView | undefined, text: string) {
  const sent = await ask(connection, 'send_message', { team: team.id, text, mentions: mentionsFor(text, to?.name) });
  return `Sent to ${sent.matched_recipients.join(', ')}. ${sent.dead_recipients_hint ?? ''}`;
}

function workerOnly(member: MemberView | undefined): MemberView {
  if (member?.kind === 'worker') return member;
  const fix = member
    ? `${member.name} runs in a terminal of its own, so stop it there.`
    : 'First pick a worker with ↓.';
  throw new TeamdError('invalid', fix);
}

export async function interrupt(connection: Connection, team: TeamView, member: MemberView | undefined) {
  const { name } = workerOnly(member);
  await ask(connection, 'worker_interrupt', { team: team.id, name });
  return `Interrupted ${name}.`;
}

export async function pauseOrResume(connection: Connection, team: TeamView, member: MemberView | undefined) {
  const { name, controls, state } = workerOnly(member);
  const resumes = controls.includes('resume');
  if (!resumes && !controls.includes('pause')) throw new TeamdError('conflict', explain(state));
  await ask(connection, resumes ? 'worker_resume' : 'worker_pause', { team: team.id, name });
  return `${resumes ? 'Resumed' : 'Paused'} ${name}.`;
}
