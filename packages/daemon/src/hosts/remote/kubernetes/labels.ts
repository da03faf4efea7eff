// Whose a pod is.
import { createHash } from 'node:crypto';
import type { Seat } from '../contract.ts';

export const LABELS = { home: 'teamd/home', host: 'teamd/host', team: 'teamd/team', seat: 'teamd/seat' } as const;

export const digest = (text: string) => createHash('sha256').update(text).digest('hex').slice(0, 12);

/** A host's name may end in a way that a label may not. */
const hostLabel = (host: string) => (/[._-]$/.test(host) ? `${host}${digest(host)}` : host);

export const labelsOf = (home: string, { host, teamId, name }: Seat) => ({
  'app.kubernetes.io/managed-by': 'teamd',
  [LABELS.home]: home,
  [LABELS.host]: hostLabel(host),
  [LABELS.team]: teamId,
  [LABELS.seat]: name,
});

/** Finds this home's pods on a host, of all teams. */
export const selectorOf = (home: string, host: string) => `${LABELS.home}=${home},${LABELS.host}=${hostLabel(host)}`;
