// A team in a repository whose `main` is on the stand-in for GitHub.
import { isolated, repositoryOf } from '../core/repository.ts';
import { standInForGitHub } from './github.ts';
import { addPullRequests } from './pulls.ts';

export async function teamOnGitHub(workers = { a: isolated }, { before = '', ...options } = {}) {
  let github: ReturnType<typeof addPullRequests>;
  const team = await repositoryOf(workers, {
    ...options,
    before: `git push -qu origin main\n${before}`,
    async prepare(world) {
      github = addPullRequests(world, await standInForGitHub(world));
    },
  });
  const { world, teamBranch } = team;
  const onRemote = (...args) => world.git(github.bareOf(), ...args).trim();
  return {
    ...team,
    github,
    onRemote,
    /** The person's `teamd merge --pull-request`. */
    push: (args = {}) => world.during(world.ask('work_merge_wait', { pull_request: true, ...args })),
    pushed: (branch = teamBranch) => onRemote('log', '--reverse', '--format=%s', `main..${branch}`).split('\n'),
    remoteBranches: () => onRemote('for-each-ref', '--format=%(refname:short)').split('\n'),
    /** Somebody else commits on a branch there. */
    pushFromElsewhere(script, branch = teamBranch) {
      const clone = `git clone -qb '${branch}' '${github.bareOf()}' "$HOME/other"; cd "$HOME/other"`;
      const identity = 'git config user.name Kim; git config user.email kim@example.com';
      team.person(`rm -rf "$HOME/other"; ${clone}; ${identity}; ${script}; git push -qf`);
    },
  };
}
