// Tells the lead what a vendor says of the subscription that its workers draw on, and the lead perhaps too.

import type { PlanNews } from '../adapters/contract.ts';
import { postNotice } from '../mail/post-office.ts';
import { modelText, TELL_THE_USER, type Wording, words } from '../mail/wording.ts';
import type { Store } from '../store/store.ts';
import type { Worker } from '../store/workers.ts';
import { tellOnce } from './account-notices.ts';

function describe({ adapter, paysWith }: Worker, { state, limit, usedPercent, resetsAt }: PlanNews): Wording {
  const which = `The ${limit ? `${limit} ` : ''}limit of ${adapter}'s ${paysWith ?? 'plan'}`;
  const reset = resetsAt ? ` It resets at ${new Date(resetsAt).toISOString()}.` : '';
  if (state === 'paid_extra')
    return words`${which} is used up, and its workers now run on paid extra usage.${reset}${TELL_THE_USER} \`teamd pause\` stops the workers.`;
  return `${which} is near${usedPercent ? `: ${Math.round(usedPercent)}% is used` : ''}.${reset} The user's own conversations count against it too.`;
}

/** Only the start of paying is worth a wake. */
export function recordPlanNews(store: Store, worker: Worker, news: PlanNews): void {
  const { state, limit, resetsAt = 0 } = news;
  const text = describe(worker, news);
  const endsAt = resetsAt > store.clock.now() ? resetsAt : undefined;
  store.transaction(() => {
    const { leadMemberId } = store.teams.require(worker.teamId);
    tellOnce(store, worker, { topic: state, detail: limit, endsAt }, [leadMemberId], () => {
      store.events.about(worker, 'subscription.warned', { text: modelText(text) });
      postNotice(store, worker.teamId, text, { wake: state === 'paid_extra' ? 'now' : 'never' });
    });
  });
}
