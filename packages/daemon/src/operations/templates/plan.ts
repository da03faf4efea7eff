// Works out what a template would add to a team, and all that would stop it, before anything is changed.
import { join } from 'node:path';
import { codeOf, messageOf, TeamdError } from '@teamd/shared/errors';
import { NAME_PATTERN, NAME_RULE } from '@teamd/shared/names';
import type { Backlog } from '@teamd/shared/operations/backlog';
import type { InputOf } from '@teamd/shared/operations/table';
import { LOCAL } from '../../config/hosts.ts';
import type { Settings } from '../../config/settings.ts';
import { Project } from '../../git/project.ts';
import { findRole } from '../../roles/catalogue.ts';
import { narrowest } from '../../roles/rights.ts';
import { findTemplate } from '../../roles/templates/catalogue.ts';
import type { Template, TemplateMember } from '../../roles/templates/template.ts';
import type { Team } from '../../store/teams.ts';
import type { WorkerProfile } from '../../store/workers.ts';
import type { Entry } from '../../tasks/create.ts';
import { checkGatesAreAccepted } from '../../teams/trust.ts';
import { accessOfRole, type Placement, profileOf } from '../../teams/worker-profile.ts';
import { Slots } from '../../workers/placement.ts';
import { chooseAdapter, locateProgram, unusedModels } from '../../workers/programs.ts';
import type { Item } from '../backlog/items.ts';
import type { Call } from '../call.ts';
import { checkNotReserved } from '../scope.ts';
import { planWork } from './work.ts';

/** A manager's turns are not the lead's, so it has to be told how the work comes back to it. */
const MANAGER_RULES = `You direct this team, and the goal comes to you. Give out what task_list does not hold yet with task_create, each task with an assignee, a body that stands alone, and a reviewer if a teammate reviews. Then end your turn: each completion wakes you. After the last, give more tasks or end with your report on the whole goal.`;

export interface Plan {
  template: Template;
  teamName: string;
  existing: Team | undefined;
  /** The members that the team lacks. One whose profile cannot be worked out has a problem. */
  seats: { input: InputOf<'worker_add'>; profile?: WorkerProfile }[];
  tasks: Entry[];
  /** Of the backlog, if there is one. */
  items?: Item[];
  /** What is left of it to send as mail. */
  goal?: string;
  notes: string[];
  /** What the config and the roles have that is ignored. Each step of a real start reports its own. */
  warnings: Set<string>;
  problems: string[];
}

interface TemplateOptions {
  template: string;
  name?: string;
  cwd?: string;
  overwrite?: boolean;
  goal?: string;
  backlog?: Backlog;
}

function teamNameOf({ name }: Template): string {
  if (NAME_PATTERN.test(name)) return name;
  throw new TeamdError('invalid', `The template's name makes no team name. Give one with --team: ${NAME_RULE}.`);
}

/** A member that has joined from a terminal fills the seat of its name. */
function isSeated({ store }: Call, team: Team, name: string): boolean {
  const id = store.members.named(team.id, name)?.id ?? null;
  return store.workers.get(id)?.state === 'running' || store.joined.present(id) !== undefined;
}

function seatOf(
  call: Call<'paths' | 'settings'>,
  plan: Plan,
  place: Placement,
  settings: Settings,
  member: TemplateMember,
) {
  const { store, caller, paths } = call;
  const { template, existing } = plan;
  const role = member.role === undefined ? undefined : findRole(member.role, caller.project, caller.env, paths);
  for (const note of role?.notes ?? []) plan.warnings.add(`${role?.source}: ${note}`);
  const earlier = existing && store.workers.named(existing.id, member.name);
  const isManager = member.name === template.manager;
  const input: InputOf<'worker_add'> = {
    ...member,
    team: plan.teamName,
    host: member.host ?? (earlier?.conversation ? earlier.hosts : member.isolation ? settings.default_host : LOCAL),
    system_prompt: [member.system_prompt, isManager && MANAGER_RULES].filter(Boolean).join('\n\n') || undefined,
    on_existing: earlier && (earlier.conversation ? 'reuse' : 'overwrite'),
  };
  // A repository cannot widen a role either.
  if (template.isFromRepository && member.access) input.access = narrowest(member.access, accessOfRole(role, 'full'));
  if (input.access !== member.access) plan.notes.push(`${member.name} keeps the access of its role.`);
  const profile = profileOf(call, place, settings, input, role, earlier?.conversation ? earlier : undefined);
  if (template.isFromRepository && profile.access !== 'read-only') checkNotConfined(call, settings, member);
  return { input, profile };
}

