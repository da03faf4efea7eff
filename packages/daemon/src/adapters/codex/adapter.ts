// Codex as a worker: one `codex app-server` process with one thread.
import { withoutGit } from '../../sandbox/gitless.ts';
import type { Adapter } from '../contract.ts';
import { trustFlags } from './carried-over.ts';
import { greet, startServer } from './handshake.ts';
import { readLogin } from './login.ts';
import { CodexSession } from './session.ts';
import { codexInTerminal } from './terminal.ts';
import { chooseTools } from './tools.ts';

export const codex: Adapter = {
  name: 'codex',
  command: 'codex',
  installHint: 'Install it with `npm install -g @openai/codex`.',
  loginHint: 'Run `codex login` in a terminal.',
  reportsUsd: false,
  resumesElsewhere: true,
  confinement: 'own',
  terminal: codexInTerminal,
  limitations: (options) => chooseTools(options).limitations,

  // The parser is large, and only a worker on a host needs it.
  trustIn: async (folder, env) => (await import('./saved-trust.ts')).savedTrust(folder, env),

  async findLogin(query) {
    const rpc = startServer(query);
    await greet(rpc);
    return readLogin(rpc);
  },

  async start(spec, emit) {
    const isInOwnClone = spec.sandbox?.isShared === false && chooseTools(spec).access === 'edit';
    const env = { ...spec.env, ...(isInOwnClone && withoutGit(spec.runFolder)) };
    const session = new CodexSession(startServer({ ...spec, env }, trustFlags(spec)), spec, emit);
    await session.open();
    return session;
  },
};
