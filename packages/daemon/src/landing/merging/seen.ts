// Binds a merge or a push to the preview that the person saw.
import { digest } from '@teamd/shared/digest';
import type { Draft } from '../pull-request/draft.ts';
import type { Plan } from './plan.ts';

export const NOT_AS_SEEN = 'The work or the branch has changed since the preview. Look at the new one, and try again.';

/** A commit that is applied anew gets another id each time, so this goes by files and messages. */
export function markOfPlan({ destination, start, line }: Plan, ...more: unknown[]): string {
  const commits = line.applied.map(({ commit: { tree, message } }) => [tree, message]);
  const whole = [destination, start, commits, line.stop !== undefined, more];
  return digest(JSON.stringify(whole));
}

export async function markOfDraft({ plan, route, head, base, pull, own }: Draft): Promise<string> {
  const subjects = own.map(({ subject }) => subject);
  return markOfPlan(plan, await route.remote.shownAddresses(), route.api.url, head, base, pull?.number, subjects);
}
