import type { CoreWorld } from './world.ts';

/** Does what `teamd attach` does, from a process of its own. */
export function attachTo(world: CoreWorld, name: string, more = {}) {
  const { pid, startTime } = world.processes.start();
  const asked = world.ask('worker_attach', { name, started: startTime, ...more }, { pid });
  asked.catch(() => {});
  return {
    pid,
    async opened() {
      await world.during(asked);
      return [...world.host.terminals.values()].at(-1);
    },
    quit: () => world.ask('worker_detach', { name }, { pid }).finally(() => world.processes.end(pid)),
  };
}
