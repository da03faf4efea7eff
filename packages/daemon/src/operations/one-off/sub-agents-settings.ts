// The environment variables of a sub-agents-mcp entry, which keep their meaning for `run_agent`.
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { CLAUDE_CODE } from '@teamd/shared/clients/claude-code';
import { TeamdError } from '@teamd/shared/errors';
import type { Environment } from '@teamd/shared/names';
import { vendorWord } from '@teamd/shared/operations/operation';
import { oneLine } from '@teamd/shared/text';
import * as z from 'zod';
import { SETTINGS_FILE_VARIABLE } from '../../adapters/claude/chosen-settings.ts';
import type { Access } from '../../adapters/contract.ts';
import type { Settings } from '../../config/settings.ts';
import type { Role } from '../../roles/catalogue.ts';
import { checkAdapters, chooseAdapter } from '../../workers/programs.ts';

const DEFAULT_TIMEOUT_MS = 300_000;
const DEFAULT_TYPE = 'cursor';
const ACCESS: Record<string, Access> = { 'read-only': 'read-only', 'safe-edit': 'edit', yolo: 'full' };
const SETTINGS_VARIABLES: Record<string, string> = {
  [CLAUDE_CODE]: SETTINGS_FILE_VARIABLE,
  codex: 'CODEX_HOME',
  cursor: 'CURSOR_CONFIG_DIR',
};

/** Each description ends the sentence "NAME must be ...". */
const VARIABLES = {
  AGENT_TYPE: z.string().toLowerCase(),
  AGENT_PERMISSION: z.enum(Object.keys(ACCESS)).describe('read-only, safe-edit or yolo'),
  AGENT_MODEL: vendorWord.describe('the name of a model'),
  AGENT_EFFORT: vendorWord.describe('a level of effort, such as high'),
  EXECUTION_TIMEOUT_MS: z.coerce.number().int().positive().describe('a whole number of milliseconds above 0'),
  SESSION_ENABLED: z.string().transform((value) => value.toLowerCase() === 'true'),
  SESSION_RETENTION_DAYS: z.coerce.number().positive().describe('a number of days above 0'),
};

function read<Name extends keyof typeof VARIABLES>(env: Environment, name: Name) {
  const text = env[name]?.trim();
  if (!text) return undefined;
  const { data, error } = VARIABLES[name].safeParse(text);
  if (error) throw new TeamdError('config', `${name} must be ${VARIABLES[name].description}. Correct or unset it.`);
  return data as z.output<(typeof VARIABLES)[Name]>;
}

function adapterOfType(type: string, settings: Settings): string {
  try {
    return chooseAdapter(type, settings).name;
  } catch {
    throw new TeamdError(
      'config',
      `AGENT_TYPE=${oneLine(type, 80)} is not supported. Use claude, codex, gemini, opencode or cursor, or define an ACP agent of that name under \`adapters\` in your config.yaml.`,
    );
  }
}

export type EntrySettings = ReturnType<typeof readEntrySettings>;

export function readEntrySettings(env: Environment, settings: Settings) {
  const type = read(env, 'AGENT_TYPE');
  const isSessionEnabled = read(env, 'SESSION_ENABLED');
  return {
    adapter: type && adapterOfType(type, settings),
    access: ACCESS[read(env, 'AGENT_PERMISSION') ?? (env.AGENTS_DIR ? 'safe-edit' : '')],
    model: read(env, 'AGENT_MODEL'),
    effort: read(env, 'AGENT_EFFORT'),
    timeoutMs: read(env, 'EXECUTION_TIMEOUT_MS') ?? DEFAULT_TIMEOUT_MS,
    remembers: isSessionEnabled ?? true,
    retentionDays: read(env, 'SESSION_RETENTION_DAYS') ?? (isSessionEnabled ? 1 : undefined),
    // These do not change what the agent does, so they are no reason to refuse the run.
    warnings: [
      env.SESSION_DIR && 'SESSION_DIR is not supported: the CLI keeps its own conversations. Unset it.',
      // Without AGENTS_DIR, it is another program's variable.
      env.AGENTS_DIR && env.LOG_LEVEL && 'LOG_LEVEL is not supported: see `teamd logs` instead. Unset it.',
    ],
  };
}

/** An entry that named no AGENT_TYPE ran its agents on Cursor. Without Cursor, it cannot have been such an entry. */
export function impliedAdapter(role: Role, env: Environment, settings: Settings): string | undefined {
  if (dirname(role.source) !== env.AGENTS_DIR) return undefined;
  return checkAdapters(settings, env).find(({ name, path }) => name === DEFAULT_TYPE && path)?.name;
}

/** `base` is where a relative path starts. */
export function environmentFor(adapter: string, env: Environment, base: string): Environment {
  const key = adapter === 'cursor' && env.CLI_API_KEY ? { CURSOR_API_KEY: env.CURSOR_API_KEY || env.CLI_API_KEY } : {};
  if (!env.AGENTS_SETTINGS_PATH) return { ...env, ...key };
  const variable = SETTINGS_VARIABLES[adapter];
  const path = resolve(base, env.AGENTS_SETTINGS_PATH);
  if (!variable) throw new TeamdError('config', `AGENTS_SETTINGS_PATH is not supported with ${adapter}. Unset it.`);
  if (!existsSync(path)) {
    throw new TeamdError('config', `AGENTS_SETTINGS_PATH names ${path}, which does not exist. Correct or unset it.`);
  }
  return { ...env, ...key, [variable]: path };
}
