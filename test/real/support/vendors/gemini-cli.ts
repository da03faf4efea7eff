import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '../../../support/until.ts';

const SETTINGS = '.gemini/settings.json';

export function changeGemini(world, changed) {
  const path = join(world.home, SETTINGS);
  const before = JSON.parse(world.read(path));
  world.write(path, { ...before, ...changed(before) });
}

function chatsOf(world) {
  const folder = join(world.home, '.gemini/tmp');
  return readdirSync(folder, { recursive: true })
    .filter((path) => path.endsWith('.jsonl'))
    .map((path) => join(folder, path));
}

const shell = (command) => ({ tool: 'run_shell_command', input: { command } });

export const geminiCli = {
  adapter: 'gemini-cli',
  command: 'gemini',
  setUp(world) {
    Object.assign(world.env, { GEMINI_API_KEY: 'scripted-key', GOOGLE_GEMINI_BASE_URL: world.model.url });
    // Without a key, Google's library would look for the metadata server of a cloud machine.
    world.env.METADATA_SERVER_DETECTION = 'none';
    world.write(join(world.home, SETTINGS), {
      security: { auth: { selectedType: 'gemini-api-key' } },
      privacy: { usageStatisticsEnabled: false },
      // The default, `auto`, asks another model first.
      model: { name: 'gemini-2.5-pro' },
    });
  },
  logOut(world) {
    world.env.GEMINI_API_KEY = undefined;
  },
  settings: [SETTINGS],
  allow: (world, program) =>
    world.write(
      join(world.home, `.gemini/policies/${program}.toml`),
      `[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "${program}"\ndecision = "allow"\npriority = 999\n`,
    ),
  restrict: (world, words, action) =>
    world.write(
      join(world.home, `.gemini/policies/${action}.toml`),
      `[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "${words}"\ndecision = "${action === 'ask' ? 'ask_user' : action}"\npriority = 1\n`,
    ),
  addStopHook: (world, command) =>
    changeGemini(world, () => ({ hooks: { AfterAgent: [{ hooks: [{ type: 'command', command }] }] } })),
  addServer: (world, name, server) =>
    changeGemini(world, ({ mcpServers }) => ({ mcpServers: { ...mcpServers, [name]: server } })),
  shell,
  shellBeyondEdit: shell,
  shellOutside: (command) => shell(`leave-sandbox && ${command}`),
  write: (file_path, content) => ({ tool: 'write_file', input: { file_path, content } }),
  writesOnlyInside: true,
  read: (file_path) => ({ tool: 'read_file', input: { file_path } }),
  search: (pattern, dir_path) => ({ tool: 'grep_search', input: { pattern, dir_path } }),
  teamTool: (name) => `mcp_teamd_${name}`,
  models: ['gemini-2.5-pro', 'gemini-2.5-flash-lite'],
  untilSaved: (world, text) =>
    until(`"${text}" to be saved`, () => chatsOf(world).some((path) => world.read(path).includes(text))),
  paysWith: 'API key (Gemini API)',
  failures: {
    login: { status: 400, message: 'API key not valid. Please pass a valid API key.' },
    model: { status: 404, message: 'Requested entity was not found.' },
    limit: (resetsAt) => ({
      status: 429,
      details: [
        {
          '@type': 'type.googleapis.com/google.rpc.RetryInfo',
          retryDelay: `${Math.round((resetsAt - Date.now()) / 1000)}s`,
        },
      ],
    }),
    overloads: [
      { status: 429, message: 'You exceeded your current quota. Please retry in 90s.' },
      { status: 503, message: 'The model is overloaded. Please retry in 90s.' },
    ],
    tellsReset: true,
  },
};
