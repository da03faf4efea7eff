// What can be told from a message's text.
import { TeamdError } from '@teamd/shared/errors';
import { limits } from '@teamd/shared/limits';

const SIGN_OFF_CHARS = 100;
/** No sentence of these alone says more than that the work or the message is on its way. */
const SIGN_OFF_WORDS = new Set(
  `a above all an and answer answered approved asked awaiting been bye complete completed decision done ended finished for
  from handed has have i i'm i've in is it lead lead's message messaged my now ok okay question rejected replied reply
  report reported requeued review reviewed see sent submitted task the to told user wait waiting was will you your`.split(
    /\s+/,
  ),
);

export function checkText(text: string, argument: string): void {
  const bytes = Buffer.byteLength(text);
  if (bytes > limits.messageBytes) {
    throw new TeamdError(
      'limit',
      `\`${argument}\` has ${bytes} bytes, and the limit is 1 MiB. Put the text in a file and send its path.`,
    );
  }
  if (!text.trim()) throw new TeamdError('invalid', `\`${argument}\` is empty. Write the message in it.`);
}

/** Blanks fenced blocks and code spans, in one pass: parsing 1 MiB as Markdown would hold up every team. */
export function outsideCode(text: string): string {
  const prose: string[] = [];
  let proseStart = 0;
  let opener: RegExpExecArray | undefined;
  for (const run of text.matchAll(/`+|~{3,}/g)) {
    if (!opener) opener = run;
    else if (run[0] === opener[0]) {
      prose.push(text.slice(proseStart, opener.index));
      proseStart = run.index + run[0].length;
      opener = undefined;
    }
  }
  const isInOpenFence = opener !== undefined && opener[0].length >= 3;
  return [...prose, text.slice(proseStart, isInOpenFence ? opener?.index : undefined)].join(' ');
}

/** A question mark in code or inside an address asks nothing. */
export const isQuestion = (text: string) => /\?(?![\w=&/.:-])|[？؟]/.test(outsideCode(text));

/** Whether closing words only sign off, or repeat what their reader has had. In doubt they say something. */
export function addsNothing(closing: string, earlier: string): boolean {
  if (earlier.trim() === closing.trim()) return true;
  if (closing.length > SIGN_OFF_CHARS) return false;
  const words = closing
    .toLowerCase()
    .replaceAll('’', "'")
    .split(/[\s.,;:!]+/);
  return words.every((word) => word === '' || SIGN_OFF_WORDS.has(word) || /^[tm]\d+$/.test(word));
}
