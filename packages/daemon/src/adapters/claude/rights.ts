// How a worker's access and its role's tools are put to Claude Code.

import { SERVER_NAME } from '@teamd/shared/names';
import { platform } from '@teamd/shared/platform/index';
import { checkoutOf, realPath } from '@teamd/shared/project';
import { SETTINGS_FILES, SETTINGS_FOLDERS } from '../../sandbox/places.ts';
import { hasChangedSettings } from '../changed-settings.ts';
import type { SessionSpec, WorkerOptions } from '../contract.ts';
import { type Origin, originOf } from '../origin.ts';
import { canEdit, partialToolsNote, READING_TOOLS, readRoleTools } from '../role-tools.ts';
import { forCopy, narrowingRules, permissionsIn } from './project-rules.ts';
import { projectFolders } from './project-servers.ts';

const PROJECT_SETTINGS = [
  '.mcp.json',
  ...['settings.json', 'settings.local.json', 'hooks', 'agents', 'commands', 'rules', 'skills'].map(
    (name) => `.claude/${name}`,
  ),
];
const EFFORTS = ['low', 'medium', 'high', 'xhigh', 'max'];

export function permissionMode({ access, leadMode, tools }: SessionSpec): string {
  if (access === 'read-only') return 'default';
  // Claude Code does not start in that mode as root. It then asks, and the session allows.
  if (access === 'full') return process.getuid?.() === 0 ? 'acceptEdits' : 'bypassPermissions';
  // The other modes let `rm`, `mv` and `sed -i` run unasked.
  if (!canEdit(tools)) return 'default';
  return leadMode === 'auto' ? 'auto' : 'acceptEdits';
}

export function allowsEveryRequest(spec: SessionSpec): boolean {
  return spec.access === 'full' && permissionMode(spec) !== 'bypassPermissions';
}

/** Claude Code guards its own settings, and knows nothing of teamd's or of other agents'. */
export function guardingConfig({ access, cwd }: SessionSpec): Record<string, unknown> {
  const top = platform.posixPath(realPath(checkoutOf(cwd) ?? cwd));
  const paths = [...SETTINGS_FOLDERS.map((folder) => `${folder}/**`), ...SETTINGS_FILES];
  return access === 'edit' ? { permissions: { ask: paths.map((path) => `Edit(/${top}/${path})`) } } : {};
}

/** The built-in tools that stay. Absent: all. */
function builtInTools({ access, tools }: WorkerOptions): string[] | undefined {
  const named = tools && readRoleTools(tools).builtIn;
  return access === 'read-only' ? READING_TOOLS.filter((tool) => named?.includes(tool) ?? true) : named;
}

/** The project's deny rules. They only narrow, so they hold although the rest of its settings is left out. */
function deniedByProject(cwd: string, origin: Origin | undefined): string[] {
  const denials = (folder: string) => narrowingRules('deny', folder);
  if (!origin) return projectFolders(cwd).flatMap(denials);
  return [...projectFolders(origin.folder), ...origin.folders.map(origin.inCopy)]
    .flatMap(denials)
    .flatMap((rule) => [rule, forCopy(rule, origin)]);
}

interface Restrictions {
  args: string[];
  settings: Record<string, unknown>;
  env: Record<string, string>;
}

export function restrictionsOf(spec: SessionSpec, chosen: Record<string, unknown>): Restrictions {
  const tools = builtInTools(spec);
  const args = tools ? ['--tools', tools.join(',')] : [];
  const servers = spec.tools && [SERVER_NAME, ...readRoleTools(spec.tools).servers];
  const settings = servers ? { allowedMcpServers: servers.map((serverName) => ({ serverName })) } : {};
  const isReadOnly = spec.access === 'read-only';
  if (!isReadOnly && !hasChangedSettings(spec, PROJECT_SETTINGS)) return { args, settings, env: {} };
  const origin = originOf(spec);
  const checkout = origin?.copy ?? checkoutOf(spec.cwd) ?? spec.cwd;
  const folders = [...new Set([checkout, spec.cwd])].flatMap((folder) => ['--add-dir', folder]);
  const deny = [...permissionsIn(chosen).deny, ...deniedByProject(spec.cwd, origin)];
  return {
    // A repository's settings can name programs: hooks, plugins, a key helper, variables that preload code.
    args: [...args, ...(isReadOnly ? ['--strict-mcp-config'] : []), '--setting-sources', 'user', ...folders],
    settings: isReadOnly ? { permissions: { deny } } : settings,
    // Its CLAUDE.md goes with its settings, and comes back as that of an added folder.
    env: { CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD: '1' },
  };
}

export function limitations({ access, tools, effort }: WorkerOptions): string[] {
  const unknownEffort = effort && !EFFORTS.includes(effort);
  return [
    ...(unknownEffort ? [`Claude Code knows no effort "${effort}", only ${EFFORTS.join(', ')}.`] : []),
    ...(tools && access !== 'read-only' ? partialToolsNote('Claude Code', readRoleTools(tools)) : []),
  ];
}
