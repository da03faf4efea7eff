// Works out which role runs, in which conversation, on which adapter and with what rights.
import { randomBytes } from 'node:crypto';
import { messageOf, TeamdError } from '@teamd/shared/errors';
import { NAME_PATTERN, RESERVED_NAMES } from '@teamd/shared/names';
import type { InputOf } from '@teamd/shared/operations/table';
import type { Settings } from '../../config/settings.ts';
import { findRole, listRoles, type Role } from '../../roles/catalogue.ts';
import { narrowest } from '../../roles/rights.ts';
import { roleName } from '../../roles/role.ts';
import type { Team } from '../../store/teams.ts';
import { isPresent, type Worker } from '../../store/workers.ts';
import { accessOfRole, profileOf } from '../../teams/worker-profile.ts';
import { chooseAdapter, locateProgram } from '../../workers/programs.ts';
import { ceilingOf, optionsOf } from '../../workers/rights.ts';
import { enterWorker, moveWorker } from '../../workers/transitions.ts';
import type { Call } from '../call.ts';
import { rolesEnvironment } from '../roles.ts';
import { type EntrySettings, environmentFor, impliedAdapter } from './sub-agents-settings.ts';

export interface Order {
  input: InputOf<'run_agent'>;
  role: Role;
  project: string;
  cwd: string;
  sessionId: string;
  settings: Settings;
  entry: EntrySettings;
}

export const newSessionId = () => `s${randomBytes(6).toString('hex')}`;

/** The caller's own project comes first, since that is what agents://list shows. */
export function chooseRole({ caller, paths }: Call<'paths'>, name: string, project: string): Role {
  const env = rolesEnvironment(caller);
  const listed = project === caller.project ? [] : listRoles(caller.project, env, paths).roles;
  const own = listed.find((role) => role.isFromRepository && role.name === roleName(name));
  return own ?? findRole(name, project, env, paths);
}

export function availableRoles({ caller, paths }: Call<'paths'>, project: string): string[] {
  const inProject = (folder: string) => listRoles(folder, rolesEnvironment(caller), paths).roles;
  return [...new Set([caller.project, project].flatMap(inProject).map(({ name }) => name))];
}

/** Each role has its own conversation under a session id. No name of a real team has a slash. */
function teamFor({ store, caller, leads, reader }: Call<'reader'>, order: Order): Team {
  const { project, cwd, entry, role, settings } = order;
  const name = `${entry.remembers ? order.sessionId : newSessionId()}/${encodeURIComponent(role.name)}`;
  const { id, leadMemberId } =
    store.teams.oneOffs(project).find((team) => team.name === name) ??
    store.teams.create({ name, project, cwd, leadId: null, isOneOff: true });
  const days = entry.retentionDays ?? settings.retention_days;
  store.teams.update(id, { cwd, retentionDays: days === reader.lastGood(project, {}).retention_days ? null : days });
  // It gets none of the mail. Its permission mode counts, as for its other workers.
  store.members.setLead(leadMemberId, (caller.role === 'lead' && leads.find(caller.identity)?.id) || null);
  return store.teams.require(id);
}

function adapterFor(call: Call, { input, entry, role, settings }: Order, kept: Worker | undefined) {
  const unasked = () => role.adapter ?? impliedAdapter(role, rolesEnvironment(call.caller), settings);
  const name = input.adapter ?? kept?.adapter ?? entry.adapter ?? unasked() ?? settings.default_adapter;
  const adapter = chooseAdapter(name, settings);
  if (!kept || kept.adapter === adapter.name) return adapter;
  throw new TeamdError(
    'invalid',
    `That session is a conversation of ${kept.adapter}. Leave out \`adapter\`, or start anew without \`session_id\`.`,
  );
}

/** A role file can only narrow what the entry gives, and the entry cannot pass what the user's config gives. */
function accessFor(call: Call<'paths' | 'settings'>, { entry, role }: Order, team: Team) {
  const ceiling = ceilingOf(call, team);
  if (entry.access === 'full' && ceiling !== 'full') {
    throw new TeamdError(
      'forbidden',
      `AGENT_PERMISSION=yolo needs \`allow_full_access: true\` in ${call.paths.config}. Add that, or use safe-edit.`,
    );
  }
  return narrowest(entry.access, ceiling, accessOfRole(role, ceiling));
}

/** The CLI is missing, which the result tells by its exit code. */
export class MissingProgram extends TeamdError {}

/** Adds the worker, or takes up the one that holds the conversation. Call within a transaction. */
export function enlist(call: Call<'paths' | 'reader' | 'settings'>, order: Order) {
  const { store, caller } = call;
  const { role, entry, settings, input } = order;
  const team = teamFor(call, order);
  const name = NAME_PATTERN.test(role.name) && !RESERVED_NAMES.includes(role.name) ? role.name : 'agent';
  const kept = store.workers.named(team.id, name);
  if (kept && isPresent(kept)) {
    throw new TeamdError('conflict', 'That session is still running. Wait for its answer, or use another session_id.');
  }
  const remembered = kept?.conversation ? kept : undefined;
  const adapter = adapterFor(call, order, remembered);
  const tuning = !entry.adapter || entry.adapter === adapter.name ? { model: entry.model, effort: entry.effort } : {};
  const options = { name, adapter: adapter.name, access: accessFor(call, order, team), cwd: team.cwd, ...tuning };
  const profile = profileOf(call, team, settings, options, role, remembered);
  const env = environmentFor(adapter.name, caller.env, caller.cwd);
  try {
    locateProgram(adapter, settings, env);
  } catch (error) {
    throw new MissingProgram('not_found', messageOf(error));
  }

  const data = { adapter: adapter.name, access: profile.access, mode: kept ? 'reuse' : 'create' };
  const worker = kept
    ? moveWorker(store, kept.id, 'revive', profile, data)
    : enterWorker(store, team.id, name, profile, data);
  const hints = [
    input.session_id && !remembered && entry.remembers && 'This session_id had no conversation, so a new one began.',
    role.access === 'full' && profile.access !== 'full' && `The role asks for full access, and has ${profile.access}.`,
    ...(role.notes ?? []),
    ...adapter.limitations(optionsOf(profile, profile.access)),
  ];
  return { team, worker, env, hints };
}
