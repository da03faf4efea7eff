import { TeamdError } from '@teamd/shared/errors';
import { limits } from '@teamd/shared/limits';
import { readGit } from '../git/read.ts';
import { seatOfWorker } from '../hosts/remote/contract.ts';
import { pageOf } from '../mail/previews.ts';
import { withDeadline } from '../support/deadline.ts';
import { placeOf } from '../workers/folders.ts';
import type { Handler } from './call.ts';
import { memberIn, teamOf } from './scope.ts';

/** Leaves room for the result's other field. */
const PAGE_CHARS = limits.toolResultChars - 100;
/** Each page runs git again from the start, and from a host all of that comes in one frame. */
const MAX_OFFSET = { local: 10_000_000, remote: 200_000 };
const MAX_BYTES_PER_CHAR = 3;
/** Within the 60 s after which most MCP clients give up on a call. */
const PATIENCE_MS = 50_000;

export const gitRead: Handler<'git_read', 'clock' | 'host' | 'hosts' | 'settings'> = async (
  { offset = 0, ...question },
  call,
) => {
  const team = teamOf(call, undefined);
  const worker = call.store.workers.require(memberIn(call, team).id);
  const { cwd } = placeOf(call.store, worker);
  const seat = worker.host === null ? undefined : seatOfWorker(worker.host, worker);
  const most = seat ? MAX_OFFSET.remote : MAX_OFFSET.local;
  if (offset > most) {
    const limit = most.toLocaleString('en-US');
    throw new TeamdError(
      'limit',
      `\`offset\` is past the limit of ${limit}. Narrow the output with \`rev\` or \`path\`.`,
    );
  }
  const output = await withDeadline(call.clock, PATIENCE_MS, call.cancelled, (signal) =>
    readGit(question, {
      host: seat ? call.hosts.at(seat) : call.host,
      cwd,
      env: (!seat && call.settings.environment(team.id)) || {},
      signal,
      // More than a page, so that a cut never shows and never passes for the end.
      enoughBytes: (offset + limits.toolResultChars) * MAX_BYTES_PER_CHAR,
    }),
  );
  if (offset > output.length) {
    throw new TeamdError('invalid', `\`offset\` is past the end, which is at ${output.length}. Start again from 0.`);
  }
  const { text, nextOffset } = pageOf(output, offset, PAGE_CHARS);
  return { text, next_offset: nextOffset };
};
