import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { bash, untilSaved } from '../team.ts';

function change(world, file, changed) {
  const path = join(world.home, file);
  const before = existsSync(path) ? JSON.parse(world.read(path)) : {};
  world.write(path, { ...before, ...changed(before) });
}

export const claudeCode = {
  adapter: 'claude-code',
  command: 'claude',
  setUp(world) {
    world.env.CLAUDE_CODE_MAX_RETRIES = '2';
    change(world, '.claude/settings.json', () => ({}));
  },
  logOut(world) {
    world.env.ANTHROPIC_API_KEY = undefined;
  },
  settings: ['.claude/settings.json'],
  allow: (world, program) =>
    change(world, '.claude/settings.json', ({ permissions }) => ({
      permissions: { allow: [...(permissions?.allow ?? []), `Bash(${program}:*)`] },
    })),
  restrict: (world, words, action) =>
    change(world, '.claude/settings.json', ({ permissions }) => ({
      permissions: { ...permissions, [action]: [`Bash(${words}:*)`] },
    })),
  addStopHook: (world, command) =>
    world.write(join(world.home, '.claude/settings.json'), {
      hooks: { Stop: [{ hooks: [{ type: 'command', command }] }] },
    }),
  addServer: (world, name, server) =>
    change(world, '.claude.json', ({ mcpServers }) => ({ mcpServers: { ...mcpServers, [name]: server } })),
  shell: bash,
  shellBeyondEdit: bash,
  shellOutside: (command) => bash(command, { dangerouslyDisableSandbox: true }),
  write: (file_path, content) => ({ tool: 'Write', input: { file_path, content } }),
  read: (file_path) => ({ tool: 'Read', input: { file_path } }),
  search: (pattern, path) => ({ tool: 'Grep', input: { pattern, path, output_mode: 'content' } }),
  teamTool: (name) => `mcp__teamd__${name}`,
  models: ['claude-sonnet-4-6', 'claude-opus-4-6'],
  effortOf: ({ body }) => body.output_config?.effort,
  untilSaved,
  paysWith: 'API key (ANTHROPIC_API_KEY)',
  failures: {
    login: { status: 401, type: 'authentication_error' },
    model: { status: 404, type: 'not_found_error' },
    limit: () => ({ status: 400, message: 'You have reached your specified API usage limits.' }),
    overloads: [{ status: 429, type: 'rate_limit_error' }, { status: 529, type: 'overloaded_error' }, { status: 503 }],
  },
};
