import { isDeepStrictEqual } from 'node:util';
import type { Environment } from '@teamd/shared/names';
import { likelySecrets, type Redact, redactor } from './environments.ts';
import type { TeamSettings } from './team-settings.ts';

/** Knows what to hide in a team's texts: the secrets of its lead's environment, and of each worker's `env`. */
export class TeamSecrets {
  readonly #known = new WeakMap<Environment, { given: Environment[]; redact: Redact }>();

  constructor(
    private readonly settings: TeamSettings,
    private readonly givenIn: (teamId: string) => Environment[],
  ) {}

  /** The lead's environment is never stored, so for an old team that of whoever asks stands in. */
  of(teamId: string, standIn: Environment = {}): Redact {
    const inherited = this.settings.environment(teamId) ?? standIn;
    const given = this.givenIn(teamId);
    const known = this.#known.get(inherited);
    if (known && isDeepStrictEqual(known.given, given)) return known.redact;
    const redact = redactor(inherited, ...given.map(likelySecrets));
    this.#known.set(inherited, { given, redact });
    return redact;
  }

  /** For the daemon's log, which must be written even when the store cannot be read. */
  readonly hideAll: Redact = (text) =>
    this.settings
      .environments()
      .reduce((shown, env) => (this.#known.get(env)?.redact ?? redactor(env))(shown), redactor(process.env)(text));
}
