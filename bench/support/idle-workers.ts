// Workers whose CLI does nothing, so that the benchmark can drive their relays itself.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { McpClient } from '../../test/fakes/mcp-client.mjs';

export const programPath = (name) => fileURLToPath(new URL(`../programs/${name}.mjs`, import.meta.url));

export function idleWorkerWorld(stage, config = {}) {
  const adapters = { 'claude-code': { command: process.execPath, args: [programPath('idle-worker')] } };
  return stage.fakeWorld({ config: { adapters, ...config } });
}

export async function openRelay(world, env, home = world.paths.home) {
  const args = [join(world.dist, 'relay.cjs'), '--home', home];
  const relay = new McpClient({ command: process.execPath, args, cwd: world.project, env: { ...world.env, ...env } });
  world.track(relay.pid);
  await relay.initialize('worker');
  return relay;
}

/** Adds a worker. Returns the environment that makes a relay its own. */
export async function addIdleWorker(world, lead, name) {
  const file = join(world.root, `${name}.json`);
  await lead.call('worker_add', { name, env: { ENVIRONMENT_FILE: file } });
  return JSON.parse(readFileSync(file, 'utf8'));
}
