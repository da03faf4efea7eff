import { isRecord } from '@teamd/shared/wire/lines';
import type { DialogHabits } from '../../dialogs/dialogs.ts';
import { SharedServer } from './shared-server.ts';

/** What a terminal of 80 by 24 shows. Codex cuts the rest off without a sign, and its server knows no terminal. */
const PAGE = { rows: 10, columns: 74 };

/** The shared server repeats an open dialog to whoever joins the thread, and takes the first answer. */
async function close(threadId: string | undefined, message: string): Promise<void> {
  const server = await SharedServer.open();
  try {
    await server?.greet();
    const loaded = await server?.request<{ data: string[] }>('thread/loaded/list', {});
    if (!server || !threadId || !loaded?.data.includes(threadId)) return;
    const isOurs = ({ method, params }: Record<string, unknown>) =>
      method === 'mcpServer/elicitation/request' &&
      isRecord(params) &&
      params.threadId === threadId &&
      params.message === message;
    await Promise.all([
      server.answerNext(isOurs, { action: 'cancel', content: null }),
      server.request('thread/resume', { threadId, excludeTurns: true }),
    ]);
  } finally {
    server?.close();
  }
}

export function codexDialogs(thread: () => string | undefined): DialogHabits {
  return {
    // It declines under the approval policy `never`.
    reflexes: ['cancel', 'decline'],
    layout: () => ({ room: { message: PAGE, field: PAGE }, submitsAtOnce: true }),
    close: (message) => close(thread(), message),
  };
}
