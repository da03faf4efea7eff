import type { Connection } from '@teamd/shared/client/connection';
import type { LeadIdentity } from '@teamd/shared/wire/protocol';
import type { DaemonLink } from '../daemon-link.ts';
import type { DialogQuirks } from '../dialogs/dialogs.ts';
import type { Reply } from '../reply.ts';

/** What is particular to the lead's CLI at the other end of this relay. */
export interface RelayClient {
  lead: LeadIdentity;
  cwd?: string;
  /** Shown the `_meta` of each call. False if the call is not the lead's own. */
  admits?(meta: Record<string, unknown> | undefined): boolean;
  /** Serves a hook that calls the relay. It never fails. */
  answerHook?(link: DaemonLink, input: object, cancelled: AbortSignal): Promise<Reply>;
  dialogs?: DialogQuirks;
  /** Whether no person sits at it, where the relay can tell. Elsewhere its hooks say so. */
  isHeadless?: boolean | (() => Promise<boolean>);
  isInEditor?: boolean;
  connected?(connection: Connection): void;
}
