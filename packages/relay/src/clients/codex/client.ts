import { setTimeout as delay } from 'node:timers/promises';
import type { Connection } from '@teamd/shared/client/connection';
import { CODEX, type CodexHookInput, codexSignal } from '@teamd/shared/clients/codex';
import { hookContext, WAKE_NOTICE, withPreface } from '@teamd/shared/clients/wording';
import { leaderlessTeamsNotice, readMarkers } from '@teamd/shared/lead-markers';
import type { HomePaths } from '@teamd/shared/paths';
import type { ProcessIdentity } from '@teamd/shared/process-identity';
import type { LeadIdentity } from '@teamd/shared/wire/protocol';
import type { DaemonLink } from '../../daemon-link.ts';
import type { Reply } from '../../reply.ts';
import type { RelayClient } from '../client.ts';
import { HOOK_PATIENCE_MS, NO_OUTPUT, passOn, tell } from '../signal.ts';
import { codexDialogs } from './dialogs.ts';
import { Waker } from './waker.ts';

const NO_MAIL: Reply = { text: JSON.stringify({ decision: 'block', reason: 'The team mail has been read already.' }) };

/** The relay lives as long as its thread is loaded, so it stands for the lead, and is its waiter too. */
export class CodexClient implements RelayClient {
  readonly lead: LeadIdentity;
  readonly dialogs = codexDialogs(() => this.lead.conversation);
  readonly #paths: HomePaths;
  /** Known from the first hook on. */
  #waker: Waker | undefined;
  #waitsOn: Connection | undefined;

  constructor(relay: ProcessIdentity, paths: HomePaths) {
    this.lead = { client: CODEX, ...relay };
    this.#paths = paths;
  }

  admits(meta: Record<string, unknown> | undefined): boolean {
    if (typeof meta?.threadId !== 'string') return true;
    this.lead.conversation ??= meta.threadId;
    return this.lead.conversation === meta.threadId;
  }

  async answerHook(link: DaemonLink, input: CodexHookInput, cancelled: AbortSignal): Promise<Reply> {
    const { conversation } = this.lead;
    if (!conversation) return NO_OUTPUT;
    this.#waker ??= new Waker(conversation, input.transcript_path);
    const isNotice = input.prompt === WAKE_NOTICE;
    if (isNotice) this.#waker.arrived();
    // A resumed conversation is known for a lead only now.
    if (!link.current) await Promise.race([link.keep(), delay(HOOK_PATIENCE_MS)]);
    const connection = link.current;
    const signal = { ...codexSignal(input, conversation), cannotWake: this.#waker.isHeadless };
    const context = (text: string, shown?: string) => hookContext(input.hook_event_name, text, shown);

    if (input.hook_event_name === 'SessionStart') {
      const text = connection
        ? (await tell(connection, 'brief', signal, cancelled))?.text
        : leaderlessTeamsNotice(this.#paths, readMarkers(this.#paths), process.cwd(), conversation);
      return text ? { text: context(text) } : NO_OUTPUT;
    }
    if (!connection) return isNotice ? NO_MAIL : NO_OUTPUT;
    const push = await tell(connection, 'signal', signal, cancelled);
    this.connected(connection);
    const headline = signal.moment === 'prompted' ? push?.headline : undefined;
    if (!isNotice || push?.text) return passOn(connection, push, (mail) => context(withPreface(mail), headline));
    // An empty wake would cost a model call. No hook follows a prompt that is blocked.
    await tell(connection, 'signal', { ...signal, moment: 'interrupted', at: Date.now() }, cancelled);
    return NO_MAIL;
  }

  connected(connection: Connection): void {
    const waker = this.#waker;
    if (!waker || waker.isHeadless || this.#waitsOn === connection) return;
    this.#waitsOn = connection;
    void this.#wakeWhileWanted(connection, waker).finally(() => {
      if (this.#waitsOn === connection) this.#waitsOn = undefined;
    });
  }

  /** The daemon asks again, ever more slowly, for as long as a notice has no effect. */
  async #wakeWhileWanted(connection: Connection, waker: Waker): Promise<void> {
    for (let error: string | undefined; ; error = await waker.wake()) {
      const push = await connection.request('wait', { moment: 'other', at: Date.now(), error }).catch(() => undefined);
      if (!push?.isDue) return;
    }
  }
}
