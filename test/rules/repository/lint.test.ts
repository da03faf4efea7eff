import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { findProblems } from '../../../scripts/lint/problems.mjs';

const problemsIn = (files) => findProblems(Object.keys(files), (path) => files[path]);
const inSource = (folder, text) => problemsIn({ [`packages/${folder}/file.ts`]: text });

test.each([
  ['shared/src', '../../daemon/src/daemon.ts'],
  ['shared/src', 'node-ipc'],
  ['shared/src', 'zod'],
  ['relay/src', '../../daemon/src/store/store.ts'],
  ['relay/src', '@teamd/daemon'],
  ['relay/src', '../../shared/src/text.ts'],
  ['hooks/src', 'zod'],
  ['hooks/src', '@teamd/shared/operations/table'],
  ['hooks/src', '@teamd/shared/wire/ipc'],
  ['cli/src', '@modelcontextprotocol/sdk/client/index.js'],
  ['cli/src', '../../web/src/app.tsx'],
  ['cli/src', '../../../test/support/world.ts'],
  ['web/src', '../../daemon/src/store/store.ts'],
  ['web/src', 'node:fs'],
  ['web/src', 'fs'],
  ['daemon/src', 'better-sqlite3'],
  ['daemon/src/servers', '../core.ts'],
  ['daemon/src/operations', '../servers/socket.ts'],
  ['daemon/src/workers', '../operations/dispatcher.ts'],
  ['daemon/src/workers', 'execa'],
  ['daemon/src/workers', '../hosts/local/host.ts'],
  ['daemon/src/hosts', './local/host.ts'],
  ['daemon/src/git', 'child_process'],
  ['daemon/src/teams', '../reconcile/pass.ts'],
  ['daemon/src/history', '../reconcile/pass.ts'],
  ['daemon/src/tasks', '../landing/jobs.ts'],
  ['daemon/src/workers', '../leads/client.ts'],
  ['daemon/src/workers', '../helpers/text.ts'],
  ['daemon/src/mail', '../workers/lifecycle.ts'],
  ['daemon/src/mail', 'better-sqlite3'],
  ['daemon/src/adapters/claude', '../../mail/frames.ts'],
  ['daemon/src/store', '../mail/frames.ts'],
  ['daemon/src/support', '../config/settings.ts'],
])('%s may not import %s', (folder, source) => {
  expect(inSource(folder, `export * from '${source}';`)).toEqual([
    expect.stringContaining(`:1: It imports ${source}.`),
  ]);
});

test.each([
  ['relay/src', '@modelcontextprotocol/server'],
  ['hooks/src', '@teamd/shared/paths'],
  ['daemon/src', './hosts/local/host.ts'],
  ['daemon/src', './core.ts'],
  ['daemon/src/reconcile', '../teams/roster.ts'],
  ['daemon/src/history', '../teams/roster.ts'],
  ['daemon/src/leads', '../workers/lifecycle.ts'],
  ['daemon/src/workers', '../hosts/contract.ts'],
  ['daemon/src/leads', '../adapters/contract.ts'],
  ['daemon/src/adapters/claude', '../contract.ts'],
  ['daemon/src/hosts/local', 'execa'],
  ['daemon/src/store', 'better-sqlite3'],
])('%s may import %s', (folder, source) => {
  expect(inSource(folder, `export * from '${source}';`)).toEqual([]);
});

test.each([
  "import type { ZodType } from 'zod';",
  "export type { ZodType } from 'zod';",
  "type Zod = typeof import('zod');",
  "import 'zod';",
  "await import('zod');",
  "require('zod');",
])('`%s` counts as an import', (text) => {
  expect(inSource('hooks/src', text)).toEqual([expect.stringContaining('It imports zod.')]);
});

test.each(['daemon/src/helpers', 'daemon/lib', 'desktop/src'])('the folder %s is refused as unknown', (folder) => {
  expect(inSource(folder, '')).toEqual([expect.stringContaining('Its folder is unknown.')]);
});

test.each([
  'Date.now();',
  'const now = Date.now;',
  'new Date();',
  'Date();',
  'performance.now();',
  'process.hrtime.bigint();',
  'process.uptime();',
  'setTimeout(ring, 1);',
  'globalThis.setInterval(ring, 1);',
  'timers.setTimeout(1);',
  'AbortSignal.timeout(1);',
  "import { setTimeout as sleep } from 'node:timers/promises';",
  "import { scheduler } from 'node:timers/promises'; scheduler.wait(1);",
])('in the daemon only the clock may say `%s`', (text) => {
  expect(inSource('daemon/src/support', text)).toEqual([expect.stringContaining('Take time from the Clock.')]);
  expect(problemsIn({ 'packages/daemon/src/support/clock.ts': text, 'packages/cli/src/file.ts': text })).toEqual([]);
});

test("a given date, setImmediate, a server's idle limit and a comment are no use of time", () => {
  const text =
    "import { setImmediate } from 'node:timers/promises'; new Date(clock.now()); server.setTimeout(1); // Date.now()";
  expect(inSource('daemon/src/mail', text)).toEqual([]);
});

test('a dependency that is undeclared, unused or of two versions is refused', () => {
  const files = {
    'package.json': JSON.stringify({ devDependencies: { typescript: '1.0.0', chalk: '1.0.0' } }),
    'scripts/build.mjs': "import 'chalk'; import 'ws';",
    'packages/cli/package.json': JSON.stringify({ dependencies: { ws: '1.0.0', '@types/ws': '1.0.0', yaml: '1.0.0' } }),
    'packages/cli/src/file.ts': "import 'ws/wrapper'; import 'node:fs';\nimport 'chalk';",
    'test/package.json': JSON.stringify({ devDependencies: { ws: '2.0.0' } }),
    'test/support/file.ts': "import 'ws';",
  };
  expect(problemsIn(files)).toEqual([
    'scripts/build.mjs:1: It imports ws. Declare that in package.json.',
    'packages/cli/src/file.ts:2: It imports chalk. Declare that in packages/cli/package.json.',
    'packages/cli/package.json: Nothing imports yaml. Remove it.',
    'test/package.json: It has ws 2.0.0, and packages/cli/package.json has 1.0.0. Use one version.',
  ]);
});

test.each(['test/a.test.ts', 'test/rules/a.test.ts', 'test/unit/mail/a.test.ts', 'test/rules/mail/a.test.mjs'])(
  '%s is refused, since no suite would run it',
  (path) => {
    expect(problemsIn({ [path]: '', 'test/rules/mail/a.test.ts': '' })).toEqual([
      expect.stringContaining(`${path}: No suite runs it.`),
    ]);
  },
);

test('the command fails on a file that git does not track yet', () => {
  const cwd = mkdtempSync(join(tmpdir(), 'teamd-lint-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const options = { cwd, env: { PATH: process.env.PATH }, encoding: 'utf8' };
  const lint = () =>
    spawnSync(process.execPath, [fileURLToPath(new URL('../../../scripts/lint/main.mjs', import.meta.url))], options);
  execFileSync('git', ['init', '--quiet'], options);
  expect(lint()).toMatchObject({ status: 0, stderr: '' });

  mkdirSync(join(cwd, 'packages/hooks/src'), { recursive: true });
  writeFileSync(join(cwd, 'packages/hooks/src/main.ts'), "import 'zod';");
  expect(lint()).toMatchObject({ status: 1, stderr: expect.stringContaining('main.ts:1: It imports zod.') });
});
