// Whose a pod is.
import { digest } from '@teamd/shared/digest';
import type { Seat } from '../contract.ts';

export const LABELS = { home: 'teamd/home', host: 'teamd/host', team: 'teamd/team', seat: 'teamd/seat' } as const;

/** A host's name may end in a way that a label may not. */
const hostLabel = (host: string) => (/[._-]$/.test(host) ? `${host}${digest(host, 12)}` : host);

export const labelsOf = (home: string, { host, teamId, name }: Seat) => ({
  'app.kubernetes.io/managed-by': 'teamd',
  [LABELS.home]: home,
  [LABELS.host]: hostLabel(host),
  [LABELS.team]: teamId,
  [LABELS.seat]: name,
});

/** Finds this home's pods on a host, of all teams. */
export const selectorOf = (home: string, host: string) => `${LABELS.home}=${home},${LABELS.host}=${hostLabel(host)}`;
