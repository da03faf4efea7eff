// Holds what `teamd wait` would be told against what the simulation knows.
import assert from 'node:assert/strict';
import type { Scene } from './scene.ts';

/** `isGoingOn`: a worker, a gate or a restart is under way that nothing holds up. */
export async function checkStanding(scene: Scene, isGoingOn: boolean): Promise<void> {
  const { view, mail, texts, actors } = scene;
  const { state, text } = await view.person.call('standing');
  const said = `The team is said to be ${state}: ${text}`;
  if (isGoingOn) assert(state === 'working' || view.team?.asks.some(({ kind }) => kind === 'approval'), said);
  if (state !== 'done') return;
  assert.deepEqual(view.openTasks, [], said);
  assert.deepEqual(view.team?.asks, [], said);
  assert.deepEqual(texts.debts, [], said);
  assert(!mail.open.some(({ giver }) => giver), said);
  assert(!actors.some((actor) => actor.isAtWork), said);
}
