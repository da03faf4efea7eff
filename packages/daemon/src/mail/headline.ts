import { counted, oneLine, printable } from '@teamd/shared/text';
import { shownText } from '../store/messages.ts';
import type { Letter } from './frames.ts';

const NAMED = 3;
const TOPIC_CHARS = 100;

function lineOf({ message, task, to, delivery }: Letter): string {
  const who = `${message.sender}${delivery.isCopy && to ? ` to ${oneLine(to.join(', '), 60)}` : ''}`;
  const topic = oneLine(message.summary || shownText(message), TOPIC_CHARS);
  return `${who}${task ? ` on ${task}` : ''}${message.kind === 'plan' ? ', a plan' : ''}: ${printable(topic)}`;
}

/** Who wrote and what about, for the person at the lead's terminal. No model is given it. */
export function headlineOf(letters: Letter[]): string {
  const rest = letters.length - NAMED;
  const lines = letters.slice(0, NAMED).map(lineOf);
  return [...lines, ...(rest > 0 ? [`and ${counted(rest, 'more message')}`] : [])].join('\n');
}
