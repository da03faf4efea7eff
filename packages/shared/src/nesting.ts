// Parsers take seconds over text that is nested very deep, or run out of stack, so the depth is checked first.
import { TeamdError } from './errors.ts';
import { limits } from './limits.ts';

export const TOO_DEEP = `nested deeper than the limit of ${limits.nestingLevels} levels. Remove some of them.`;

/** A visitor for jsonc-parser's `visit`, which throws at the first level too many. */
export function jsonDepthCheck(source: string) {
  let depth = 0;
  const enter = (_offset: number, _length: number, line: number) => {
    if (++depth > limits.nestingLevels) throw new TeamdError('config', `${source}, line ${line + 1}: ${TOO_DEEP}`);
  };
  const leave = () => void depth--;
  return { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave };
}
