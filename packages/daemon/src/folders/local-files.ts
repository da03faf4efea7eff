// Files of the person's that git does not carry, and that a copy of their checkout needs all the same.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { realPath } from '@teamd/shared/project';
import type { Clone } from '../git/clone.ts';
import type { Project } from '../git/project.ts';
import { copy, entryAt, isWithin, remove } from '../support/files.ts';
import { notePlaced, placedIn, stampsOf } from './placed.ts';

const AGENT_FILE =
  /^((CLAUDE|AGENTS|GEMINI)(\.\w+)?\.md|\.mcp\.json|opencode\.jsonc?|\.cursorrules|\.(gemini|cursor)?ignore)$/;
const AGENT_FOLDER = String.raw`(^|/)\.(claude|codex|gemini|opencode|cursor|agents)/`;
const RULE_FOLDERS = '(agents?|commands?|hooks|policies|rules|skills?)/';
const RULE_FILES = String.raw`((settings(\.local)?|hooks|cli|mcp|opencode)\.jsonc?|config\.toml|[^/]+\.md)$`;
/** The rest of an agent's folder may be logins, conversations and other checkouts. */
const AGENT_RULES = new RegExp(`${AGENT_FOLDER}(${RULE_FOLDERS}|${RULE_FILES})`);
const MAY_HOLD_RULES = new RegExp(`${AGENT_FOLDER}($|${RULE_FOLDERS})`);
/** Agents ignore these through the person's own git settings, which not everyone has. */
const ALWAYS_LOCAL = ['CLAUDE.local.md', 'AGENTS.override.md', '.claude/settings.local.json'];

/** For a file that git has. */
export const isForAgents = (path: string) => AGENT_FILE.test(basename(path)) || new RegExp(AGENT_FOLDER).test(path);

/** What `.worktreeinclude` lists, in the way of a `.gitignore`. */
export async function includedFiles(project: Project): Promise<string[]> {
  if (!existsSync(join(project.path, '.worktreeinclude'))) return [];
  return project.git.list(['ls-files', '-z', '--others', '--ignored', '--exclude-from=.worktreeinclude']);
}

/** The project's instructions and rules for agents that git ignores. */
async function agentFiles(project: Project): Promise<string[]> {
  if (!existsSync(project.path)) return [];
  const ignored = await project.git.list([
    'ls-files',
    '-z',
    '--others',
    '--ignored',
    '--exclude-standard',
    '--directory',
  ]);
  const rulesAt = (path: string): string[] => {
    if (!path.endsWith('/')) return AGENT_FILE.test(basename(path)) || AGENT_RULES.test(path) ? [path] : [];
    const entries = MAY_HOLD_RULES.test(path) ? readdirSync(join(project.path, path), { withFileTypes: true }) : [];
    return entries.flatMap((entry) => rulesAt(`${path}${entry.name}${entry.isDirectory() ? '/' : ''}`));
  };
  return [...ignored.flatMap(rulesAt), ...ALWAYS_LOCAL];
}

/** All that a workspace gets. A gate's checkout has no agent in it. */
export async function workspaceFiles(project: Project): Promise<string[]> {
  return [...(await agentFiles(project)), ...(await includedFiles(project))];
}

/** Takes away the copies that are still as they were made, since a commit may be about to bring a file of that name. */
export async function removeCopies(clone: Clone): Promise<void> {
  const placed = placedIn(clone);
  if (placed.copied.size === 0) return;
  for (const [path, stamp] of await stampsOf(clone.path, placed.copied.keys())) {
    if (stamp && stamp !== placed.copied.get(path)) continue;
    await remove(join(clone.path, path));
    placed.copied.delete(path);
  }
  await notePlaced(clone, placed);
}

/** Copies those that the clone lacks. They are on record first, so that a crash cannot make them pass for work. */
export async function copyLocalFiles(clone: Clone, paths: string[]): Promise<void> {
  const source = (path: string) => join(clone.repository.project.path, path);
  const target = (path: string) => join(clone.path, path);
  const canBeCopied = (path: string) =>
    existsSync(source(path)) &&
    statSync(source(path)).isFile() &&
    !entryAt(target(path)) &&
    isWithin(clone.path, realPath(dirname(target(path))));
  const wanted = [...new Set(paths)].filter(canBeCopied);
  if (wanted.length === 0) return;
  const placed = placedIn(clone);
  const note = async () =>
    notePlaced(clone, { ...placed, copied: new Map([...placed.copied, ...(await stampsOf(clone.path, wanted))]) });
  await note();
  for (const path of wanted) await copy(source(path), target(path));
  await note();
}
