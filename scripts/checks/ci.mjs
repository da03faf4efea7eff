// What `.ci/run` runs: the lint, `npm test`, the sandbox's tests, and one scenario of each tier that needs more than Node and git.
import { BUILD_TOOLS, installMissing, lint, SUITES, script, TEST_TOOLS } from './steps.mjs';
import { Tally } from './tally.mjs';

const SCENARIOS = {
  real: { file: 'test/real/teams/main-job.test.ts', name: 'a worker edits a file, and its reply wakes the idle lead' },
  page: { file: 'test/page/chat/chat.test.ts', name: 'a job shows live' },
  package: { file: 'test/package/leads/claude-code.test.ts', name: 'installed from a tarball' },
};

const tally = new Tally();

async function setUp() {
  if (!(await installMissing(tally, BUILD_TOOLS))) return false;
  // On Node 20 SQLite compiles, on one core, so the rest is fetched meanwhile.
  const [isSetUp] = await Promise.all([
    tally.step('Set up', script('setup')),
    installMissing(tally, TEST_TOOLS),
    tally.step("Install the agents' CLIs", script('install-real-clis')),
  ]);
  return isSetUp;
}

if (await setUp()) {
  await lint(tally);
  await tally.suite('npm test', ['npm', 'test', '--']);
  await tally.suite('The sandbox', [...SUITES.real, 'test/real/sandbox']);
  for (const [tier, only] of Object.entries(SCENARIOS)) await tally.suite(`One of ${tier}`, SUITES[tier], { only });
}
tally.end();
