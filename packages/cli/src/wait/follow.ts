import { type Client, connect, connectUnlessStopped } from '@teamd/shared/client/connect';
import type { Connection } from '@teamd/shared/client/connection';
import { codeOf, TeamdError } from '@teamd/shared/errors';
import type { OutputOf } from '@teamd/shared/operations/table';
import { ask, hasDaemonLeft } from '../daemon-client.ts';

export type Standing = OutputOf<'standing'>;

/** With no answer between them. A daemon that cannot last must not be started for ever. */
const MOST_LOSSES = 5;

export interface Follower {
  saw(standing: Standing): void;
  lostDaemon(): void;
}

/** Its work cannot go on, and waiting is no reason to undo `teamd stop`. */
function whileStopped(last: Standing): Standing {
  const reason = { state: 'needs_person', text: 'teamd has been stopped. `teamd start` lets the team go on.' } as const;
  return { ...last, ...reason, reasons: [reason] };
}

/**
 * Resolves when the team is no longer working, or with how it last stood once `late` aborts. Each new daemon learns
 * the team's environment from this process's greeting, which lets the workers go on.
 */
export async function follow(
  client: Client,
  name: string | undefined,
  late: AbortSignal,
  follower: Follower,
): Promise<Standing> {
  let connection: Connection | undefined;
  let last: Standing | undefined;
  let after: string | undefined;
  try {
    for (let losses = 0; !last || (last.state === 'working' && !late.aborted); ) {
      try {
        connection ??= await (last ? connectUnlessStopped(client) : connect(client));
        if (!connection) return whileStopped(last as Standing);
        // By its id, since another team may take its name.
        const args = { team: last?.team_id ?? name, after, attends: true };
        last = await ask(connection, 'standing', args, last && late);
        after = last.mark;
        losses = 0;
        if (last.state === 'working') follower.saw(last);
      } catch (error) {
        if (last && late.aborted) break;
        if (last && codeOf(error) === 'not_found')
          throw new TeamdError('not_found', `The team "${last.team}" was erased before it was done.`);
        if (!(hasDaemonLeft(error) || codeOf(error) === 'unresponsive') || ++losses > MOST_LOSSES) throw error;
        // One that is being stopped still listens for a moment.
        if (codeOf(error) === 'unavailable') await connection?.closed;
        connection?.close();
        connection = after = undefined;
        if (losses === 1) follower.lostDaemon();
      }
    }
    return last as Standing;
  } finally {
    connection?.close();
  }
}
