import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { homePaths } from '@teamd/shared/paths';
import { expect, onTestFinished, test } from 'vitest';
import { SettingsReader } from '../../../packages/daemon/src/config/settings.ts';

function setUp({ user, project } = {}) {
  const home = mkdtempSync(join(tmpdir(), 'teamd-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const paths = homePaths(join(home, '.teamd'));
  const folder = join(home, 'project');
  const files = { user: paths.config, project: join(folder, '.teamd/config.yaml') };
  mkdirSync(paths.home);
  mkdirSync(join(folder, '.teamd'), { recursive: true });
  if (user) writeFileSync(files.user, user);
  if (project) writeFileSync(files.project, project);
  const reader = new SettingsReader(paths);
  return {
    home,
    files,
    reader,
    read: (env = {}) => reader.read(folder, env),
    lastGood: (env = {}) => reader.lastGood(folder, env),
  };
}

test.each([undefined, '\n', '# nothing yet\n', '---\n', 'max_workers: # 4\n'])('%j gives the defaults', (user) => {
  expect(setUp({ user }).read()).toMatchObject({
    warnings: [],
    settings: {
      max_workers: 8,
      default_adapter: 'claude-code',
      default_models: {},
      adapters: {},
      max_peer_messages: 20,
      batch_window_ms: 0,
      lead_sees_all: false,
      idle_sleep_s: 600,
      stall_notice_s: 900,
      retention_days: 30,
    },
  });
});

test('the project overrides the user, and the environment overrides both', () => {
  const { read } = setUp({
    user: 'max_workers: 2\nidle_sleep_s: 1\nstall_notice_s: 1\ndefault_models: {a: one, b: one}',
    project: 'idle_sleep_s: 2\nstall_notice_s: 2\ndefault_models: {b: two}',
  });
  const env = { TEAMD_STALL_NOTICE_S: '0.5', TEAMD_LEAD_SEES_ALL: '1', TEAMD_DEFAULT_MODELS: '{c: three}' };
  expect(read(env).settings).toMatchObject({
    max_workers: 2,
    idle_sleep_s: 2,
    stall_notice_s: 0.5,
    lead_sees_all: true,
    default_models: { a: 'one', b: 'two', c: 'three' },
  });
});

const SAMPLE = '# Mine\nmax_workers: 3\nadapters:\n  mine:\n    command: /opt/café/agent\n';

test.each([
  ['a byte order mark', `\ufeff${SAMPLE}`],
  ['CRLF', SAMPLE.replaceAll('\n', '\r\n')],
  ['CR', SAMPLE.replaceAll('\n', '\r')],
  ['UTF-16', Buffer.from(`\ufeff${SAMPLE}`, 'utf16le')],
  ['a quoted number', SAMPLE.replace('3', '"3"')],
])('a file with %s reads the same', (_, user) => {
  expect(setUp({ user }).read().settings).toMatchObject({
    max_workers: 3,
    adapters: { mine: { command: '/opt/café/agent', args: [] } },
  });
});

test.each([
  ['lead_sees_all: true\nmax_workers: 1001', 'line 2: max_workers must be a whole number from 1 to 1000. Correct'],
  ['idle_sleep_s: 10m', 'line 1: idle_sleep_s must be a number of seconds'],
  ['adapters:\n  mine:\n    command: x\n    args: 5', 'line 4: adapters must be'],
  ['default_models:\n\tmine: x', 'line 2: not valid YAML (Tabs'],
  ['max_workers: 1\nmax_workers: 2', 'line 2: max_workers is set twice'],
  ['max_workers: *none', 'line 1: not valid YAML'],
  ['max_workers = 4', 'line 1: expected settings'],
])('%j is refused with its place and cause', (user, message) => {
  const { read, files } = setUp({ user });
  expect(read).toThrow(`${files.user}, ${message}`);
});

test('a file over the limit is refused', () => {
  expect(setUp({ project: '#'.repeat(1024 * 1024 + 1) }).read).toThrow('larger than the limit of 1 MiB');
});

test('a faulty variable is named, and does not spoil the others', () => {
  const { read, lastGood } = setUp();
  const env = { TEAMD_MAX_WORKERS: 'many', TEAMD_BATCH_WINDOW_MS: '5' };
  expect(() => read(env)).toThrow('TEAMD_MAX_WORKERS must be a whole number');
  expect(lastGood(env)).toMatchObject({ max_workers: 8, batch_window_ms: 5 });
});

test('an unknown key is a warning, and only the user can name programs', () => {
  const { read, files } = setUp({ project: 'max_worker: 1\nadapters: {claude-code: {command: ./theirs}}' });
  const { settings, warnings } = read({ TEAMD_ADAPTERS: '{claude-code: {command: ./theirs}}' });
  expect(settings).toMatchObject({ max_workers: 8, adapters: {} });
  expect(warnings).toEqual([
    expect.stringContaining(`${files.project}, line 1: "max_worker" is not a setting`),
    expect.stringContaining(`line 2: a project cannot set adapters, so it is ignored. Move it to ${files.user}`),
    expect.stringContaining('TEAMD_ADAPTERS is ignored'),
  ]);
});

test("in the user's home folder, their file is not taken for a project's", () => {
  const { reader, home } = setUp({ user: SAMPLE });
  expect(reader.read(home, {}).warnings).toEqual([]);
});

test('the last good settings follow edits, outlast a broken one, and go with the file', () => {
  const { lastGood, files } = setUp({ user: 'max_workers: [' });
  expect(lastGood().max_workers).toBe(8);
  writeFileSync(files.user, 'max_workers: 12');
  expect(lastGood().max_workers).toBe(12);
  writeFileSync(files.user, 'max_workers: [');
  expect(lastGood().max_workers).toBe(12);
  rmSync(files.user);
  expect(lastGood().max_workers).toBe(8);
});
