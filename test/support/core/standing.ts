import { playerIn } from './by-hand.ts';
import { coreWorld } from './test-world.ts';
import type { CoreWorld, CoreWorldOptions } from './world.ts';

export function standingIn(world: CoreWorld) {
  const standing = () => world.ask('standing');
  return { standing, state: async () => (await standing()).state };
}

/** A team with no lead, whose workers the test plays. `workers` maps each name to its worker_add arguments. */
export async function teamWithNoLead(workers: Record<string, object>, options: CoreWorldOptions = {}) {
  const world = coreWorld({ ...options, byHand: true });
  await world.ask('team_create', { name: 't' });
  for (const [name, args] of Object.entries(workers)) await world.ask('worker_add', { name, ...args });
  const player = playerIn(world);
  return {
    world,
    ...player,
    ...standingIn(world),
    say: (text: string) => world.ask('send_message', { text }),
    /** A whole turn, in which the worker acts on the task that it has. */
    async finish(name: string, action: 'complete' | 'approve' | 'reject' = 'complete') {
      const run = await player.begin(name);
      await run.call('task_update', { action, summary: 'Why' });
      await player.end(name, 'Done.');
    },
  };
}
