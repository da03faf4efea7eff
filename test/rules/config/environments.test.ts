import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { inheritable, redactor } from '../../../packages/daemon/src/config/environments.ts';
import { findProgram } from '../../../packages/daemon/src/support/find-program.ts';

test("a worker inherits its lead's login and settings, and nothing of its conversation", () => {
  const kept = { PATH: '/bin', CLAUDE_CODE_OAUTH_TOKEN: 'a', CLAUDE_CODE_USE_BEDROCK: '1', CLAUDE_CONFIG_DIR: '/c' };
  const dropped = `CLAUDECODE CLAUDE_PID CLAUDE_CODE_SESSION_ID CLAUDE_CODE_MESSAGING_SOCKET CLAUDE_CODE_MESSAGING_TOKEN
    CLAUDE_CODE_ENTRYPOINT CLAUDE_CODE_SSE_PORT CLAUDE_PROJECT_DIR CLAUDE_ENV_FILE TEAMD_WORKER TEAMD_WORKER_TOKEN`;
  const env = { ...kept, ...Object.fromEntries(dropped.split(/\s+/).map((name) => [name, 'x'])) };
  expect(inheritable(env)).toEqual(kept);
});

test('explicit values and inherited secrets are hidden, also inside JSON', () => {
  const redact = redactor(
    { ANTHROPIC_API_KEY: 'sk-ant-123', PGPASSWORD: 'sk-ant-123-more', DATABASE_URL: 'postgres://me:hunter22@db/x' },
    { PLAIN: 'say "$&"', PIN_SECRET: '4711' },
  );
  expect(redact('sk-ant-123 sk-ant-123-more me:hunter22@db 4711')).toBe('[hidden] [hidden] me:[hidden]@db [hidden]');
  expect(redact(JSON.stringify({ command: 'say "$&"' }))).toBe('{"command":"[hidden]"}');
});

test('ordinary and very short values stay readable', () => {
  const inherited = { PWD: '/home/ada', GIT_AUTHOR_NAME: 'Ada Lovelace', MAX_THINKING_TOKENS: '100000', MY_KEY: '' };
  const text = 'Ada Lovelace has 100000 files in /home/ada, which is true';
  expect(redactor(inherited, { DEBUG: '1', CI: 'true' })(text)).toBe(text);
});

test('a program is looked up on the given PATH alone', () => {
  expect(findProgram('node', { PATH: dirname(process.execPath) })).toBe(process.execPath);
  expect(findProgram('node', { PATH: import.meta.dirname })).toBeUndefined();
  expect(findProgram(process.execPath, {})).toBe(process.execPath);
});
