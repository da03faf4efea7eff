// Files are read at every call, so an edit needs no restart.
import { join } from 'node:path';
import { codeOf, messageOf, TeamdError } from '@teamd/shared/errors';
import type { HomePaths } from '@teamd/shared/paths';
import { oneLine, shorten } from '@teamd/shared/text';
import { checkStaysInProject, filesIn, unreadIn } from '../folders.ts';
import { roleName } from '../role.ts';
import { nameOfFile } from '../role-file.ts';
import { BUILT_IN_TEMPLATES } from './built-in.ts';
import type { Template } from './template.ts';
import { readTemplateFile } from './template-file.ts';

const EXTENSIONS = ['.yaml', '.yml'];
const LISTED_CHARS = 2_000;

const squadFolder = (project: string) => join(project, '.squad', 'teams');

interface Entry {
  /** A subfolder, which is never read, has none. */
  name?: string;
  isFromRepository: boolean;
  /** Why it is not read. */
  problem?: string;
  read(): Template;
}

function entriesIn(folder: string, project: string, paths: HomePaths): Entry[] {
  const isFromRepository = folder !== join(paths.home, 'teams');
  const files = filesIn({ path: folder, extensions: EXTENSIONS, hasAgentFiles: false });
  const last = new Map(files.map((path) => [nameOfFile(path), path]));
  const readFile = (path: string) => {
    const twin = last.get(nameOfFile(path));
    if (twin !== path) throw new TeamdError('config', `${path} and ${twin} have the same name. Rename or delete one.`);
    if (isFromRepository) checkStaysInProject(path, project, paths);
    return readTemplateFile(path, isFromRepository);
  };
  const unread = folder === squadFolder(project) ? [] : unreadIn(folder, EXTENSIONS);
  return [
    ...files.map((path) => ({ name: nameOfFile(path), isFromRepository, read: () => readFile(path) })),
    ...unread.map(({ name, problem }) => ({
      name,
      isFromRepository,
      problem,
      read(): never {
        throw new TeamdError('config', problem);
      },
    })),
  ];
}

/** In the order in which they win a name. */
function entries(project: string, paths: HomePaths): Entry[] {
  // In the home folder, the project's folder is the user's own.
  const folders = new Set([join(project, '.teamd', 'teams'), join(paths.home, 'teams'), squadFolder(project)]);
  const files = [...folders].flatMap((folder) => {
    try {
      return entriesIn(folder, project, paths);
    } catch (error) {
      if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return [];
      throw new TeamdError('config', `Cannot read ${folder} (${messageOf(error)}). Make it readable.`);
    }
  });
  return [...files, ...BUILT_IN_TEMPLATES.map((one) => ({ name: one.name, isFromRepository: false, read: () => one }))];
}

/** Whoever asks for `review` counts on nothing being changed or run, also in a stranger's branch. */
function confined(template: Template, replaced: Template | undefined): Template {
  const isReadOnly = ({ members }: Template) => members.every(({ access }) => access === 'read-only');
  const noted = (note: string) => [...template.notes, note];
  if (replaced && isReadOnly(replaced) && !isReadOnly(template)) {
    const members = template.members.map((member) => ({ ...member, access: 'read-only' as const }));
    return {
      ...template,
      members,
      notes: noted(`It is read-only, like the one that it replaces (${replaced.source}).`),
    };
  }
  if (!template.members.some(({ access }) => access === 'full')) return template;
  const members = template.members.map((one) => (one.access === 'full' ? { ...one, access: undefined } : one));
  return { ...template, members, notes: noted('"access: full" is ignored in a template from a repository.') };
}

/** A broken file keeps its name: to start another template in its place would drop its limits. */
function winner(all: Entry[], name: string): Template | undefined {
  const named = all.filter((entry) => entry.name === name);
  const template = named[0]?.read();
  if (!template?.isFromRepository) return template;
  return confined(template, named.find(({ isFromRepository }) => !isFromRepository)?.read());
}

const namesIn = (all: Entry[]) => [...new Set(all.flatMap(({ name }) => name ?? []))].sort();

export function listTemplates(project: string, paths: HomePaths): { templates: Template[]; problems: string[] } {
  const all = entries(project, paths);
  const problems = all.flatMap(({ name, problem }) => (name === undefined && problem) || []);
  const templates = namesIn(all).flatMap((name) => {
    try {
      return winner(all, name) ?? [];
    } catch (error) {
      problems.push(messageOf(error));
      return [];
    }
  });
  return { templates, problems };
}

export function findTemplate(name: string, project: string, paths: HomePaths): Template {
  const all = entries(project, paths);
  const template = winner(all, roleName(name).replace(/\.ya?ml$/, ''));
  if (template) return template;
  const names = shorten(namesIn(all).join(', '), LISTED_CHARS);
  throw new TeamdError(
    'not_found',
    `There is no template "${oneLine(name, 100)}". Name one of: ${names}. Your own go in .teamd/teams.`,
  );
}
