// A worker goes on under another vendor when its own says that its usage limit is reached.

import { shorten } from '@teamd/shared/text';
import { Mailboxes } from '../mail/handovers.ts';
import { postNotice } from '../mail/post-office.ts';
import { forModel, words } from '../mail/wording.ts';
import { publicId } from '../store/messages.ts';
import type { Store } from '../store/store.ts';
import type { Worker } from '../store/workers.ts';
import { tellOnce } from './account-notices.ts';
import { requeueOpenMail } from './lifecycle.ts';
import { chooseAdapter, entryFor } from './programs.ts';
import type { Uses } from './services.ts';
import { moveWorker } from './transitions.ts';

const RECENT = { messages: 10, chars: 2_000 };

function recentMail(store: Store, worker: Worker): string[] {
  const letters = [...new Mailboxes(store, [worker]).latest(RECENT.messages)].reverse();
  return letters
    .filter(({ delivery }) => delivery.state !== 'queued')
    .map(
      ({ message }) =>
        `${publicId(message.id)} from ${message.sender}: ${JSON.stringify(shorten(message.text, RECENT.chars))}`,
    );
}

/** Moves the worker to its fallback adapter, with its role, rights, folder, task and unanswered mail. */
export function recordFallback(
  { store, settings }: Uses<'store' | 'settings'>,
  worker: Worker,
  fallback: string,
): void {
  const teamSettings = settings.of(store.teams.require(worker.teamId));
  const model = entryFor(chooseAdapter(fallback, teamSettings), teamSettings.default_models) ?? null;
  store.transaction(() => {
    requeueOpenMail(store, worker, `${worker.adapter} hit a usage limit`);
    moveWorker(store, worker.id, 'fall_back', { adapter: fallback, model }, { from: worker.adapter, to: fallback });
    store.conversations.forgetAll(worker.id);
    const earlier = recentMail(store, worker);
    if (earlier.length > 0) {
      const handover = forModel(
        `You take over from an agent that hit a usage limit. For context only, the mail that it had dealt with:\n${earlier.join('\n')}`,
        `${worker.name} was given its recent mail again, to go on under ${fallback}.`,
      );
      postNotice(store, worker.teamId, handover, { to: worker.id, wake: 'never' });
    }
    const notice = words`${worker.name} hit a usage limit on ${worker.adapter}, and goes on under ${fallback} with its role, folder and recent mail. Any other worker with a fallback does likewise${forModel(', as worker_list shows')}.`;
    const lead = store.members.fixed(worker.teamId, 'lead');
    tellOnce(store, worker, { topic: 'fallback' }, [lead.id], () =>
      postNotice(store, worker.teamId, notice, { wake: 'never' }),
    );
  });
}
