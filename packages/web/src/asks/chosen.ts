import { atom } from 'nanostores';

/** The id of the request that is open. */
export const chosenAsk = atom<string | undefined>(undefined);
