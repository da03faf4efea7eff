// What the person has allowed for good, in a project and in its teams.
import { HOST } from '@teamd/shared/asks';
import { digest } from '@teamd/shared/digest';
import { TeamdError } from '@teamd/shared/errors';
import { oneLine } from '@teamd/shared/text';
import { isAllowed } from '../mail/approvals.ts';
import type { Allowance } from '../store/approvals.ts';
import type { Team } from '../store/teams.ts';
import { recordProcessEnd } from '../workers/lifecycle.ts';
import type { Call, Handler } from './call.ts';
import { checkNotUnderWorker } from './scope.ts';

interface Listed extends Allowance {
  id: string;
  team?: Team;
}

/** An id comes from what is allowed, so it never stands for something else later. */
function allowancesOf({ store, caller: { project } }: Call): Listed[] {
  const listed = [undefined, ...store.teams.activeIn(project)].flatMap((team) =>
    store.approvals.allowancesOf(team ? { teamId: team.id } : { project }).map((allowance) => {
      const id = digest(JSON.stringify([team?.id, allowance]), 8);
      return [id, { ...allowance, id, team }] as const;
    }),
  );
  return [...new Map(listed).values()];
}

const shown = ({ id, team, subject, request, isPrefix }: Listed) => ({
  id,
  team: team?.name,
  subject,
  request,
  prefix: isPrefix,
});

export const listAllowances: Handler<'allowance_list'> = (_, call) => ({ allowances: allowancesOf(call).map(shown) });

/** A CLI remembers a host for as long as it runs. So its process is ended, and its turn goes on in the next. */
function closeHost({ store, supervisor }: Call<'supervisor'>, team: Team, host: string): void {
  if (isAllowed(store, team, { subject: HOST, request: host })) return;
  store.approvals.revoke(team.id, HOST, host);
  for (const worker of store.workers.inTeam(team.id)) {
    const runner = supervisor.runner(worker.id);
    if (!runner.live?.conversation.approvals.wasGiven(host)) continue;
    recordProcessEnd(store, worker, 'its rights changed');
    store.afterCommit(() => {
      runner.end().catch(() => {});
      runner.sync();
    });
  }
  store.changes.noteAnyone(team.id);
}

export const withdrawAllowance: Handler<'allowance_withdraw', 'supervisor'> = ({ id }, call) => {
  const {
    store,
    caller: { project },
  } = call;
  checkNotUnderWorker(call, 'change what is allowed');
  const found = allowancesOf(call).find((allowance) => allowance.id === id);
  if (!found)
    throw new TeamdError(
      'not_found',
      `Nothing with the id "${oneLine(id, 40)}" is allowed in this project. \`teamd allowed\` lists the ids.`,
    );
  const { team, subject, request, isPrefix } = found;
  return call.commit(() => {
    store.approvals.disallow(team ? { teamId: team.id } : { project }, { subject, request, isPrefix });
    store.events.append('allowance.withdrawn', { teamId: team?.id }, { id, subject });
    if (subject === HOST)
      for (const one of team ? [team] : store.teams.activeIn(project)) closeHost(call, one, request);
    return shown(found);
  });
};
