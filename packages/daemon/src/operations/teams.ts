import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { TeamdError } from '@teamd/shared/errors';
import { counted } from '@teamd/shared/text';
import type { Team } from '../store/teams.ts';
import { describeTeam } from '../teams/briefing.ts';
import { changeBudget } from '../teams/budgets.ts';
import { haveLongQueues, withdrawLongQueues } from '../teams/queued-jobs.ts';
import { archive, disband } from '../teams/removing.ts';
import { listed } from '../workers/lookup.ts';
import { checkFolder } from '../workers/programs.ts';
import type { Call, Handler } from './call.ts';
import { joinHints } from './hints.ts';
import { checkNotMember, checkNotReserved, isCalled, notYours, ownTeams } from './scope.ts';
import { announcePage } from './views/web.ts';

const LISTED_ARCHIVED_TEAMS = 20;
const LISTED_STRANDED_TEAMS = 5;

function shown({ id, name, cwd, leadMemberId, status, createdAt, updatedAt }: Team) {
  const times = { createdAt: new Date(createdAt).toISOString(), updatedAt: new Date(updatedAt).toISOString() };
  return { id, name, cwd, leadMemberId: `u${leadMemberId}`, status, ...times };
}

function isOwn(call: Call, team: Team): boolean {
  return ownTeams(call).some(({ id }) => id === team.id);
}

export const createTeam: Handler<
  'team_create',
  'processes' | 'reader' | 'settings' | 'supervisor' | 'web' | 'repositories'
> = async (input, call) => {
  const { name, cwd, overwrite, take_over, budget } = input;
  const { store, caller, leads, settings } = call;
  checkNotReserved(name);
  const folder = checkFolder(resolve(caller.cwd, cwd ?? '.'));
  const { warnings } = call.reader.read(caller.project, caller.env, caller.cwd);
  const existing = store.teams.activeIn(caller.project).find((team) => team.name === name);
  if (existing) checkNotMember(call, existing);
  const isMine = existing !== undefined && isOwn(call, existing);
  if (existing && !isMine && !take_over && leads.ownerStatus(existing) === 'alive') {
    throw new TeamdError(
      'conflict',
      `The team "${name}" already exists and has a living lead. Choose another name, or pass take_over to take it.`,
    );
  }
  if (existing && !overwrite && caller.role === 'user' && existing.leadId !== null) {
    throw new TeamdError('conflict', `The team "${name}" already exists. Choose another name, or pass overwrite.`);
  }

  const replaced = overwrite ? existing : undefined;
  const replacedWorkers = replaced ? store.workers.inTeam(replaced.id) : [];
  if (replaced && haveLongQueues(store, replacedWorkers)) {
    await withdrawLongQueues(store, replacedWorkers, replaced.leadMemberId);
    return createTeam(input, call);
  }
  const result = call.commit(() => {
    const lead = caller.role === 'lead' ? leads.register(caller.identity) : undefined;
    if (existing && !replaced) {
      if (lead && !isMine) leads.transfer(existing, lead);
      if (cwd !== undefined) store.teams.update(existing.id, { cwd: folder });
      if (budget) changeBudget(call, existing, undefined, budget);
      const team = store.teams.require(existing.id);
      return { ...shown(team), resumed: true, hint: joinHints(...warnings, describeTeam(call, team)) };
    }
    if (replaced) archive(call, replaced);
    const team = store.teams.create({ name, project: caller.project, cwd: folder, leadId: lead?.id ?? null });
    if (budget) changeBudget(call, team, undefined, budget);
    store.events.append('team.created', { teamId: team.id }, { cwd: folder });
    return { ...shown(team), hint: joinHints(...warnings) };
  });
  settings.supply(result.id, caller.env, 'owner');
  leads.refresh();
  const kept = replaced && (await disband(call, replaced, replacedWorkers)).kept;
  const { web, hint } = await announcePage(call);
  return { ...result, web, kept, hint: joinHints(result.hint, hint) };
};

/** A project is known by its folder, so its teams are not found once that has been renamed. */
function describeStranded({ store }: Call): string | undefined {
  const stranded = store.teams.active().filter(({ project }) => !existsSync(project));
  const named = stranded.slice(-LISTED_STRANDED_TEAMS).map(({ name, project }) => `"${name}" in ${project}`);
  if (named.length === 0) return undefined;
  return `These teams' folders are gone: ${named.join(', ')}. If this project was moved from there, the user can move it back, and the team goes on.`;
}

export const listTeams: Handler<'team_list'> = (_, call) => {
  const own = ownTeams(call);
  const inProject = call.store.teams.inProject(call.caller.project);
  const elsewhere = own.filter(({ project }) => project !== call.caller.project);
  const active = [...inProject.filter(({ status }) => status === 'active'), ...elsewhere];
  const archived = inProject.filter(({ status }) => status === 'archived').slice(-LISTED_ARCHIVED_TEAMS);
  return {
    teams: [...active, ...archived].map((team) => ({
      ...shown(team),
      ownerStatus: call.leads.ownerStatus(team),
      yours: own.some(({ id }) => id === team.id),
    })),
    hint: inProject.length === 0 ? describeStranded(call) : undefined,
  };
};

export const deleteTeam: Handler<'team_delete', 'reader' | 'settings' | 'supervisor' | 'repositories'> = async (
  { name, permanent = false },
  call,
) => {
  const { store, caller, leads } = call;
  const named = [...ownTeams(call), ...store.teams.inProject(caller.project).reverse()].filter((one) =>
    isCalled(one, name),
  );
  const team = named.find(({ status }) => status === 'active') ?? (permanent ? named[0] : undefined);
  if (!team) {
    const fix = named[0]
      ? 'It is archived already. Pass permanent to erase it.'
      : `Teams: ${listed(store.teams.activeIn(caller.project))}.`;
    throw new TeamdError('not_found', `There is no active team "${name}" in this project. ${fix}`);
  }
  checkNotMember(call, team);
  if (!isOwn(call, team) && leads.ownerStatus(team) === 'alive') throw notYours(call, team);

  const workers = store.workers.inTeam(team.id);
  if (haveLongQueues(store, workers)) {
    await withdrawLongQueues(store, workers, team.leadMemberId);
    return deleteTeam({ name, permanent }, call);
  }
  const unread = team.status === 'active' ? store.deliveries.unreadCount(team.leadMemberId) : 0;
  const result = call.commit(() => {
    if (team.status === 'active') archive(call, team);
    if (permanent) {
      store.teams.markErased(team.id);
      store.events.append('team.deleted', {}, { name: team.name });
    }
    const hint = unread > 0 ? `It had ${counted(unread, 'unread message')} for the lead.` : undefined;
    return { ok: true, name: team.name, archived: !permanent, deleted: permanent, shutdown_failures: [], hint };
  });
  const { failures, kept } = await disband(call, team, workers);
  if (permanent) await store.eraser.eraseMarkedTeams();
  const hint = joinHints(result.hint, permanent ? store.eraser.leftOf(team) : undefined);
  return { ...result, ok: failures.length === 0, shutdown_failures: failures, kept, hint };
};
