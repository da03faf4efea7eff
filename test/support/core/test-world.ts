import type { OutputOf } from '@teamd/shared/operations/table';
import { onTestFinished } from 'vitest';
import type { Lead } from './leads.ts';
import { CoreWorld, type CoreWorldOptions } from './world.ts';

export { mailIn, script } from '../../fakes/mail.mjs';

/** A world that is closed when the running test ends. */
export function coreWorld(options: CoreWorldOptions = {}): CoreWorld {
  const world = new CoreWorld(options);
  onTestFinished(() => world.close());
  return world;
}

/** Has `lead` create a team with these workers. */
export async function createTeam<Owner extends Lead>(lead: Owner, workers: string[] = [], team = 't'): Promise<Owner> {
  await lead.call('team_create', { name: team });
  for (const name of workers) await lead.call('worker_add', { team, name });
  return lead;
}

/** Waits for the next `count` messages of a lead that has no hooks, and marks them as read. */
export async function readMail(lead: Lead, count = 1, team?: string) {
  const mail: OutputOf<'inbox_read'>['messages'] = [];
  while (mail.length < count) {
    await lead.world.settle();
    const reading = lead.call('inbox_read', { team, wait_seconds: 30, auto_ack: true, limit: 100 });
    const { messages } = await lead.world.during(reading);
    if (messages.length === 0) throw new Error(`Expected ${count} messages, and got ${JSON.stringify(mail)}`);
    mail.push(...messages);
  }
  return mail;
}
