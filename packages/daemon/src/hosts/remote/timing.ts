// Both ends of a link count on these.

export const BEAT_MS = 5_000;
/** Counted in beats rather than time, so that a suspended machine does not use them up. */
export const SILENT_BEATS = 6;
export const SILENCE_MS = SILENT_BEATS * BEAT_MS;
/** What a helper takes at most to end its runs. */
export const ENDING_MS = 10_000;
/** So long after its link was ended, nothing of a helper runs, whether or not it heard of that. */
export const OUTLIVES_MS = SILENCE_MS + BEAT_MS + ENDING_MS;
