import type { Connection } from '@teamd/shared/client/connection';
import type { EventData, LoggedEvent } from '@teamd/shared/events';
import { printable } from '@teamd/shared/text';
import { parseObject } from '@teamd/shared/wire/lines';
import { ask } from '../daemon-client.ts';
import { GATES } from './story.ts';

const SPEAKER_WIDTH = 7;

export function tell(speaker: string, text: string): void {
  const label = speaker.padEnd(SPEAKER_WIDTH);
  process.stdout.write(`${process.stdout.hasColors?.() ? `\x1b[1m${label}\x1b[22m` : label}${printable(text)}\n`);
}

function describeCall({ tool, input }: EventData): string {
  const { text, action } = parseObject(String(input)) ?? {};
  if (text) return `"${text}"`;
  return action ? `[task_update ${action}]` : `[${tool} ${input}]`;
}

function describeGate({ task, passed, output }: EventData, member: string): string {
  const command = `\`${GATES.task_completed}\``;
  return passed
    ? `${command} passes on ${task}`
    : `${command} fails, and ${task} goes back to ${member}: ${String(output).split('\n').at(-1)}`;
}

function narrate({ type, member = '', data }: LoggedEvent): void {
  if (type === 'step.tool_call') tell(member, describeCall(data));
  else if (type === 'step.text') tell(member, `"${data.text}"`);
  else if (type === 'gate.ran' && data.task) tell('gate', describeGate(data, member));
  else if (type === 'approval.asked') tell('teamd', `${member} needs an approval for that command`);
  else if (type === 'approval.closed') tell('teamd', `${data.id} is ${data.ending}`);
  else if (type === 'task.changed' && data.what === 'handed_out') tell('board', `${data.id} goes to ${member}`);
  else if (type === 'task.changed' && data.what === 'submitted') tell('board', `${data.id} waits for your review`);
  else if (type === 'task.changed' && data.what === 'landing') tell('queue', `${data.id} joins the landing queue`);
  else if (type === 'task.changed' && data.what === 'landed') tell('queue', `${data.id} lands on the team's branch`);
  else if (type === 'work.merged') tell('teamd', `the work is merged into ${data.branch}`);
  else if (type === 'task.changed' && data.status === 'completed') tell('board', `${data.id} is completed`);
}

/** Prints the workers' steps from the daemon's event log, until the connection closes. */
export async function narrateWorkers(connection: Connection, review: (id: string) => Promise<void>): Promise<never> {
  for (let after = 0; ; ) {
    const { events, position } = await ask(connection, 'events', { after, wait: true });
    for (const event of events) {
      narrate(event);
      if (event.type === 'task.changed' && event.data.what === 'submitted') await review(String(event.data.id));
    }
    after = position;
  }
}
