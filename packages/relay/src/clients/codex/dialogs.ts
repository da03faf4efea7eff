import { SERVER_NAME } from '@teamd/shared/names';
import { isRecord } from '@teamd/shared/wire/lines';
import type { DialogQuirks } from '../../dialogs/dialogs.ts';
import { SharedServer } from './shared-server.ts';

/** What a terminal of 80 by 24 shows. Codex cuts the rest off without a sign, and its server knows no terminal. */
const PAGE = { rows: 10, columns: 74 };

type Fields = Record<string, unknown>;

const isPromptAbout = ({ serverName, message, _meta: meta }: Fields, id: string) =>
  serverName === SERVER_NAME &&
  String(message).includes('"approval_answer"') &&
  isRecord(meta) &&
  isRecord(meta.tool_params) &&
  meta.tool_params.id === id;

/** The shared server repeats an open dialog to whoever joins the thread, and takes the first answer. */
async function answer(threadId: string | undefined, isMeant: (params: Fields) => boolean, result: object) {
  const server = await SharedServer.open();
  try {
    const loaded = await server?.initialize();
    if (!server || !threadId || !loaded?.includes(threadId)) return;
    const isOurs = ({ method, params }: Fields) =>
      method === 'mcpServer/elicitation/request' && isRecord(params) && params.threadId === threadId && isMeant(params);
    await Promise.all([
      server.answerNext(isOurs, result),
      server.request('thread/resume', { threadId, excludeTurns: true }),
    ]);
  } finally {
    server?.close();
  }
}

export function codexDialogs(thread: () => string | undefined): DialogQuirks {
  return {
    // It declines under the approval policy `never`.
    automaticAnswers: ['cancel', 'decline'],
    layout: () => ({ room: { message: PAGE, field: PAGE }, submitsAtOnce: true }),
    close: (message) => answer(thread(), (params) => params.message === message, { action: 'cancel', content: null }),
    // The call can change nothing any more, and tells the model how the request ended.
    closePrompt: (id) => answer(thread(), (params) => isPromptAbout(params, id), { action: 'accept', content: {} }),
  };
}
