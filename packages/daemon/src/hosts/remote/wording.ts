import { oneLine } from '@teamd/shared/text';
import type { Exit } from '../contract.ts';

const SHOWN_CHARS = 400;

/** The words are another machine's, so they are quoted. */
export function lastWords({ how, stderr }: Exit): string {
  const said = oneLine(stderr.slice(-SHOWN_CHARS), SHOWN_CHARS);
  return said ? `It ended with ${how}, and said ${JSON.stringify(said)}.` : `It ended with ${how}.`;
}

/** With no input, the loader and the helper have nothing to wait for, and end well. */
export const whyEndedEarly = (exit: Exit) =>
  exit.how === 'status 0'
    ? `${lastWords(exit)} Its command must pass on stdin and stdout, as \`docker run\` does only with \`-i\`.`
    : lastWords(exit);

export const needsNode = (least: number) =>
  `Install Node ${least} or later there, on the PATH that a command gets without a terminal.`;
