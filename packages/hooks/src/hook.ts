import { type Client, connectUnlessStopped } from '@teamd/shared/client/connect';
import { isMarkedAsLead, type LeadMarker, leaderlessTeamsNotice } from '@teamd/shared/lead-markers';
import type { HomePaths } from '@teamd/shared/paths';
import { dialWithNet } from '@teamd/shared/wire/pipe';
import type { LeadIdentity, LeadSignal } from '@teamd/shared/wire/protocol';

/** One run of the hook, on a machine where some conversation leads or has led. */
export interface Run {
  paths: HomePaths;
  markers: LeadMarker[];
  words: string[];
}

export function clientFor({ paths }: Run, lead: LeadIdentity, cwd: string): Client {
  return { paths, dial: dialWithNet, speaker: { role: 'lead', lead }, cwd };
}

/** What a conversation is told as it opens: the teams that it leads, or those here that have lost their lead. */
export async function briefing(run: Run, lead: LeadIdentity, cwd: string, signal: LeadSignal) {
  if (!isMarkedAsLead(run.markers, lead)) {
    return lead.conversation && leaderlessTeamsNotice(run.paths, run.markers, cwd, lead.conversation);
  }
  const connection = await connectUnlessStopped(clientFor(run, lead, cwd));
  return (await connection?.request('brief', signal))?.text;
}

export function finish(status: number, stream: NodeJS.WriteStream, text: string): void {
  stream.write(text, () => process.exit(status));
}
