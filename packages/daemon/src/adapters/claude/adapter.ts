// Claude Code as a worker: one lasting process that speaks stream-json.
import { randomUUID } from 'node:crypto';
import { CLAUDE_CODE } from '@teamd/shared/clients/claude-code';
import type { Adapter } from '../contract.ts';
import { prepareLaunch } from './launch.ts';
import { limitations } from './rights.ts';
import { ClaudeSession } from './session.ts';

export const claudeCode: Adapter = {
  name: CLAUDE_CODE,
  command: 'claude',
  installHint: 'Install it with `npm install -g @anthropic-ai/claude-code`.',
  loginHint: 'Run `claude` in a terminal and log in with /login, or check ANTHROPIC_API_KEY.',
  reportsUsd: true,
  resumesElsewhere: true,
  confinement: 'machine',
  limitations,

  async start(spec, emit) {
    const conversation = spec.conversation ?? randomUUID();
    const { program, env } = prepareLaunch(spec, conversation);
    const session = new ClaudeSession(spec.spawn(program, env), spec, conversation, emit);
    await session.initialize();
    return session;
  },
};
