// Puts workers' requests to the person with MCP elicitation, one at a time and with no model in between.
import type { ElicitRequestFormParams, Server } from '@modelcontextprotocol/server';
import type { Connection } from '@teamd/shared/client/connection';
import { codeOf, messageOf } from '@teamd/shared/errors';
import type { Question, QuestionAnswer } from '@teamd/shared/wire/protocol';
import pLimit from 'p-limit';
import { ANSWER_FIELD, DENY, formOf, type Layout, noticeOf } from './form.ts';

/** The daemon decides how long a request waits. This is the longest that a timer can. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;
/** No person has read a dialog by then. */
const AUTOMATIC_ANSWER_MS = 1_000;

/** How a CLI differs from one that does just what the protocol says. */
export interface DialogQuirks {
  layout?(): Layout;
  /** What it may answer by itself, where it cannot or will not show a dialog. Default: `cancel`. */
  automaticAnswers?: ('cancel' | 'decline')[];
  /** For a CLI that leaves a cancelled dialog on the screen. Closes the one with this message, if it can. */
  close?(message: string): Promise<void>;
  /** For a CLI that has a prompt of its own for `approval_answer`. Ends the one about this settled request. */
  closePrompt?(id: string): Promise<void>;
}

type Reply = Omit<QuestionAnswer, 'id'>;

export class Dialogs {
  /** A dialog that cannot be closed outlives its connection. */
  readonly #oneAtATime = pLimit(1);
  #hasPinged = false;

  constructor(
    private readonly server: Server,
    private readonly quirks: DialogQuirks = {},
  ) {}

  /** Resolves when the connection has closed. */
  async serve(connection: Connection): Promise<void> {
    try {
      for (;;) await this.#oneAtATime(async () => this.#ask(connection, await connection.request('question', {})));
    } catch {
      // The daemon must not go on counting on these dialogs. The next connection starts afresh.
      connection.close();
    }
  }

  async #ask(connection: Connection, question: Question): Promise<void> {
    const { id } = question;
    const form = formOf(question, this.quirks.layout?.() ?? {});
    const [dialog, watch] = [new AbortController(), new AbortController()];
    const close = () => {
      if (watch.signal.aborted) return;
      if (this.quirks.close) this.quirks.close(form.params.message).catch(() => {});
      else dialog.abort();
    };
    connection.request('question_outdated', { id, choices: question.choices }, watch.signal).then(close, close);
    const reply = await this.#show(form, dialog.signal);
    watch.abort();
    if (dialog.signal.aborted) return;
    const isDecision = reply.answer === 'allow' || reply.answer === 'deny';
    const { closePrompt } = this.quirks;
    // The person may now answer through the lead.
    if (!isDecision && closePrompt)
      connection
        .request('request_ending', { id, wait: true })
        .then(({ ending }) => (ending ? closePrompt(id) : undefined))
        .catch(() => {});
    const trouble = await connection.request('question_answer', { id, ...reply }).then(
      ({ ending }) => ending && `Your answer changed nothing: ${id} was settled already (${ending}).`,
      (error: unknown) => {
        if (!isDecision) throw error;
        return codeOf(error) === 'disconnected'
          ? `teamd has restarted since ${id}, so your answer may have changed nothing.`
          : `${id}: ${messageOf(error)}`;
      },
    );
    if (trouble && isDecision) await this.#elicit(noticeOf(trouble)).catch(() => {});
  }

  async #show({ params, choices, preset }: ReturnType<typeof formOf>, closed: AbortSignal): Promise<Reply> {
    const openedAt = performance.now();
    const result = await this.#elicit(params, closed).catch(() => undefined);
    if (!result) return { answer: 'unshown' };
    const { action, content } = result;
    if (action === 'accept') {
      const choice = String(content?.[ANSWER_FIELD] ?? preset);
      return choices.includes(choice) ? { answer: 'allow', choice } : { answer: choice === DENY ? 'deny' : 'put_off' };
    }
    const isAutomatic =
      (this.quirks.automaticAnswers ?? ['cancel']).includes(action) &&
      performance.now() - openedAt < AUTOMATIC_ANSWER_MS;
    return { answer: isAutomatic ? 'unshown' : action === 'decline' ? 'deny' : 'put_off' };
  }

  #elicit(params: ElicitRequestFormParams, signal?: AbortSignal) {
    // Clients on the MCP SDK pass over the cancellation of request 0, so a ping takes that id.
    if (!this.#hasPinged) this.server.ping().catch(() => {});
    this.#hasPinged = true;
    return this.server.request(
      { method: 'elicitation/create', params },
      {
        signal,
        timeout: NO_TIMEOUT_MS,
      },
    );
  }
}
