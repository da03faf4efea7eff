// The one answer to "where does this team stand". docs/unattended.md has the rules.
import type { Team } from '../store/teams.ts';
import { type Standing, type StandingServices, standingFrom } from './reasons.ts';
import { workStandingOf } from './work.ts';

/** For an archived team too. */
export function standingOf(services: StandingServices, team: Team): Standing {
  const work = workStandingOf(services, team);
  const redact = services.store.redactorOf(team.id);
  const reasons = work.reasons.map((reason) => ({ ...reason, text: redact(reason.text) }));
  return standingFrom(reasons, () => redact(work.text));
}
