// Calls the person to what waits for them, while they look elsewhere.
import { wishOf } from '@teamd/shared/asks';
import type { Ask, TeamView } from '@teamd/shared/operations/views';
import { projectName } from '@teamd/shared/project-names';
import { oneLine, printable } from '@teamd/shared/text';
import { useEffect } from 'react';
import { chosenAsk } from '../asks/chosen.ts';
import { showTool } from '../data/format.ts';
import { go, type Route } from '../data/route.ts';

const notified = new Map<string, Notification>();

const mayNotify = () => 'Notification' in window && Notification.permission === 'granted';

export function describeAsk({ kind, subject }: Ask): string {
  if (kind === 'plan') return 'has a plan for you';
  return `asks to ${printable(wishOf(subject, showTool))}`;
}

interface Summons {
  id: string;
  /** A worker, or a task. */
  from: string;
  title: string;
  body: string;
  leadsTo?: Route;
}

function summonsOf(teams: TeamView[]): Summons[] {
  const about = ({ name, project }: TeamView, text: string) =>
    `${printable(projectName(project, teams))} · ${name}: ${printable(oneLine(text, 200))}`;
  const asks = teams.flatMap((team) =>
    team.asks.map((ask) => ({
      id: ask.id,
      from: ask.worker,
      title: `${ask.worker} ${describeAsk(ask)}`,
      body: about(team, ask.request),
    })),
  );
  const reviews = teams.flatMap((team) =>
    team.reviews.map(({ id, title, pick }) => ({
      id: `${team.id} ${id}`,
      from: id,
      title: `${id} waits for your ${pick ? 'pick' : 'review'}`,
      body: about(team, title),
      leadsTo: { team: team.id, task: id, pane: undefined },
    })),
  );
  return [...asks, ...reviews];
}

function notify(all: Summons[]): void {
  for (const [id, notification] of notified) {
    if (all.some((one) => one.id === id)) continue;
    notification.close();
    notified.delete(id);
  }
  for (const { id, title, body, leadsTo } of all.filter(({ id }) => mayNotify() && !notified.has(id))) {
    // With the tag, several open tabs make one notification.
    const notification = new Notification(title, { body, tag: id, icon: '/icon.svg' });
    notification.onclick = () => {
      if (leadsTo) go(leadsTo);
      else chosenAsk.set(id);
      window.focus();
    };
    notified.set(id, notification);
  }
}

export function useAttention(teams: TeamView[], chosen: TeamView | undefined): void {
  useEffect(() => {
    const all = summonsOf(teams);
    const call = all[0] && `(${all.length}) ${all[0].from} needs you`;
    document.title = [call, chosen?.name, 'teamd'].filter(Boolean).join(' · ');
    notify(all);
  }, [teams, chosen]);
}
