// The daemon pushes notices of what has changed. Each part of the page then reads what it shows.
import { CHANGES_PROTOCOL, type Changes } from '@teamd/shared/web';
import { atom } from 'nanostores';
import pLimit from 'p-limit';
import ReconnectingWebSocket from 'partysocket/ws';
import { isSignedIn, readTeams, storedKey } from './api.ts';
import { pacing } from './pacing.ts';

const RECONNECTING = {
  startClosed: true,
  minReconnectionDelay: 200,
  maxReconnectionDelay: 3_000,
  reconnectionDelayGrowFactor: 2,
  minUptime: 0,
};

const LOOK_AGAIN_MS = 5_000;

const EVERYTHING: Changes = { everything: true, teams: {}, members: [], messages: [] };

export const connection = atom<'connecting' | 'open' | 'lost'>('connecting');
export const changes = atom(EVERYTHING);

export function connect(): void {
  const protocols = () => [CHANGES_PROTOCOL, storedKey()];
  const socket = new ReconnectingWebSocket(`ws://${location.host}/api/changes`, protocols, RECONNECTING);
  socket.onopen = () => {
    connection.set('open');
    // An atom tells nobody of a value that it has already.
    changes.set({ ...EVERYTHING });
  };
  socket.onmessage = ({ data }) => changes.set(JSON.parse(data));
  socket.onclose = async () => {
    // A socket does not say why it was refused, and a request does.
    await readTeams(false).catch(() => {});
    if (socket.readyState !== socket.OPEN) connection.set('lost');
  };
  isSignedIn.subscribe((isIn) => (isIn ? socket.reconnect() : socket.close()));
}

let lookingAgain: ReturnType<typeof setTimeout> | undefined;

/** Stands in for the notice that the daemon cannot send when time alone changes the states of these teams. */
export function lookAgainSoon(teamIds: string[]): void {
  if (teamIds.length === 0 || lookingAgain !== undefined) return;
  lookingAgain = setTimeout(() => {
    lookingAgain = undefined;
    changes.set({ teams: Object.fromEntries(teamIds.map((id) => [id, ['time.passed']])), members: [], messages: [] });
  }, LOOK_AGAIN_MS);
}

/** Whether a team has a new event whose type fits. */
export const hasEvent = (news: Changes, teamId: string, type: RegExp) =>
  news.everything === true || (news.teams[teamId]?.some((one) => type.test(one)) ?? false);

/** Runs `refresh` now, and after each notice of concern. One run is under way at a time. Returns what ends this. */
export function follow(isOfConcern: (news: Changes) => boolean, refresh: (news: Changes[]) => Promise<void>) {
  const waiting = [EVERYTHING];
  const oneAtATime = pLimit(1);
  const paced = pacing();
  const readWaiting = async () => (waiting.length > 0 ? refresh(waiting.splice(0)) : undefined);
  const run = () => void oneAtATime(() => (waiting.length > 0 ? paced(readWaiting) : undefined));
  run();
  const stopListening = changes.listen((news) => {
    if (!news.everything && !isOfConcern(news)) return;
    waiting.push(news);
    run();
  });
  return () => {
    stopListening();
    waiting.length = 0;
  };
}
