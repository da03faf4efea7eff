// What is shown lives in the address, so that Back, a reload and a bookmark work.

import { useStore } from '@nanostores/react';
import { atom } from 'nanostores';

export interface Route {
  team?: string;
  view?: 'chat' | 'board' | 'land' | 'timeline';
  /** In the chat: only what is from or to this member. */
  only?: string;
  /** In the chat: the message to open at. */
  at?: string;
  /** On the board: the graph in place of the columns. */
  graph?: '1';
  /** On a narrow board: the column to show. */
  column?: string;
  /** The board's filters. `cause` keeps what one thing holds up. */
  find?: string;
  state?: string;
  worker?: string;
  host?: string;
  cause?: string;
  member?: string;
  tab?: 'details' | 'diagnostics';
  /** Opens its review, in the place of the view and the member. */
  task?: string;
  /** In the Land view: the branch that is to get the work, and whether that goes by a pull request. */
  into?: string;
  way?: 'push';
  /** In diagnostics: the message to explain. */
  why?: string;
  /** On a narrow screen, the pane to show instead of the middle one. */
  pane?: 'teams' | 'side';
}

function read(): Route {
  const given: Route = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  // Older addresses name the side pane with a task, which was shown there.
  return given.task && given.pane === 'side' ? { ...given, pane: undefined } : given;
}

const route = atom(read());
addEventListener('hashchange', () => route.set(read()));

export const useRoute = () => useStore(route);

export function linkTo(to: Route): string {
  return `#${new URLSearchParams(Object.entries(to).filter(([, value]) => value !== undefined))}`;
}

/** Leaves no step for Back to undo, and takes effect at once, as a text field needs. */
export function replace(to: Route): void {
  history.replaceState(null, '', linkTo(to));
  route.set(read());
}

export const amend = (change: Route) => replace({ ...route.get(), ...change });

export function go(change: Route): void {
  location.hash = linkTo({ ...route.get(), ...change });
}