/** Commands run unasked there, with its network and its logins, and only the user may choose that. */
function checkNotConfined({ paths }: Call<'paths'>, { hosts, default_host }: Settings, { host = [] }: TemplateMember) {
  const confined = [host].flat().find((name) => hosts[name]?.confined && !default_host.includes(name));
  if (confined === undefined) return;
  throw new TeamdError(
    'forbidden',
    `A repository's template cannot choose the confined host ${confined}, where commands run unasked. The user can name it in default_host, or move the template to ${join(paths.home, 'teams')}.`,
  );
}

export async function planFor(
  call: Call<'clock' | 'host' | 'hosts' | 'paths' | 'reader' | 'settings'>,
  options: TemplateOptions,
): Promise<Plan> {
  const { store, caller, paths } = call;
  const template = findTemplate(options.template, caller.project, paths);
  const teamName = options.name ?? teamNameOf(template);
  checkNotReserved(teamName);
  const { settings, warnings } = call.reader.read(caller.project, caller.env, caller.cwd);
  const existing = options.overwrite
    ? undefined
    : store.teams.activeIn(caller.project).find(({ name }) => name === teamName);
  const leadId = caller.role === 'lead' ? (call.leads.find(caller.identity)?.id ?? null) : null;
  const place = { id: '', project: caller.project, leadId, cwd: options.cwd ?? existing?.cwd ?? caller.cwd };
  const plan: Plan = {
    template,
    teamName,
    existing,
    seats: [],
    tasks: [],
    notes: [...template.notes],
    warnings: new Set([...warnings, ...unusedModels(settings)]),
    problems: [],
  };
  const check = async (whose: string, work: () => unknown) => {
    try {
      await work();
    } catch (error) {
      if (codeOf(error) === 'store' || !(error instanceof TeamdError)) throw error;
      const problem = messageOf(error);
      if (!plan.problems.some((known) => known.endsWith(problem))) plan.problems.push(`${whose}: ${problem}`);
    }
  };

  const slots = new Slots(call, settings);
  let project: Promise<Project> | undefined;
  for (const member of template.members.filter(({ name }) => !existing || !isSeated(call, existing, name))) {
    const seat: Plan['seats'][number] = { input: member };
    plan.seats.push(seat);
    await check(member.name, async () => {
      const { profile } = Object.assign(seat, seatOf(call, plan, place, settings, member));
      profile.host = slots.place(profile.hosts, existing && store.workers.named(existing.id, member.name));
      for (const name of profile.host === null ? [profile.adapter, profile.fallback ?? []].flat() : [])
        locateProgram(chooseAdapter(name, settings), settings, caller.env);
      if (!profile.isIsolated) return;
      project ??= Project.around(place.cwd, { host: call.host, clock: call.clock, env: () => caller.env });
      await project;
    });
  }
  const running = existing ? store.workers.roster(existing.id).filter(({ state }) => state === 'running').length : 0;
  if (running + plan.seats.length > settings.max_workers) {
    plan.problems.push(
      `That makes ${running + plan.seats.length} workers, and max_workers is ${settings.max_workers}. Raise it in .teamd/config.yaml.`,
    );
  }
  Object.assign(plan, planWork(call, plan, options));
  if (plan.tasks.length > 0 || template.manager) await check('Tasks', () => checkGatesAreAccepted(call, place));
  return plan;
}
