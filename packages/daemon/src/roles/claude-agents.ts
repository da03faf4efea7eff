// What the fields of Claude Code's own agent files mean for a role.
import { join } from 'node:path';
import { CLAUDE_CODE } from '@teamd/shared/clients/claude-code';
import type { Environment } from '@teamd/shared/names';
import type { Role } from './role.ts';

/** They change how Claude Code shows or runs a subagent. Hooks and servers would run a repository's programs. */
export const UNUSED_KEYS = ['hooks', 'mcpservers', 'skills', 'maxturns', 'memory', 'background', 'isolation', 'color'];

const MODEL_ALIAS = /^(sonnet|opus|opusplan|haiku|fable)(\[1m\])?$/i;

export const projectAgentsFolder = (project: string) => join(project, '.claude', 'agents');

export const userAgentsFolder = (env: Environment, home: string) =>
  join(env.CLAUDE_CONFIG_DIR || join(home, '.claude'), 'agents');

/** A model that only Claude Code knows ties the role to it. */
export function adapterForModel(model: string | undefined, isAgentFile: boolean): string | undefined {
  return model && (isAgentFile || MODEL_ALIAS.test(model)) ? CLAUDE_CODE : undefined;
}

/** No mode stands for full access. */
export const ACCESS_OF_MODE: Record<string, Role['access']> = {
  default: 'edit',
  manual: 'edit',
  acceptEdits: 'edit',
  auto: 'edit',
  dontAsk: 'edit',
  plan: 'read-only',
  bypassPermissions: undefined,
};
