import type { ShownTemplate } from '@teamd/shared/operations/templates';
import { findTemplate, listTemplates } from '../../roles/templates/catalogue.ts';
import type { Template } from '../../roles/templates/template.ts';
import type { Entry } from '../../tasks/create.ts';
import type { Handler } from '../call.ts';
import { planFor } from './plan.ts';

function shown({
  isFromRepository: _,
  members,
  tasks,
  ...template
}: Omit<Template, 'tasks'> & { tasks: Entry[] }): ShownTemplate {
  // The key of a backlog's item means nothing to a reader.
  const titles = new Map(tasks.flatMap(({ source, title }) => (source ? [[source, title]] : [])));
  return {
    ...template,
    members: members.map(({ name, role, adapter, model, access, isolation, host }) => ({
      name,
      role,
      adapter,
      model,
      access,
      isolation,
      host: host && [host].flat().join(', '),
    })),
    tasks: tasks.map(({ title, assignee, role, reviewer, depends_on }) => ({
      title,
      assignee,
      role,
      reviewer,
      depends_on: depends_on?.map((key) => titles.get(key) ?? key),
    })),
  };
}

export const showTemplates: Handler<'templates', 'paths'> = ({ name }, { caller, paths }) => {
  if (name !== undefined) return { templates: [shown(findTemplate(name, caller.project, paths))], problems: [] };
  const { templates, problems } = listTemplates(caller.project, paths);
  return { templates: templates.map(shown), problems };
};

export const showPlan: Handler<'template_plan', 'clock' | 'host' | 'hosts' | 'paths' | 'reader' | 'settings'> = async (
  options,
  call,
) => {
  const { template, teamName, existing, seats, tasks, notes, warnings, problems } = await planFor(call, options);
  const members = seats.map(({ input, profile }) =>
    profile
      ? {
          ...input,
          adapter: profile.adapter,
          model: profile.model ?? undefined,
          access: profile.access,
          host: profile.host ?? undefined,
          isolation: profile.isIsolated ? ('worktree' as const) : undefined,
        }
      : input,
  );
  if (existing?.leadId) problems.push(`An agent leads the team "${teamName}". Choose another name with --team.`);
  return {
    team: teamName,
    exists: existing !== undefined,
    template: shown({ ...template, members, tasks, notes: [...notes, ...warnings] }),
    problems,
  };
};
