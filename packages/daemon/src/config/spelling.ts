// Finds the word that a person probably meant.
import compare from 'damerau-levenshtein';

/** One slip in four letters. Any less would take "success" for "access". */
const LEAST_SIMILARITY = 0.75;
const LONGEST_WORD = 60;

/** maxWorkers, max-workers and MAX_WORKERS are one word. */
export const foldSpelling = (word: string) => word.toLowerCase().replace(/[-_\s]/g, '');

export function probablyMeant<Word extends string>(written: string, known: readonly Word[]): Word | undefined {
  const folded = foldSpelling(written.slice(0, LONGEST_WORD));
  const ranked = known
    .map((word) => ({ word, similarity: compare(folded, foldSpelling(word)).similarity }))
    .filter(({ similarity }) => similarity >= LEAST_SIMILARITY)
    .sort((a, b) => b.similarity - a.similarity);
  return ranked[0]?.word;
}

/** A sentence to follow the one that names an unknown word. */
export function suggestion(written: string, known: readonly string[]): string {
  const meant = probablyMeant(written, known);
  return meant ? `Did you mean ${meant}?` : `Use: ${known.join(', ')}.`;
}
