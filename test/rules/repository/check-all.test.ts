import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { select } from '../../../scripts/checks/selection.mjs';
import { TIERS } from '../../../scripts/lint/allowed.mjs';
import config from '../../../vitest.config.ts';

const OTHER_NODE = process.versions.node.startsWith('24.') ? '20' : '24';

/** Runs the command with nothing on PATH, so that it can fetch and install nothing. */
function checkAll(args, env = {}) {
  const cwd = mkdtempSync(join(tmpdir(), 'teamd-check-all-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const script = fileURLToPath(new URL('../../../scripts/checks/all.mjs', import.meta.url));
  const options = { cwd, env: { PATH: cwd, TMPDIR: cwd, ...env }, encoding: 'utf8' };
  const result = spawnSync(process.execPath, [script, ...args], options);
  expect(readdirSync(cwd)).toEqual([]);
  return result;
}

test('by default the lint and every tier run, on Node 20 and 24', () => {
  expect(select([])).toEqual({ lint: true, suites: TIERS.map((tier) => ({ tier, paths: [] })), nodes: ['20', '24'] });
  expect(config.test.projects.map(({ test }) => test.name)).toEqual(TIERS);
});

test.each([
  [['lint'], { lint: true, suites: [] }],
  [['24'], { ...select([]), nodes: ['24'] }],
  [['slow', '20'], { lint: false, suites: [{ tier: 'slow', paths: [] }], nodes: ['20'] }],
  [['test/real/leads'], { lint: false, suites: [{ tier: 'real', paths: ['test/real/leads'] }], nodes: ['20', '24'] }],
  [['test/real/leads', 'real'], { suites: [{ tier: 'real', paths: [] }] }],
])('%j selects a part', (words, selection) => {
  expect(select(words)).toMatchObject(selection);
});

test.each(['22', 'unit', 'test/unit/a.test.ts', '--help'])('%s gets the usage', (word) => {
  expect(checkAll([word])).toMatchObject({ status: 2, stderr: expect.stringContaining('Usage:') });
});

test.each([
  ['no micromamba', {}],
  ['a path to the wrong version', { [`CHECK_NODE_${OTHER_NODE}`]: process.execPath }],
  ['a path to nothing', { [`CHECK_NODE_${OTHER_NODE}`]: '/nowhere/node' }],
])('with %s it fails before any suite, and names the variable to set', (_, env) => {
  const stdout = expect.stringMatching(new RegExp(`set CHECK_NODE_${OTHER_NODE} to .+\n0 passed, 1 failed\n$`));
  expect(checkAll(['rules', OTHER_NODE], env)).toMatchObject({ status: 1, stdout });
});

test('without apt-get it names the programs that are missing', () => {
  const stdout = expect.stringMatching(/not on PATH: git, .*bwrap, socat, rg, curl, gh\.\n0 passed, 1 failed\n$/);
  expect(checkAll(['lint'])).toMatchObject({ status: 1, stdout });
});
