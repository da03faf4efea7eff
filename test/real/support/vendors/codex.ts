import { appendFileSync, mkdirSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import which from 'which';
import { Rpc } from '../../../../packages/daemon/src/adapters/codex/rpc.ts';
import { spawnAgent } from '../../../../packages/daemon/src/hosts/local/agent-process.ts';
import { systemClock } from '../../../../packages/daemon/src/support/clock.ts';
import { until } from '../../../support/until.ts';
import { realWorld } from '../real-world.ts';

const CONFIG = '.codex/config.toml';

export function appendToCodex(world, text, file = CONFIG) {
  const path = join(world.home, file);
  mkdirSync(dirname(path), { recursive: true });
  appendFileSync(path, `${text}\n`);
}

function rolloutsOf(world) {
  const folder = join(world.home, '.codex/sessions');
  return readdirSync(folder, { recursive: true })
    .filter((path) => path.endsWith('.jsonl'))
    .map((path) => join(folder, path));
}

/** Does what the person does when Codex asks them to review new hooks. */
export async function trustHooks(world) {
  const command = await which('codex', { path: world.env.PATH });
  const rpc = new Rpc(
    spawnAgent({ command, args: ['app-server'], cwd: world.project, env: world.env }, systemClock),
    systemClock,
  );
  await rpc.request('initialize', { clientInfo: { name: 'person', version: '1' } });
  const { data } = await rpc.request('hooks/list', { cwds: [world.project] });
  for (const { key, currentHash } of data[0].hooks) {
    appendToCodex(world, `[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"`);
  }
}

export const serverTable = (name, { command, args }) =>
  `[mcp_servers.${JSON.stringify(name)}]\ncommand = ${JSON.stringify(command)}\nargs = ${JSON.stringify(args)}`;

export const codex = {
  adapter: 'codex',
  command: 'codex',
  setUp: (world) =>
    appendToCodex(
      world,
      `model = "gpt-5.5"
model_provider = "scripted"
# The whole world lies in /tmp, which the sandbox would leave writable.
sandbox_workspace_write.exclude_slash_tmp = true
[model_providers.scripted]
name = "scripted"
base_url = "${world.model.url}/v1"
wire_api = "responses"`,
    ),
  logOut: (world) => world.write(join(world.home, CONFIG), ''),
  settings: [CONFIG],
  allow: (world, program) =>
    appendToCodex(world, `prefix_rule(pattern=["${program}"], decision="allow")`, '.codex/rules/default.rules'),
  restrict(world, words, action) {
    const decision = action === 'ask' ? 'prompt' : 'forbidden';
    const rule = `prefix_rule(pattern=${JSON.stringify(words.split(' '))}, decision="${decision}")`;
    appendToCodex(world, rule, '.codex/rules/default.rules');
  },
  async addStopHook(world, command) {
    world.write(join(world.home, '.codex/hooks.json'), {
      hooks: { Stop: [{ hooks: [{ type: 'command', command }] }] },
    });
    await trustHooks(world);
  },
  addServer: (world, name, server) => appendToCodex(world, serverTable(name, server)),
  shell: (cmd, input) => ({ tool: 'exec_command', input: { cmd, ...input } }),
  shellBeyondEdit: (cmd) => codex.shell(cmd, { sandbox_permissions: 'require_escalated', justification: 'It must' }),
  shellOutside: (cmd) => codex.shellBeyondEdit(cmd),
  write: (path, text) => ({
    tool: 'apply_patch',
    input: `*** Begin Patch\n*** Add File: ${path}\n${text.trimEnd().replace(/^/gm, '+')}\n*** End Patch\n`,
  }),
  read: (path) => codex.shell(`cat ${path}`),
  search: (word, path) => codex.shell(path ? `rg --hidden ${word} ${path}` : `rg ${word}`),
  teamTool: (name) => `mcp__teamd__${name}`,
  models: ['gpt-6.3-astra', 'gpt-6.2-sol'],
  effortOf: ({ body }) => body.reasoning?.effort,
  untilSaved: (world, text) =>
    until(`"${text}" to be saved`, () => rolloutsOf(world).some((path) => world.read(path).includes(text))),
  paysWith: 'provider (scripted)',
  failures: {
    login: { status: 401, error: { code: 'invalid_api_key' } },
    model: { status: 404, error: { code: 'model_not_found' } },
    limit: (resetsAt) => ({
      status: 429,
      error: { type: 'usage_limit_reached', resets_at: resetsAt / 1000 },
      headers: { 'x-codex-primary-used-percent': '100', 'x-codex-primary-reset-at': String(resetsAt / 1000) },
    }),
    overloads: [{ status: 429 }, { status: 503, error: { code: 'server_is_overloaded' } }, { status: 529 }],
    tellsReset: true,
  },
};

export async function codexWorld() {
  const world = await realWorld();
  codex.setUp(world);
  return world;
}
