import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { standInForGitHub } from '../../support/github/github.ts';
import { addPullRequests, job } from '../../support/github/pulls.ts';
import { git } from './workspace.ts';

/** Pushes the project to the stand-in for GitHub, which runs the scripts in `checks` on each commit that it is asked about. */
export async function putOnGitHub(world, checks = {}) {
  const scratch = {
    root: world.root,
    home: world.home,
    project: world.project,
    bin: join(world.root, 'bin'),
    write: world.write.bind(world),
    git: (cwd, ...args) => execFileSync('git', args, { cwd, env: world.env, encoding: 'utf8', stdio: 'pipe' }),
  };
  const github = addPullRequests(scratch, await standInForGitHub(scratch));
  await git(world, 'branch', '-M', 'main');
  await git(world, 'push', '-u', 'origin', 'main');
  const runs = new Map();
  const run = (commit) => {
    const cwd = mkdtempSync(join(world.root, 'ci-'));
    scratch.git(cwd, 'clone', '-q', github.bareOf(), '.');
    scratch.git(cwd, 'checkout', '-q', commit);
    return Object.entries(checks).map(([name, script]) => {
      const { status, stdout } = spawnSync('sh', ['-c', script], { cwd, env: world.env, encoding: 'utf8' });
      return job(name, status === 0 ? 'success' : 'failure', stdout);
    });
  };
  github.ci.jobs = (commit) => runs.get(commit) ?? runs.set(commit, run(commit)).get(commit);
  return { ...github, runs, onRemote: (...args) => scratch.git(github.bareOf(), ...args).trim() };
}
