import { operations } from '@teamd/shared/operations/table';
import type { Access, WorkerOptions } from '../adapters/contract.ts';
import type { Team } from '../store/teams.ts';
import type { WorkerProfile } from '../store/workers.ts';
import type { Uses } from './services.ts';

const BYPASSING_MODE = 'bypassPermissions';

/** The most that the person has given to this team's workers. */
export function ceilingOf(
  { store, settings }: Uses<'store' | 'settings'>,
  team: Pick<Team, 'id' | 'project' | 'leadId'>,
): Access {
  const isLeadUnchecked = store.leads.get(team.leadId)?.permissionMode === BYPASSING_MODE;
  return isLeadUnchecked || settings.of(team).allow_full_access ? 'full' : 'edit';
}

/** What a worker may do now. `full` lasts only as long as the person gives it. */
export function accessOf(services: Uses<'store' | 'settings'>, worker: WorkerProfile, team: Team): Access {
  if (worker.isPlanning) return 'read-only';
  return worker.access === 'full' ? ceilingOf(services, team) : worker.access;
}

export function optionsOf({ tools, model, effort }: WorkerProfile, access: Access): WorkerOptions {
  return {
    access,
    tools: tools ?? undefined,
    model: model ?? undefined,
    effort: effort ?? undefined,
  };
}

export function teamToolsOf(access: Access, team: Team): string[] {
  return [...operations]
    .filter(([, { callers }]) => callers.includes('worker'))
    .filter(([, { audience }]) => (audience === 'read-only' ? access === 'read-only' : !team.isOneOff))
    .map(([name]) => name);
}
