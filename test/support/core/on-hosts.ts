// A team in a git repository, with other machines in the test's own process.
import type { JoinedHost } from './joined-host.ts';
import { repositoryOf } from './repository.ts';

/** `entries` has what each host's config holds beyond the way to reach it. `workers` is as for `repositoryOf`. */
export async function teamOnHosts<Name extends string>(
  entries: Record<Name, object>,
  workers: Record<string, object> = {},
  { config = {}, gates = {}, hostEnv = {}, ...options } = {},
) {
  const hosts = {} as Record<Name, JoinedHost>;
  const team = await repositoryOf(workers, {
    ...options,
    prepare(world) {
      const named = Object.entries<object>(entries).map(([name, entry]) => {
        const host = world.joinHost(name, { env: { OWN: name, ...hostEnv } });
        hosts[name as Name] = host;
        return [name, 'kubernetes' in entry ? entry : { ...host.settings, ...entry }];
      });
      world.configure({ gates, ...config, hosts: Object.fromEntries(named) });
    },
  });
  const listed = async () => (await team.lead.call('worker_list')).workers;
  return {
    ...team,
    hosts,
    listed,
    add: (name: string, args = {}) => team.lead.call('worker_add', { name, ...args }),
    /** Each worker's host, or its state if it does not run. */
    places: async () =>
      Object.fromEntries(
        (await listed()).map(({ name, host = 'local', sessionState }) => [
          name,
          sessionState === 'running' ? host : sessionState,
        ]),
      ),
    /** Its link ends, and no new one can be made. */
    unplug(name: Name) {
      hosts[name].refuse();
      hosts[name].cut();
      return team.world.settle();
    },
  };
}
