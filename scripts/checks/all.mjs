// Runs every check on a clone of the last commit, so that the working tree may change meanwhile.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { useNode } from './nodes.mjs';
import { CACHE, findActionlint, findNode } from './programs.mjs';
import { select, USAGE } from './selection.mjs';
import { BUILD_TOOLS, installMissing, lint, SUITES, script, TEST_TOOLS } from './steps.mjs';
import { Tally } from './tally.mjs';

const selection = select(process.argv.slice(2));
if (!selection) {
  console.error(USAGE);
  process.exit(2);
}

const tally = new Tally();
const git = (...args) => execFileSync('git', args, { encoding: 'utf8' }).trim();

async function setUp(cwd) {
  if (!(await installMissing(tally, { ...BUILD_TOOLS, ...TEST_TOOLS }))) return false;
  const leftOut = git('status', '--porcelain') ? ' Changes that are not committed are left out.' : '';
  console.log(`Checking ${git('log', '-1', '--format=%h "%s"')}.${leftOut}`);
  git('-c', 'advice.detachedHead=false', 'clone', '--quiet', '.', cwd);
  // It keeps the SQLite that is compiled for Node 20.
  mkdirSync(CACHE, { recursive: true });
  symlinkSync(CACHE, join(cwd, '.check-cache'));
  return (
    (await tally.step('Install libraries', script('setup'), { cwd })) && tally.step('Build', script('build'), { cwd })
  );
}

async function runLint(cwd) {
  await lint(tally, { cwd });
  const actionlint = await findActionlint(tally);
  if (actionlint) await tally.step('actionlint', [actionlint], { cwd });
}

async function runSuites(cwd, nodes) {
  if (selection.suites.some(({ tier }) => tier === 'real' || tier === 'package')) {
    await tally.step('Install the agent CLIs', script('install-real-clis'));
    if (selection.suites.some(({ tier }) => tier === 'real'))
      await tally.step('Install Kubernetes', script('install-kubernetes'));
    symlinkSync(resolve('.real-clis'), join(cwd, '.real-clis'));
  }
  for (const node of nodes) {
    const env = await useNode(tally, node, cwd);
    if (!env) continue;
    // Its time goes into git, which is the same under every Node.
    const suites = selection.suites.filter(({ tier }) => tier !== 'long' || node === nodes[0]);
    for (const { tier, paths } of suites) {
      // The matrix brings its own Nodes, so once is enough.
      const isRepeat = tier === 'package' && node !== nodes[0] && paths.length === 0;
      const selected = isRepeat ? ['--exclude=test/package/matrix/**'] : paths;
      await tally.suite(`${tier} on Node ${node.major}`, [...SUITES[tier], ...selected], { cwd, env });
    }
  }
}

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'teamd-check-')));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

// First, so that nobody learns of a missing Node after the suites have run on the other.
const nodes = [];
if (selection.suites.length > 0) for (const major of selection.nodes) nodes.push(await findNode(tally, major));

const checkout = join(scratch, 'teamd');
if (nodes.every(Boolean) && (await setUp(checkout))) {
  if (selection.lint) await runLint(checkout);
  await runSuites(checkout, nodes);
}
tally.end();
