import type { Environment } from '@teamd/shared/names';
import { Topic } from '../support/topic.ts';
import { inheritable } from './environments.ts';
import type { Settings, SettingsReader } from './settings.ts';

interface Supplied {
  env: Environment;
  /** A stronger source replaces a weaker one. */
  strength: number;
}

/** The person or the lead only connected, or the team's owner made it or added a worker. */
const STRENGTH = { person: 0, lead: 1, owner: 2 };

/** The environment that each team's workers inherit, and the settings that follow from it. Never written to disk. */
export class TeamSettings {
  /** A team that had no environment has one now. */
  readonly supplied = new Topic<string>();
  readonly #reader: SettingsReader;
  readonly #environments: Map<string, Supplied>;

  /** `handoffState` is what the daemon before this one passed on. */
  constructor(reader: SettingsReader, handoffState = '[]') {
    this.#reader = reader;
    this.#environments = new Map(JSON.parse(handoffState) as [string, Supplied][]);
  }

  handoffState(): string {
    return JSON.stringify([...this.#environments]);
  }

  supply(teamId: string, env: Environment, source: keyof typeof STRENGTH): void {
    const known = this.#environments.get(teamId);
    if (known && source !== 'owner' && known.strength >= STRENGTH[source]) return;
    this.#environments.set(teamId, { env: inheritable(env), strength: STRENGTH[source] });
    if (!known) this.supplied.publish(teamId);
  }

  forget(teamId: string): void {
    this.#environments.delete(teamId);
  }

  environment(teamId: string): Environment | undefined {
    return this.#environments.get(teamId)?.env;
  }

  /** Never fails: work that is under way goes on with the last settings that could be read. */
  of(team: { id: string; project: string }): Settings {
    return this.#reader.lastGood(team.project, this.environment(team.id) ?? {});
  }
}
