// Apart from the schema, so that the page can use these without loading zod.
import type { State } from './operations/state.ts';

export const isHeldUp = ({ kind }: State) => kind === 'stuck' || kind === 'needs_person';

export const explain = ({ reason, remedy }: State) => [reason, remedy].filter(Boolean).join(' ');
