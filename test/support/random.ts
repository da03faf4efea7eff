import { createHash } from 'node:crypto';

/** Each actor draws from a stream of its own, so that its choices do not depend on how fast the others are. */
export function seededRandom(seed: number | string, actor: string) {
  let draws = 0;
  const fraction = () => createHash('sha256').update(`${seed} ${actor} ${draws++}`).digest().readUInt32BE() / 2 ** 32;
  const below = (limit: number) => Math.floor(fraction() * limit);
  return {
    below,
    chance: (probability: number) => fraction() < probability,
    pick: <Choice>(choices: readonly Choice[]) => choices[below(choices.length)] as Choice,
  };
}

export type Random = ReturnType<typeof seededRandom>;
