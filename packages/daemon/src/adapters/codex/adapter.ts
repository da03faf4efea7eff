// Codex as a worker: one `codex app-server` process with one thread.
import type { Adapter } from '../contract.ts';
import { Rpc } from './rpc.ts';
import { CodexSession } from './session.ts';
import { chooseTools } from './tools.ts';

export const codex: Adapter = {
  name: 'codex',
  command: 'codex',
  installHint: 'Install it with `npm install -g @openai/codex`.',
  loginHint: 'Run `codex login` in a terminal.',
  reportsUsd: false,
  resumesElsewhere: true,
  confinement: 'own',
  limitations: (options) => chooseTools(options).limitations,

  async start(spec, emit) {
    const child = spec.spawn({ ...spec.program, args: [...spec.program.args, 'app-server'] }, spec.env);
    const session = new CodexSession(new Rpc(child, spec.clock), spec, emit);
    await session.open();
    return session;
  },
};
