import { type ErrorCode, TeamdError } from '@teamd/shared/errors';
import type { ArgumentsOf, OutputOf } from '@teamd/shared/operations/table';
import { KEY_HEADER, type PageOperation, REQUEST_ID_HEADER } from '@teamd/shared/web';
import { atom } from 'nanostores';

const KEY_ITEM = 'teamd-key';

export const isSignedIn = atom(false);
export const storedKey = () => localStorage.getItem(KEY_ITEM) ?? '';

/** The sign-in link leaves the key in the address. Another tab may get it, too. */
export function keepKeyFromLink(): void {
  const key = new URLSearchParams(location.hash.slice(1)).get('key');
  // Anything else could not be sent, and would take the place of a key that works.
  if (key && /^[\w-]{32}$/.test(key)) {
    localStorage.setItem(KEY_ITEM, key);
    location.replace('#');
  }
  const look = () => isSignedIn.set(storedKey() !== '');
  addEventListener('storage', (event) => event.key === KEY_ITEM && look());
  look();
}

type Options = RequestInit & { headers: Record<string, string> };

async function request<Result>(path: string, options?: Options): Promise<Result> {
  const headers = { ...options?.headers, [KEY_HEADER]: storedKey() };
  const response = await fetch(`/api/${path}`, { ...options, headers }).catch(() => {
    throw new TeamdError('disconnected', 'teamd is not running. Run `teamd start`, and try again.');
  });
  if (response.ok) return response.json();
  if (response.status === 401) isSignedIn.set(false);
  const { error }: { error: { code: ErrorCode; message: string } } = await response.json();
  throw new TeamdError(error.code, error.message);
}

export async function readTeams(withArchived: boolean) {
  return (await request<OutputOf<'overview'>>(withArchived ? 'teams' : 'teams?active')).teams;
}

/** A repeat with the same `requestId` has no second effect. */
export function call<Name extends PageOperation>(
  name: Name,
  args: ArgumentsOf<Name>,
  requestId: string = crypto.randomUUID(),
): Promise<OutputOf<Name>> {
  const headers = { 'content-type': 'application/json', [REQUEST_ID_HEADER]: requestId };
  return request(name, { method: 'POST', headers, body: JSON.stringify(args) });
}
