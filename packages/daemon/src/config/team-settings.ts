import { EventEmitter } from 'node:events';
import type { Environment } from '@teamd/shared/names';
import * as z from 'zod';
import { inheritable } from './environments.ts';
import type { Settings, SettingsReader } from './settings.ts';

interface Supplied {
  env: Environment;
  /** A stronger source replaces a weaker one. */
  strength: number;
}

const handoff = z.array(
  z.tuple([z.string(), z.object({ env: z.record(z.string(), z.string()), strength: z.number() })]),
);

/** The person or the lead only connected, or the team's owner made it or added a worker. */
const STRENGTH = { person: 0, lead: 1, owner: 2 };

/** The environment that each team's workers inherit, and the settings that follow from it. Never written to disk. */
export class TeamSettings extends EventEmitter<{ supplied: [teamId: string] }> {
  readonly #reader: SettingsReader;
  readonly #environments: Map<string, Supplied>;

  /** `handoffState` is what the daemon before this one passed on. */
  constructor(reader: SettingsReader, handoffState = '[]') {
    super();
    this.#reader = reader;
    this.#environments = new Map(handoff.parse(JSON.parse(handoffState)));
  }

  handoffState(): string {
    return JSON.stringify([...this.#environments]);
  }

  supply(teamId: string, env: Environment, source: keyof typeof STRENGTH): void {
    const known = this.#environments.get(teamId);
    if (known && source !== 'owner' && known.strength >= STRENGTH[source]) return;
    this.#environments.set(teamId, { env: inheritable(env), strength: STRENGTH[source] });
    if (!known) this.emit('supplied', teamId);
  }

  forget(teamId: string): void {
    this.#environments.delete(teamId);
  }

  environment(teamId: string): Environment | undefined {
    return this.#environments.get(teamId)?.env;
  }

  environments(): Environment[] {
    return [...this.#environments.values()].map(({ env }) => env);
  }

  /** Never fails: work that is under way goes on with the last settings that could be read. */
  of(team: { id: string; project: string }): Settings {
    return this.#reader.lastGood(team.project, this.environment(team.id) ?? {});
  }
}
