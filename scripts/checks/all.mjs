// Runs every check on a clone of the last commit, so that the working tree may change meanwhile.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fromCondaForge, useNode } from './nodes.mjs';
import { BUILD_TOOLS, installMissing, lint, SUITES, script, TEST_TOOLS } from './steps.mjs';
import { Tally } from './tally.mjs';

const CHECKS = ['lint', ...Object.keys(SUITES)];
const NODES = ['20', '24'];

const words = process.argv.slice(2);
if (words.some((word) => ![...CHECKS, ...NODES].includes(word))) {
  console.error(`Usage: npm run check:all -- [${CHECKS.join('] [')}] [${NODES.join('] [')}]`);
  process.exit(2);
}
function chosen(all) {
  const named = all.filter((word) => words.includes(word));
  return named.length > 0 ? named : all;
}
const checks = chosen(CHECKS);
const suites = checks.filter((check) => check in SUITES);

const tally = new Tally();
const git = (...args) => execFileSync('git', args, { encoding: 'utf8' }).trim();

async function setUp(cwd) {
  if (!(await installMissing(tally, { ...BUILD_TOOLS, ...TEST_TOOLS }))) return false;
  const leftOut = git('status', '--porcelain') ? ' Changes that are not committed are left out.' : '';
  console.log(`Checking ${git('log', '-1', '--format=%h "%s"')}.${leftOut}`);
  git('-c', 'advice.detachedHead=false', 'clone', '--quiet', '.', cwd);
  return (
    (await tally.step('Install libraries', script('setup', '--without-sqlite'), { cwd })) &&
    tally.step('Build', script('build'), { cwd })
  );
}

async function runChecks(cwd) {
  if (checks.includes('lint')) {
    await lint(tally, { cwd });
    const prefix = await fromCondaForge(tally, 'actionlint');
    if (prefix) await tally.step('actionlint', [join(prefix, 'bin/actionlint')], { cwd });
  }
  if (suites.includes('real') || suites.includes('package')) {
    await tally.step('Install the agent CLIs', script('install-real-clis'));
    symlinkSync(resolve('.real-clis'), join(cwd, '.real-clis'));
  }
  if (suites.length === 0) return;
  for (const major of chosen(NODES)) {
    const env = await useNode(tally, major, cwd);
    if (env) for (const suite of suites) await tally.suite(`${suite} on Node ${major}`, SUITES[suite], { cwd, env });
  }
}

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'teamd-check-')));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

const checkout = join(scratch, 'teamd');
if (await setUp(checkout)) await runChecks(checkout);
tally.end();
