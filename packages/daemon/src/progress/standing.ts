// The one answer to "where does this team stand". docs/unattended.md has the rules.
import type { Team } from '../store/teams.ts';
import { aboutPullRequest, reasonOfPullRequest } from './pull-request.ts';
import { type Standing, type StandingServices, standingFrom } from './reasons.ts';
import { workStandingOf } from './work.ts';

/** For an archived team too. */
export function standingOf(services: StandingServices, team: Team): Standing {
  const work = workStandingOf(services, team);
  const redact = services.store.redactorOf(team.id);
  const ofPullRequest = reasonOfPullRequest(services.store, team, work);
  const reasons = work.reasons.concat(ofPullRequest ?? []).map((reason) => ({ ...reason, text: redact(reason.text) }));
  const standing = standingFrom(reasons, () => redact(work.text));
  const about = standing.state !== 'working' && aboutPullRequest(services.store, team);
  return about ? { ...standing, text: `${standing.text}\n${about}` } : standing;
}
