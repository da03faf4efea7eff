import { SUITES } from './steps.mjs';

const CHECKS = ['lint', ...Object.keys(SUITES)];
const NODES = ['20', '24'];

export const USAGE = `Usage: npm run check:all -- [CHECK...] [NODE...]
  CHECK  ${CHECKS.join(', ')}, or a folder or file such as test/real/leads. Default: all.
  NODE   ${NODES.join(', ')}. Default: both.`;

const tierOf = (word) => /^test\/([^/]+)/.exec(word)?.[1];

/** What the arguments of `check:all` select, or nothing if one is unknown. A suite with no `paths` runs whole. */
export function select(words) {
  const named = words.filter((word) => !NODES.includes(word));
  if (!named.every((word) => CHECKS.includes(word) || Object.keys(SUITES).includes(tierOf(word)))) return undefined;

  const checks = named.length > 0 ? named : CHECKS;
  const nodes = NODES.filter((major) => words.includes(major));
  const suites = Object.keys(SUITES).flatMap((tier) => {
    if (checks.includes(tier)) return { tier, paths: [] };
    const paths = checks.filter((word) => tierOf(word) === tier);
    return paths.length > 0 ? { tier, paths } : [];
  });
  return { lint: checks.includes('lint'), suites, nodes: nodes.length > 0 ? nodes : NODES };
}
