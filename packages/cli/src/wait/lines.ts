// What `teamd wait` prints. A terminal and a CI's log get the same plain lines.
import { counted } from '@teamd/shared/text';
import { suggested, type TeamOption } from '../members/conventions.ts';
import { printInert } from '../output.ts';
import type { Standing } from './follow.ts';

export function printTimed(text: string): void {
  const time = new Date().toTimeString().slice(0, 8);
  for (const line of text.split('\n')) printInert(`${time}  ${line}`);
}

function share({ tasks: { completed, open } }: Standing): string {
  return open > 0 || completed > 0 ? `${completed} of ${counted(completed + open, 'task')} completed. ` : '';
}

export const progressLine = (standing: Standing) => `${share(standing)}${standing.text.replaceAll('\n', ' ')}`;

/** What already waits for the person, while other work goes on. */
export const waitingLines = ({ reasons }: Standing) =>
  reasons.filter(({ state }) => state === 'needs_person').map(({ text }) => `For you: ${text}`);

export const goesOn = (choice: TeamOption) =>
  `The team goes on. \`${suggested('wait', choice)}\` waits again, and \`teamd stop\` ends all work.`;

export function lastLines(standing: Standing, choice: TeamOption): string {
  const { team, state, text, unread } = standing;
  const again = `Then \`${suggested('wait', choice)}\` waits again.`;
  const report = `\`${suggested('report', choice)}\` says what landed, what failed and what is unmerged.`;
  const lines = {
    done: [`The team "${team}" is done. ${text}`, report],
    stuck: [`The team "${team}" is stuck. ${share(standing)}`.trim(), text, report],
    needs_person: [`The team "${team}" needs you. ${share(standing)}`.trim(), text, again],
    working: [`Timed out. ${progressLine(standing)}`, goesOn(choice)],
  }[state];
  const mail = `\`${suggested('receive', choice)} user\` prints your ${counted(unread, 'unread message')}.`;
  return [...lines, ...(unread > 0 && state !== 'working' ? [mail] : [])].join('\n');
}
