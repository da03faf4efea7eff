// The installed commands, on a machine that has only Node, npm and git. Written to run on every system.
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { seedSqlite } from '../../support/sqlite.ts';
import { fromNpx, LASTING, PACKAGES } from '../support/installs.ts';

const PASSED_ON = /^(SYSTEMROOT|COMSPEC|PATHEXT|TE?MP|TMPDIR)$/i;

const filesIn = (folder) => readdirSync(folder, { recursive: true }).sort();

function person({ bin }) {
  const home = mkdtempSync(join(tmpdir(), 'teamd-'));
  seedSqlite(join(home, '.teamd'));
  const tools = [process.execPath, which.sync('npm'), which.sync('git')].map((program) => dirname(program));
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => PASSED_ON.test(name))),
    HOME: home,
    USERPROFILE: home,
    PATH: [bin, ...tools].join(delimiter),
  };
  const run = (command, args, cwd = home) =>
    execa(command, args, { cwd, env, extendEnv: false, stdin: 'ignore', reject: false });
  const teamd = (...args) => run('teamd', args);
  onTestFinished(async () => {
    await teamd('stop');
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });
  return { home, run, teamd };
}

describe.each(LASTING)('installed from %s', (_, install) => {
  test('the package holds only what runs, and has no dependency or install script', () => {
    const manifest = JSON.parse(readFileSync(join(install.folder, 'package.json'), 'utf8'));
    expect(
      readdirSync(install.folder)
        .filter((name) => !name.startsWith('.'))
        .sort(),
    ).toEqual(['CHANGELOG.md', 'LICENSE', 'README.md', 'dist', 'docs', 'package.json']);
    expect(filesIn(join(install.folder, 'dist')).filter((name) => /\.(tsx?|map|\d+)$/.test(name))).toEqual([]);
    expect(Object.keys(manifest).filter((key) => /dependencies/i.test(key))).toEqual(['devDependencies']);
    expect(Object.keys(manifest.scripts).filter((name) => name.endsWith('install'))).toEqual([]);
  });

  test('the demo runs to its end', async () => {
    const { exitCode, stdout, stderr } = await person(install).teamd('demo');
    expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: '' });
    expect(stdout).toMatch(/wakes the lead.*work_merge/s);
  });

  test('install names this copy, and both commands run', async () => {
    const { home, run, teamd } = person(install);
    expect(await teamd('install', 'claude')).toMatchObject({ exitCode: 0 });
    const { args } = JSON.parse(readFileSync(join(home, '.claude.json'), 'utf8')).mcpServers.teamd;
    expect(args).toEqual([join(install.folder, 'dist', 'relay.cjs')]);
    expect((await run('teamd-hook', ['--help'])).stdout).toContain('Usage: teamd-hook');
  });
});

test('under npx the daemon runs, but install writes nothing and names the lasting install', async () => {
  const { home, teamd } = person(fromNpx);
  const before = filesIn(home);
  const { exitCode, stderr } = await teamd('install', 'claude');
  const source = /`npm install --global "?(.+?)"?`, and then `teamd install`/.exec(stderr)?.[1];
  expect([exitCode, filesIn(home)]).toEqual([1, before]);
  expect([dirname(source), existsSync(source)]).toEqual([PACKAGES, true]);
  expect(await teamd('start')).toMatchObject({ exitCode: 0 });
});
