import fc from 'fast-check';

/** Another seed: `SEED=7 npm test`. */
const seed = Number(process.env.SEED ?? 1);

export function forAll(arbitraries, check, numRuns = 300) {
  fc.assert(
    fc.property(...arbitraries, (...values) => void check(...values)),
    { seed, numRuns },
  );
}

export function forAllAsync(arbitraries, check, numRuns) {
  return fc.assert(fc.asyncProperty(...arbitraries, check), { seed, numRuns });
}

const AWKWARD = ['😀', 'é', '"', '\\', '\n', '\r', '\0', '\u2028', ' ', 'a', '語'];

/** Text that is hard to count, cut or escape. */
export const awkwardText = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: fc.constantFrom(...AWKWARD) }));
export const longText = fc.tuple(awkwardText, fc.nat(1500)).map(([text, times]) => text.repeat(times));
