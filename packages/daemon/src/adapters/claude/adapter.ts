// Claude Code as a worker: one lasting process that speaks stream-json.
import { CLAUDE_CODE } from '@teamd/shared/clients/claude-code';
import { projectOf } from '@teamd/shared/project';
import { type Adapter, type Session, type SessionEvent, type SessionSpec, StartFailure } from '../contract.ts';
import { isSurelyGone } from './conversations.ts';
import { prepareLaunch } from './launch.ts';
import { findLogin } from './login.ts';
import { readRemembered, userFolder } from './remembered.ts';
import { limitations } from './rights.ts';
import { ClaudeSession } from './session.ts';
import { claudeInTerminal } from './terminal.ts';

/** A worker pays with the user's present login, which need not be the one under which its conversation began. */
const ACCOUNT_SWITCH = '--allow-account-switch';

async function startSession(spec: SessionSpec, emit: (event: SessionEvent) => void): Promise<Session> {
  const { program, env, conversation } = prepareLaunch(spec);
  const attempt = async (flags: string[]): Promise<Session> => {
    const child = spec.spawn({ ...program, args: [...program.args, ...flags] }, env);
    const session = new ClaudeSession(child, spec, conversation, emit);
    try {
      await session.initialize();
      return session;
    } catch (error) {
      // A version from before that flag resumes under any login.
      if (flags.length > 0 && child.stderrTail().includes(`unknown option '${ACCOUNT_SWITCH}'`)) return attempt([]);
      throw error;
    }
  };
  return attempt(spec.conversation ? [ACCOUNT_SWITCH] : []);
}

export const claudeCode: Adapter = {
  name: CLAUDE_CODE,
  command: 'claude',
  installHint: 'Install it with `npm install -g --allow-scripts=@anthropic-ai/claude-code @anthropic-ai/claude-code`.',
  loginHint: 'Run `claude` in a terminal and log in with /login, or check ANTHROPIC_API_KEY.',
  reportsUsd: true,
  resumesElsewhere: true,
  confinement: 'machine',
  terminal: claudeInTerminal,
  limitations,

  findLogin,

  trustIn: async (folder, env) =>
    readRemembered(env)(projectOf(folder, '')).hasTrustDialogAccepted ? 'trusted' : undefined,

  async start(spec, emit) {
    try {
      return await startSession(spec, emit);
    } catch (error) {
      const isMissed = error instanceof StartFailure && error.failure.cause === 'conversation_gone';
      if (!isMissed || !spec.conversation || isSurelyGone(spec.conversation, spec.env)) throw error;
      const detail = `${error.message}. It is in ${userFolder(spec.env)}, unreadable or stored twice. Fix that, or add the worker with on_existing "overwrite".`;
      throw new StartFailure({ ...error.failure, cause: 'other', detail });
    }
  },
};
