// One adapter's session on its real CLI, without the daemon.

import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import which from 'which';
import type { AgentProcess } from '../../../packages/daemon/src/adapters/contract.ts';
import { adapterNamed } from '../../../packages/daemon/src/adapters/registry.ts';
import { spawnAgent } from '../../../packages/daemon/src/hosts/local/agent-process.ts';
import { systemClock } from '../../../packages/daemon/src/support/clock.ts';
import { until } from '../../support/until.ts';

const PROBE_SERVER = fileURLToPath(new URL('probe-server.mjs', import.meta.url));

/** An MCP server that `startedServers` lists once it has run. */
export function probeServer(world, name) {
  mkdirSync(join(world.root, 'started'), { recursive: true });
  return { command: process.execPath, args: [PROBE_SERVER, join(world.root, 'started', name)] };
}

export const startedServers = (world) => readdirSync(join(world.root, 'started')).sort();

export async function startSession(name, world, options = {}) {
  const adapter = adapterNamed(name);
  const events = [];
  let child: AgentProcess;
  const spec = {
    program: { command: await which(adapter.command, { path: world.env.PATH }), args: [] },
    cwd: world.project,
    env: world.env,
    runFolder: mkdtempSync(join(world.root, 'run-')),
    teamFolder: join(world.root, 'team'),
    instructions: 'You are "alice", a worker.',
    relay: probeServer(world, 'relay'),
    relayEnv: {},
    teamTools: ['ping'],
    access: 'edit',
    spawn(program, env) {
      child = spawnAgent({ ...program, cwd: spec.cwd, env }, systemClock);
      return child;
    },
    clock: systemClock,
    ...options,
  };
  const session = await adapter.start(
    spec,
    (event) => ['activity', 'login'].includes(event.type) || events.push(event),
  );
  let taken = 0;
  return {
    session,
    events,
    model: world.model.agent('alice'),
    send(text) {
      const id = randomUUID();
      session.send({ id, text });
      return id;
    },
    /** The next event of this type. */
    async next(type) {
      const find = () => events.findIndex((event, index) => index >= taken && event.type === type) + 1;
      taken = await until(() => `${type} after ${JSON.stringify(events)}`, find);
      return events[taken - 1];
    },
    async stop() {
      process.kill(child.pid, 'SIGTERM');
      await child.exited;
    },
  };
}

/** One turn of these steps, in which every approval is denied. Gives each step's result, and what was asked for. */
export async function playTurn({ model, session, events, send, next }, steps = [], text = 'Go') {
  const start = events.length;
  const approvals = () => events.slice(start).filter(({ type }) => type === 'approval');
  send(text);
  let request = await model.next();
  const first = request;
  const results = [];
  for (const step of steps) {
    request.answer(step);
    await until('the result of a step', () => {
      for (const { id } of approvals()) session.answer(id, { allow: false, reason: 'No' });
      return model.untaken > 0;
    });
    request = await model.next();
    results.push(request.fresh);
  }
  request.answer({ text: 'Done' });
  await next('turn_ended');
  return { first, results, asked: approvals().map(({ request }) => request) };
}
