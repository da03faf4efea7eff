import { join } from 'node:path';

const CONFIG = '.config/opencode/opencode.json';
/** OpenCode adds this to any config that lacks it. */
const $schema = 'https://opencode.ai/config.json';

export function changeOpenCode(world, changed) {
  const path = join(world.home, CONFIG);
  const before = JSON.parse(world.read(path));
  world.write(path, { ...before, ...changed(before) });
}

const shell = (command) => ({ tool: 'bash', input: { command, description: 'Runs a command' } });

export const openCode = {
  adapter: 'opencode',
  command: 'opencode',
  setUp(world) {
    for (const part of ['MODELS_FETCH', 'AUTOUPDATE', 'LSP_DOWNLOAD', 'DEFAULT_PLUGINS']) {
      world.env[`OPENCODE_DISABLE_${part}`] = '1';
    }
    world.env.npm_config_offline = 'true';
    const model = {
      variants: { high: { reasoningEffort: 'high' }, low: { reasoningEffort: 'low' } },
      cost: { input: 1, output: 2 },
    };
    const scripted = {
      npm: '@ai-sdk/openai-compatible',
      options: { baseURL: `${world.model.url}/v1`, apiKey: 'scripted-key' },
      models: { first: model, second: model },
    };
    world.write(join(world.home, CONFIG), { $schema, model: 'scripted/first', provider: { scripted } });
  },
  logOut(world) {
    world.write(join(world.home, CONFIG), { $schema });
    // It takes the key of any provider for a login.
    world.env.ANTHROPIC_API_KEY = undefined;
  },
  settings: [CONFIG],
  allow: (world, program) =>
    changeOpenCode(world, ({ permission }) => ({
      permission: { bash: { ...permission?.bash, [`${program} *`]: 'allow' } },
    })),
  restrict: (world, words, action) =>
    changeOpenCode(world, ({ permission }) => ({
      permission: { bash: { ...permission?.bash, [`${words} *`]: action } },
    })),
  addServer: (world, name, { command, args }) =>
    changeOpenCode(world, ({ mcp }) => ({ mcp: { ...mcp, [name]: { type: 'local', command: [command, ...args] } } })),
  shell,
  shellBeyondEdit: shell,
  shellOutside: (command) => shell(`leave-sandbox && ${command}`),
  write: (filePath, content) => ({ tool: 'write', input: { filePath, content } }),
  read: (filePath) => ({ tool: 'read', input: { filePath } }),
  search: (pattern, path) => ({ tool: 'grep', input: { pattern, path } }),
  teamTool: (name) => `teamd_${name}`,
  models: ['scripted/first', 'scripted/second'],
  effortOf: ({ body }) => body.reasoning_effort,
  // It builds each request from its database.
  async untilSaved() {},
  paysWith: 'provider (scripted)',
  failures: {
    login: { status: 401 },
    model: { status: 404 },
    limit: (resetsAt) => ({
      status: 429,
      message: 'Rate limit reached',
      headers: { 'retry-after': new Date(resetsAt).toUTCString() },
    }),
    overloads: [
      { status: 429, message: 'Rate limit reached', headers: { 'retry-after-ms': '1' } },
      { status: 529, message: 'Overloaded', headers: { 'retry-after': '90' } },
      { status: 503, headers: { 'retry-after-ms': '1' } },
    ],
    tellsReset: true,
  },
};
