// Which link serves which seat, and which of them are kept up.
import { EventEmitter } from 'node:events';
import { TeamdError } from '@teamd/shared/errors';
import type { Environment } from '@teamd/shared/names';
import type { HomePaths } from '@teamd/shared/paths';
import { type HostSettings, variablesFor } from '../../config/hosts.ts';
import type { Settings } from '../../config/schema.ts';
import type { Clock } from '../../support/clock.ts';
import type { Log } from '../../support/log.ts';
import { Connector } from './connector.ts';
import { type Destination, type HostEvents, type Hosts, keyOf, type Routes, type Seat } from './contract.ts';
import { OldWorkers } from './old-workers.ts';
import { Outage } from './outage.ts';
import { type Runs, remoteHost } from './remote-host.ts';

export interface HostsParts {
  paths: HomePaths;
  clock: Clock;
  log: Log;
  routes: Routes;
  /** The daemon's own, for as long as no team has given one. */
  env: Environment;
  /** Also for a team that does not exist. */
  settingsOf(teamId: string): Pick<Settings, 'hosts' | 'host_gone_s'>;
  environmentOf(teamId: string): Environment | undefined;
  isNeeded?(seat: Seat): boolean;
}

/** One helper, with the seats that it serves. */
interface Place {
  connector: Connector;
  /** Of the one who asked last. */
  seat: Seat;
  env: Environment | undefined;
  kept: Map<string, Seat>;
}

export const kindOf = ({ ssh, command }: HostSettings) => (ssh ? 'ssh' : command ? 'command' : 'kubernetes');

export class RemoteHosts extends EventEmitter<HostEvents> implements Hosts {
  readonly #places = new Map<string, Place>();
  readonly #outages = new Map<string, Outage>();
  readonly #runs: Runs = new Map();
  #since: number;
  #isStopped = false;

  constructor(private readonly parts: HostsParts) {
    super();
    this.#since = parts.clock.uptime();
  }

  /** Called once the programs that an earlier daemon left have ended, and its links with them. */
  start(): void {
    this.#since = this.parts.clock.uptime();
  }

  at(seat: Seat) {
    return remoteHost({
      ...this.parts,
      runs: this.#runs,
      connector: () => this.#placeOf(seat).connector,
      allowed: (given) => variablesFor(this.#entryOf(seat), given),
    });
  }

  skipBackOff(seat: Seat): void {
    this.#placeOf(seat).connector.tryAgain();
  }

  keep(seat: Seat): void {
    const { kept, connector } = this.#placeOf(seat);
    if (kept.has(keyOf(seat))) return;
    kept.set(keyOf(seat), seat);
    connector.connect();
  }

  letGo(seat: Seat): void {
    for (const key of [seat.host, keyOf(seat)]) {
      const place = this.#places.get(key);
      if (place?.kept.delete(keyOf(seat)) && place.kept.size === 0) place.connector.wake();
    }
  }

  async release(seat: Seat): Promise<void> {
    this.letGo(seat);
    const place = this.#places.get(keyOf(seat));
    this.#places.delete(keyOf(seat));
    await place?.connector.close();
    if (!this.#entryOf(seat) || this.#isStopped) return;
    const { route, destination } = this.#lookUp(seat, place?.env);
    await route.discard?.(destination);
    if (!this.#places.has(keyOf(seat))) place?.connector.oldWorkers.forget();
  }

  stateOf(host: string) {
    return this.#outages.get(host)?.state ?? 'up';
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    for (const outage of this.#outages.values()) outage.end();
    await Promise.all([...this.#places.values()].map(({ connector }) => connector.close()));
  }

  #entryOf({ host, teamId }: Seat): HostSettings | undefined {
    const { hosts } = this.parts.settingsOf(teamId);
    return Object.hasOwn(hosts, host) ? hosts[host] : undefined;
  }

  #lookUp(seat: Seat, env: Environment | undefined) {
    const { routes, paths, isNeeded, environmentOf } = this.parts;
    const settings = this.#entryOf(seat);
    if (!settings) throw new TeamdError('config', `It is not under \`hosts\` in ${paths.config}. Put it back.`);
    const destination: Destination = {
      seat,
      settings,
      env: env ?? environmentOf(seat.teamId) ?? this.parts.env,
      report: (trouble) => this.emit('trouble', seat, trouble),
      isNeeded,
    };
    return { route: routes[kindOf(settings)], destination };
  }

  #placeKeyOf(seat: Seat): string {
    const entry = this.#entryOf(seat);
    const isOwn = entry ? this.parts.routes[kindOf(entry)].discard : this.#places.has(keyOf(seat));
    return isOwn ? keyOf(seat) : seat.host;
  }

  #placeOf(seat: Seat): Place {
    const key = this.#placeKeyOf(seat);
    const place = this.#places.get(key) ?? this.#open(key, seat);
    return Object.assign(place, { seat, env: this.parts.environmentOf(seat.teamId) ?? place.env });
  }

  #open(key: string, seat: Seat): Place {
    const { paths, clock, log } = this.parts;
    const { host } = seat;
    let lastTrouble: string | undefined;
    const connector = new Connector(
      {
        clock,
        host,
        lookUp: () => {
          if (this.#placeKeyOf(place.seat) === key) return this.#lookUp(place.seat, place.env);
          for (const moved of [...place.kept.values()]) {
            this.letGo(moved);
            this.keep(moved);
          }
          throw new TeamdError('config', 'It has become another kind of host.');
        },
        entry: () => {
          const entry = this.#entryOf(place.seat);
          return entry && JSON.stringify([entry.ssh, entry.command, entry.kubernetes, entry.confined]);
        },
        isKept: () => place.kept.size > 0,
        isGone: () => this.stateOf(host) === 'gone',
        serve: (tunnel) => this.emit('relay', tunnel) || tunnel.socket.destroy(),
        log: (line) => this.#isStopped || log.write(line),
        onUp: () => {
          lastTrouble = undefined;
          this.#outages.get(host)?.end();
        },
        onDown: (why) => {
          if (why !== lastTrouble) log.write(why);
          lastTrouble = why;
          if (!this.#placesOn(host).some((other) => other.connector.current)) this.#outageOf(place.seat).failed(why);
        },
      },
      new OldWorkers(paths, clock, key, this.#since),
    );
    const place: Place = { connector, seat, env: undefined, kept: new Map() };
    this.#places.set(key, place);
    if (this.#isStopped) void connector.close();
    return place;
  }

  #placesOn(host: string): Place[] {
    return [...this.#places.values()].filter(({ seat }) => seat.host === host);
  }

  #outageOf({ host, teamId }: Seat): Outage {
    const places = () => this.#placesOn(host);
    const outage =
      this.#outages.get(host) ??
      new Outage(this.parts.clock, {
        goneMs: () => 1000 * this.parts.settingsOf(places()[0]?.seat.teamId ?? teamId).host_gone_s,
        isKept: () => places().some(({ kept }) => kept.size > 0),
        oldWorkersMs: () => Math.max(0, ...places().map(({ connector }) => connector.oldWorkers.remainingMs)),
        onChange: () => this.#isStopped || this.emit('changed', host),
        onGone: (why) => {
          this.emit('gone', host, why);
          for (const { connector } of places()) connector.wake();
        },
      });
    this.#outages.set(host, outage);
    return outage;
  }
}
