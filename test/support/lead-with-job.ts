import { createTeam, script, testWorld } from './test-world.ts';

const SLOW_JOB = `@ann ${script({ gate: 'go' }, { say: 'the reply' })}`;

/** A lead that is still in the turn in which it made its team and sent ann a job. */
export async function leadWithJob({ config, ...options } = {}) {
  const world = testWorld({ config });
  const lead = await createTeam(await world.claudeLead(options), ['ann']);
  const { message } = await lead.call('send_message', { text: SLOW_JOB });
  await world.untilAtGate('ann');
  return { world, lead, job: message.id };
}

export const texts = (lead) => lead.mail.map(({ text }) => text);
