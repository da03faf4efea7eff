import { TeamdError } from '@teamd/shared/errors';
import { HANDLE } from '@teamd/shared/handles';
import { oneLine, shortList } from '@teamd/shared/text';
import { outsideCode } from './text.ts';

export interface Addressing {
  text: string;
  mentions?: string[];
  /** Is never a recipient. A note to oneself has none. */
  sender?: string;
  /** Why a name that was once a member's is one no longer. */
  explainAbsence?(name: string): string | undefined;
  /** Joined members too. They are gone through only for `@all` and for a refusal. */
  workers: Iterable<string> & { includes(name: string): boolean };
  /** The sender of the message that `reply_to` names. */
  repliesTo?: string;
  /** For a worker: whoever last dispatched to it. */
  defaultRecipient?: string;
}

/** A model pays for each name that it is shown, and a team may have a thousand. */
export const NAMES_SHOWN = 64;

export const nameList = (names: string[]) => shortList(names, NAMES_SHOWN);

const EVERYONE = ['all', '*'];
const OPENING_HANDLE = new RegExp(String.raw`${HANDLE}(?:[,:.]|[^\S\r\n])*`, 'guy');
const ANY_HANDLE = new RegExp(String.raw`(?<![\p{L}\p{N}_.\-/@])${HANDLE}`, 'gu');

function handlesIn(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), ([, handle = '']) => handle);
}

/** Whom a message names outright, other than everyone. */
export function openingNames(text: string, mentions: string[]): string[] {
  const handles = [...mentions, ...handlesIn(text.trimStart(), OPENING_HANDLE)];
  return handles.filter(
    (handle) =>
      !EVERYONE.includes(
        handle
          .trim()
          .replace(/^@|\.+$/g, '')
          .toLowerCase(),
      ),
  );
}

/** The names of a message's recipients, or a refusal that lists the members. */
export function resolveRecipients(addressing: Addressing): string[] {
  const { text, mentions, sender, workers, repliesTo, defaultRecipient } = addressing;
  const isMember = (name: string) => name === 'lead' || name === 'user' || workers.includes(name);
  const refuse = (problem: string): never => {
    const others = [...workers, 'lead', 'user'].filter((name) => name !== sender).map((name) => `@${name}`);
    throw new TeamdError('invalid', `${problem} Nothing was sent. Open the text with one of: ${nameList(others)}.`);
  };
  const expand = (handle: string): string[] | undefined => {
    let name = handle.toLowerCase();
    // A name may itself end in a full stop.
    while (name.length <= 128 && name.endsWith('.') && !isMember(name)) name = name.slice(0, -1);
    if (EVERYONE.includes(name)) return [...workers];
    return isMember(name) ? [name] : undefined;
  };
  const others = (names: string[]) => [...new Set(names)].filter((name) => name !== sender);
  const absenceOf = (handle: string) =>
    addressing.explainAbsence?.(handle.toLowerCase()) ?? `There is no member "${oneLine(handle, 80)}".`;
  const exactly = (handles: string[]) => {
    const names = others(handles.flatMap((one) => expand(one) ?? refuse(absenceOf(one))));
    return names.length > 0 ? names : refuse('That addresses nobody but yourself.');
  };

  if (mentions?.length) return exactly(mentions.map((mention) => mention.trim().replace(/^@/, '')));
  const opening = handlesIn(text.trimStart(), OPENING_HANDLE);
  if (opening.length > 0) return exactly(opening);
  if (repliesTo) return exactly([repliesTo]);
  if (defaultRecipient) return [defaultRecipient];
  const named = others(handlesIn(outsideCode(text), ANY_HANDLE).flatMap((handle) => expand(handle) ?? []));
  return named.length > 0 ? named : refuse('The message names no recipient.');
}
