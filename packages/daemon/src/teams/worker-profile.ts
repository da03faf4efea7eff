// Works out what a worker is to be, from the call's arguments, its role, what it was before, and the settings.

import { resolve } from 'node:path';
import { TeamdError } from '@teamd/shared/errors';
import type { InputOf } from '@teamd/shared/operations/table';
import type { Access } from '../adapters/contract.ts';
import { LOCAL, namesOtherHost } from '../config/hosts.ts';
import type { Settings } from '../config/settings.ts';
import type { Role } from '../roles/catalogue.ts';
import { narrowest } from '../roles/rights.ts';
import type { Team } from '../store/teams.ts';
import type { WorkerProfile } from '../store/workers.ts';
import { checkFolder, chooseAdapter, entryFor } from '../workers/programs.ts';
import { ceilingOf } from '../workers/rights.ts';
import type { Uses } from './services.ts';

export type ProfileInput = Omit<InputOf<'worker_add'>, 'team' | 'role' | 'task' | 'gather' | 'on_existing'>;

/** What counts of a team, which need not exist yet. */
export type Placement = Pick<Team, 'id' | 'project' | 'cwd' | 'leadId'>;

export function accessOfRole(role: Role | undefined, ceiling: Access): Access | undefined {
  return role?.access && role.isFromRepository ? narrowest(role.access, ceiling) : role?.access;
}

function chooseAccess(
  services: Uses<'store' | 'settings' | 'paths'>,
  team: Placement,
  asked: Access | undefined,
  role: Role | undefined,
  kept: Access | undefined,
): Access {
  const ceiling = ceilingOf(services, team);
  const wanted = asked ?? accessOfRole(role, kept ?? ceiling);
  if (!wanted || narrowest(wanted, ceiling) === wanted) return wanted ?? kept ?? ceiling;
  throw new TeamdError(
    'forbidden',
    `Full access is the user's to give, with \`allow_full_access: true\` in ${services.paths.config}. Use access "edit": what needs more then comes to you as an approval.`,
  );
}

export function profileOf(
  services: Uses<'store' | 'settings' | 'paths'>,
  team: Placement,
  settings: Settings,
  input: ProfileInput,
  role: Role | undefined,
  kept: WorkerProfile | undefined,
): WorkerProfile {
  const adapter = chooseAdapter(input.adapter ?? kept?.adapter ?? role?.adapter ?? settings.default_adapter, settings);
  if (kept && kept.adapter !== adapter.name) {
    throw new TeamdError(
      'invalid',
      `${input.name}'s memory is a conversation of ${kept.adapter}. To move it to ${adapter.name}, pass on_existing: "overwrite".`,
    );
  }
  // A role's model and effort are words of its own vendor.
  const tuning = !role?.adapter || chooseAdapter(role.adapter, settings) === adapter ? role : undefined;
  const prompt = [role?.prompt, input.system_prompt].filter(Boolean).join('\n\n');
  const hosts = [...new Set([input.host ?? kept?.hosts ?? LOCAL].flat())];
  return {
    adapter: adapter.name,
    model: input.model ?? tuning?.model ?? (kept ? kept.model : (entryFor(adapter, settings.default_models) ?? null)),
    effort: input.effort ?? tuning?.effort ?? kept?.effort ?? null,
    cwd: checkFolder(resolve(team.cwd, input.cwd ?? kept?.cwd ?? '.')),
    systemPrompt: prompt || (kept?.systemPrompt ?? null),
    env: input.env ?? kept?.env ?? {},
    role: role?.name ?? kept?.role ?? null,
    access: chooseAccess(services, team, input.access, role, kept?.access),
    tools: (role ?? kept)?.tools ?? null,
    isPlanning: input.plan_approval ?? kept?.isPlanning ?? false,
    isIsolated: Boolean(input.isolation ?? kept?.isIsolated) || namesOtherHost(hosts),
    // Whoever enters the worker chooses among `hosts`.
    host: null,
    hosts,
    isFresh: input.fresh ?? kept?.isFresh ?? false,
    fallback: input.fallback ? chooseAdapter(input.fallback, settings).name : (kept?.fallback ?? null),
    budget: input.budget ?? kept?.budget ?? null,
  };
}
