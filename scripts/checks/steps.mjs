// The commands that `.ci/run` and `npm run check:all` share. They import no library, since they run before the set-up.
import { spawnSync } from 'node:child_process';

export const script = (name, ...args) => ['node', `scripts/${name}.mjs`, ...args];

const vitest = (tier) => ['node_modules/.bin/vitest', 'run', '--project', tier];

/** Each needs the build. */
export const SUITES = {
  rules: vitest('rules'),
  programs: vitest('programs'),
  slow: vitest('slow'),
  long: vitest('long'),
  page: script('loopback-only', ...vitest('page')),
  real: script('loopback-only', ...vitest('real')),
  // Last, since packing replaces dist/.
  package: script('test-package'),
};

/** Programs, and the Debian packages that hold them. */
export const BUILD_TOOLS = { git: 'git', python3: 'python3', make: 'make', 'g++': 'g++' };
export const TEST_TOOLS = {
  tmux: 'tmux',
  ip: 'iproute2',
  unshare: 'util-linux',
  ps: 'procps',
  chromium: 'chromium',
  'git-lfs': 'git-lfs',
  'ssh-keygen': 'openssh-client',
  ...(process.platform === 'linux' && { '/usr/sbin/sshd': 'openssh-server' }),
  ...(process.platform === 'linux' && { bwrap: 'bubblewrap', socat: 'socat', rg: 'ripgrep' }),
  curl: 'curl',
  gh: 'gh',
};

export const isOnPath = (program) => spawnSync('/bin/sh', ['-c', `command -v ${program}`]).status === 0;

/** Resolves with whether all of `tools` are there now. */
export async function installMissing(tally, tools) {
  const missing = Object.keys(tools).filter((program) => !isOnPath(program));
  if (missing.length === 0) return true;
  if (!isOnPath('apt-get')) return tally.fail('Set up', `Install these, which are not on PATH: ${missing.join(', ')}.`);
  const packages = missing.map((program) => tools[program]);
  const apt = [...(process.getuid() === 0 ? [] : ['sudo']), 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qy'];
  return (
    (await tally.step('apt-get update', [...apt, 'update'])) &&
    tally.step(`Install ${packages.join(', ')}`, [...apt, 'install', '--no-install-recommends', ...packages])
  );
}

/** The parts of `npm run lint`, each run whatever the others find. */
export async function lint(tally, options) {
  await tally.step('Biome', ['node_modules/.bin/biome', 'ci', '--error-on-warnings', '.'], options);
  await tally.step('Imports, dependencies and time', script('lint/main'), options);
  await tally.step('tsc', ['node_modules/.bin/tsc', '--noEmit'], options);
}
