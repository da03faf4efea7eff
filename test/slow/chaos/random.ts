import { createHash } from 'node:crypto';

/** Each actor draws from a stream of its own, so that its choices do not depend on how fast the others are. */
export function seededRandom(seed, actor) {
  let draws = 0;
  const fraction = () => createHash('sha256').update(`${seed} ${actor} ${draws++}`).digest().readUInt32BE() / 2 ** 32;
  const below = (limit) => Math.floor(fraction() * limit);
  return {
    below,
    chance: (probability) => fraction() < probability,
    pick: (choices) => choices[below(choices.length)],
  };
}
