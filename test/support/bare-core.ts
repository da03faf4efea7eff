// The core on a home folder of the test's choosing, for tests of the store's files. No worker can start in it.
import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TeamdError } from '@teamd/shared/errors';
import { homePaths } from '@teamd/shared/paths';
import { onTestFinished } from 'vitest';
import { Core } from '../../packages/daemon/src/core.ts';
import { Peer } from '../../packages/daemon/src/servers/peer.ts';

const LEAD = { role: 'lead', lead: { client: 'plain-client', pid: 4242, startTime: 'then' } };

export function scratchHome() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'teamd-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const [paths, project] = [homePaths(join(root, 'home')), join(root, 'project')];
  for (const folder of [paths.home, join(project, '.teamd')]) mkdirSync(folder, { recursive: true });
  return { root, paths, project };
}

/** `errors` holds what the core logged as a fault of its own. Its clock stands still. */
export async function bareCore({ paths, project }, { syncFile = async () => {}, now = Date.now() } = {}) {
  const errors = [];
  const log = {
    write() {},
    error: (during, error) => error instanceof TeamdError || errors.push(`${during}: ${error.stack}`),
  };
  const host = {
    startWorker: () => new Promise(() => {}),
    runProgram: async () => ({ status: 128, stdout: '', stderr: 'There is no git here.' }),
    end: async () => {},
    endSurvivors: async () => {},
  };
  const core = new Core({
    keepAwake: async () => undefined,
    paths,
    log,
    host,
    syncFile,
    clock: {
      now: () => now,
      uptime: () => 0,
      asleepSince: () => 0,
      after: () => () => {},
      soon: setImmediate,
      urgent: (answer) => answer,
    },
    processes: { isRunning: ({ pid }) => pid === LEAD.lead.pid, ancestorPids: (pid) => [pid] },
    web: { announce: async () => 'http://localhost' },
  });
  const { store } = core.services;
  onTestFinished(() => store.close());
  await core.start();

  const caller = (speaker) => {
    const peer = new Peer(core.services, {});
    const answer = (method, params) => peer.answer({ method, params }, new AbortController().signal, () => {});
    void answer('hello', { speaker, pid: 1, cwd: project, env: {} });
    return async (name, args = {}, requestId = randomUUID()) => (await answer('call', { name, args, requestId })).value;
  };
  return { store, errors, person: caller({ role: 'user' }), lead: caller(LEAD) };
}
