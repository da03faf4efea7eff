// Does the part of test/package that needs the network, and then runs those tests. Arguments go to vitest.
// The installs from git take the last commit.
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { CACHE } from './checks/programs.mjs';
import { COMMANDS } from './package/commands.mjs';
import { OLD_AGENTS } from './package/old-agents.mjs';
import { makeToolboxes } from './package/toolboxes.mjs';

const MATRIX = 'test/package/matrix';
const FROM_GIT = ['node-22-npm-12', 'node-24-npm-11'];
const AGENTS = ['@anthropic-ai/claude-code', '@openai/codex', '@google/gemini-cli', 'opencode-ai'];

const args = process.argv.slice(2);
const paths = args.filter((word) => word.startsWith('test/'));
const wantsMatrix =
  !args.includes(`--exclude=${MATRIX}/**`) &&
  (paths.length === 0 || paths.some((path) => path.startsWith(MATRIX) || MATRIX.startsWith(path)));

const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), 'teamd-package-')));

/** With `prefix`, a global install goes to that folder of the scratch folder. */
async function run(command, { prefix = 'unused', toolbox, cwd = scratch, ...variables } = {}) {
  const env = { npm_config_prefix: join(scratch, prefix), npm_config_loglevel: 'error', ...variables };
  if (toolbox) env.PATH = [join(scratch, 'toolboxes', toolbox), process.env.PATH].join(delimiter);
  const { durationMs } = await execa(command, { shell: true, cwd, env, stdio: ['ignore', 2, 2] });
  console.error(`${(durationMs / 1000).toFixed(1)} s  ${command}${toolbox ? `  (${toolbox})` : ''}`);
}

const fromGit = COMMANDS.git.replace('git+URL', `"git+${pathToFileURL('.')}#HEAD"`);

async function installForThisNode() {
  await run(`npm pack --pack-destination "${scratch}"`, { cwd: '.' });
  await run(COMMANDS.npm, { prefix: 'from a tarball' });
  await run(fromGit, { prefix: 'from-git' });
  const tarball = join(
    scratch,
    readdirSync(scratch).find((name) => name.endsWith('.tgz')),
  );
  await run(`npm exec --yes --package "${tarball}" -- teamd --version`, { npm_config_cache: join(scratch, 'cache') });
}

async function prepareMatrix() {
  await makeToolboxes(join(scratch, 'toolboxes'));
  for (const toolbox of FROM_GIT) await run(fromGit, { prefix: `from-git-${toolbox}`, toolbox });
  // The tests then install these from the cache, with the commands that doctor prints.
  const cache = { npm_config_cache: join(CACHE, 'npm'), toolbox: 'node-24-npm-12' };
  await run(`npm install --global --ignore-scripts ${AGENTS.join(' ')}`, cache);
  // npm fetches another document to resolve a tag.
  await run(`npm cache add ${AGENTS.map((name) => `${name}@latest`).join(' ')}`, cache);
  for (const { name, version } of Object.values(OLD_AGENTS)) {
    await run(`npm install --global --ignore-scripts ${name}@${version}`, cache);
    // An updater first asks for the latest version.
    await run(`npm view ${name}@latest version`, cache);
  }
}

try {
  mkdirSync(CACHE, { recursive: true });
  const preparations = await Promise.allSettled([installForThisNode(), wantsMatrix && prepareMatrix()]);
  for (const { reason } of preparations) if (reason) throw reason;
  const vitest = ['scripts/loopback-only.mjs', 'vitest', 'run', '--project', 'package', ...args];
  const env = { TEAMD_PACKAGES: scratch };
  process.exitCode = (await execa(process.execPath, vitest, { env, stdio: 'inherit', reject: false })).exitCode ?? 1;
} finally {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
