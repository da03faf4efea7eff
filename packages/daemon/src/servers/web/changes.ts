import type { Changes } from '@teamd/shared/web';
import type { WebSocket } from 'ws';
import type { Announced, Appended, Events } from '../../store/events.ts';
import { publicId } from '../../store/messages.ts';
import type { Clock } from '../../support/clock.ts';

const PAUSE_MS = 50;
const MOST_LISTED = 200;

const nothing = (): Changes => ({ teams: {}, members: [], messages: [] });

function include<Item>(list: Item[], item: Item | undefined): void {
  if (item !== undefined && !list.includes(item)) list.push(item);
}

/**
 * Tells a page what has changed. One notice is on its way at a time, and the next has a bounded size,
 * so a page that stops reading costs nothing more.
 */
export function pushChanges(events: Events, socket: WebSocket, clock: Clock): void {
  let pending: Changes | undefined;
  let isBusy = false;
  const send = () => {
    isBusy = pending !== undefined;
    if (pending) socket.send(JSON.stringify(pending), (error) => error || clock.after(PAUSE_MS, send));
    pending = undefined;
  };
  const note = ({ type, teamId = '', memberId, messageId }: Appended | Announced) => {
    pending ??= nothing();
    if (!pending.everything) {
      const { teams, members, messages } = pending;
      teams[teamId] ??= [];
      include(teams[teamId], type);
      include(members, memberId);
      include(messages, messageId === undefined ? undefined : publicId(messageId));
      const listed = Object.keys(teams).length + members.length + messages.length;
      if (listed > MOST_LISTED) pending = { ...nothing(), everything: true };
    }
    if (isBusy) return;
    isBusy = true;
    // Behind the delivery of the mail that it may be about.
    setImmediate(send);
  };
  events.on('appended', note).on('announced', note);
  socket.once('close', () => events.off('appended', note).off('announced', note));
}
