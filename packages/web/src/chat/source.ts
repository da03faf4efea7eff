import type { ChatMessage } from '@teamd/shared/operations/views';
import type { Changes } from '@teamd/shared/web';
import { call } from '../data/api.ts';
import { hasEvent } from '../data/connection.ts';
import type { Source } from '../data/feed.ts';
import { numberOf } from '../data/format.ts';

const IDS_AT_ONCE = 200;

const idOf = (position: number | undefined) => (position === undefined ? undefined : `m${position}`);

export async function readWhole(team: string, id: string): Promise<string | undefined> {
  return (await call('chat', { team, ids: [id], whole: true })).messages[0]?.text;
}

function changedIds(messages: ChatMessage[], news: Changes[]): string[] {
  const listed = new Set(news.flatMap(({ messages }) => messages));
  const isUnlisted = news.some(({ everything }) => everything);
  return messages
    .filter(({ id, to, approval }) => {
      if (listed.has(id) || (approval && !approval.ending)) return true;
      return isUnlisted && to.some(({ state }) => ['queued', 'handed', 'seen'].includes(state));
    })
    .map(({ id }) => id);
}

export function chatSource(team: string, member: string | undefined): Source<ChatMessage> {
  return {
    positionOf: ({ id }) => numberOf(id),
    isOfConcern: (news) => hasEvent(news, team, /^(message|mail|approval)\./),
    async read({ before, after }) {
      const limit = after === undefined ? 50 : 200;
      const { messages, more } = await call('chat', { team, member, before: idOf(before), after: idOf(after), limit });
      return { items: messages, more };
    },
    async readChanged(messages, news) {
      const ids = changedIds(messages, news);
      const changed: ChatMessage[] = [];
      while (ids.length > 0) changed.push(...(await call('chat', { team, ids: ids.splice(0, IDS_AT_ONCE) })).messages);
      return changed;
    },
  };
}
