// Calls the person to what waits for them, while they look elsewhere.
import { wishOf } from '@teamd/shared/asks';
import type { Ask, TeamView } from '@teamd/shared/operations/views';
import { oneLine, printable } from '@teamd/shared/text';
import { useEffect } from 'react';
import { showTool } from '../data/format.ts';

const notified = new Map<string, Notification>();

const mayNotify = () => 'Notification' in window && Notification.permission === 'granted';

export function describeAsk({ kind, subject }: Ask): string {
  if (kind === 'plan') return 'has a plan for you';
  return `asks to ${printable(wishOf(subject, showTool))}`;
}

function notify(asks: (Ask & { team: string })[]): void {
  for (const [id, notification] of notified) {
    if (asks.some((ask) => ask.id === id)) continue;
    notification.close();
    notified.delete(id);
  }
  for (const ask of asks.filter(({ id }) => mayNotify() && !notified.has(id))) {
    // With the tag, several open tabs make one notification.
    const options = { body: `${ask.team}: ${printable(oneLine(ask.request, 200))}`, tag: ask.id, icon: '/icon.svg' };
    const notification = new Notification(`${ask.worker} ${describeAsk(ask)}`, options);
    notification.onclick = () => window.focus();
    notified.set(ask.id, notification);
  }
}

export function useAttention(teams: TeamView[], chosen: TeamView | undefined): void {
  useEffect(() => {
    const asks = teams.flatMap(({ name, asks }) => asks.map((ask) => ({ ...ask, team: name })));
    const call = asks[0] && `(${asks.length}) ${asks[0].worker} needs you`;
    document.title = [call, chosen?.name, 'teamd'].filter(Boolean).join(' · ');
    notify(asks);
  }, [teams, chosen]);
}
