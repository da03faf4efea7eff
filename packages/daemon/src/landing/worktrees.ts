import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, realpathSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, isAbsolute, join, relative } from 'node:path';
import { messageOf, TeamdError } from '@teamd/shared/errors';
import { branchRef, Checkout, type GitPlace } from '../git/checkout.ts';
import type { Team } from '../store/teams.ts';
import type { Worker } from '../store/workers.ts';
import type { Worktree } from '../store/worktrees.ts';
import { Queues } from '../support/queues.ts';
import { branchPrefix, refWord, teamBranchOf } from '../workers/branches.ts';
import type { Uses } from '../workers/services.ts';

/** Work that was not merged, and where it is. */
export interface Kept {
  branch?: string;
  /** A folder that git would not let go, and why. */
  path?: string;
  reason?: string;
}

/** Makes and removes worktrees. Whatever a worktree holds is on a branch before the folder goes. */
export class Worktrees {
  readonly queues = new Queues();

  constructor(private readonly services: Uses<'store' | 'settings' | 'host' | 'clock' | 'paths'>) {}

  /** After a restart, a team's own environment may be missing, and the daemon's serves to save its work. */
  where(teamId: string): GitPlace {
    const { host, clock, settings } = this.services;
    return { host, clock, env: settings.environment(teamId) ?? process.env };
  }

  open({ path, teamId, gitDir }: Worktree): Checkout {
    return new Checkout(path, this.where(teamId), gitDir);
  }

  /** The person's checkout, for a worker in `folder`. Throws if it can have no worktree. */
  async checkoutFor(team: Team, folder = team.cwd): Promise<Checkout> {
    const checkout = await Checkout.around(team.cwd, this.where(team.id));
    const inner = relative(checkout.path, realpathSync.native(folder));
    if (!inner.startsWith('..') && !isAbsolute(inner)) return checkout;
    throw new TeamdError(
      'invalid',
      `${folder} is outside the team's repository ${checkout.path}. Pass a \`cwd\` inside it, or leave out \`isolation\`.`,
    );
  }

  branchOf(team: Team, worker: Worker): string {
    const [first] = this.services.store.members.everNamed(team.id, worker.name).sort((a, b) => a - b);
    return `${branchPrefix(team)}${refWord(worker.name)}${first === worker.id ? '' : `+${worker.id}`}`;
  }

  pathOf(team: Team, worker: Worker): string {
    return this.#pathFor(team, `${worker.name}-${worker.id}`);
  }

  /** Gives a worker its worktree, on the branch that it had before if that is still there. */
  async provide(team: Team, worker: Worker, checkout: Checkout, ownerId: number): Promise<Worktree> {
    const path = this.pathOf(team, worker);
    return this.queues.run(path, async () => {
      const known = this.services.store.worktrees.ofWorker(worker.id);
      if (known?.gitDir && existsSync(known.path)) return known;
      // Only a folder that is on record as half made is known to hold no work.
      if (known && !known.gitDir) await this.#removeFolder(known, checkout);
      else if (existsSync(path)) {
        const fix = 'Move that folder away, or pass on_existing: "overwrite".';
        throw new TeamdError(
          'conflict',
          `${path} still holds work of ${worker.name} that git would not let go. ${fix}`,
        );
      }
      const teamBranch = teamBranchOf(team);
      const branch = this.branchOf(team, worker);
      const worktree = {
        path,
        teamId: team.id,
        workerId: worker.id,
        ownerId,
        checkout: checkout.path,
        gitDir: null,
        branch,
        teamBranch,
      };
      return this.#add(worktree, checkout, async () => {
        await this.#catchUp(checkout, teamBranch);
        const hasBranch = await checkout.commitOf(branchRef(branch));
        return hasBranch ? [path, branch] : ['--no-track', '-b', branch, path, branchRef(teamBranch)];
      });
    });
  }

  /** A worktree at `commit` that is on no branch. */
  scratch(team: Team, checkout: Checkout, commit: string, ownerId: number): Promise<Worktree> {
    // The one that a crash left may still be there.
    const path = this.#pathFor(team, `merge-${randomBytes(4).toString('hex')}`);
    const worktree = {
      path,
      teamId: team.id,
      workerId: null,
      ownerId,
      checkout: checkout.path,
      gitDir: null,
      branch: null,
    };
    return this.#add({ ...worktree, teamBranch: teamBranchOf(team) }, checkout, async () => ['--detach', path, commit]);
  }

  /** Commits what is there and removes the folder. Its branch goes too if it holds nothing of its own. */
  retire({ path }: Worktree): Promise<Kept[]> {
    return this.queues.run(path, async () => {
      const worktree = this.services.store.worktrees.all().find((known) => known.path === path);
      if (!worktree) return [];
      const { branch, teamBranch } = worktree;
      const checkout = new Checkout(worktree.checkout, this.where(worktree.teamId));
      try {
        await this.#removeFolder(worktree, checkout);
        this.services.store.worktrees.remove(path);
        return branch ? await this.#keepIfUnmerged(checkout, branch, ['HEAD', branchRef(teamBranch)]) : [];
      } catch (error) {
        this.services.store.worktrees.remove(path);
        return [{ branch: branch ?? undefined, path, reason: messageOf(error) }];
      }
    });
  }

  /** For a team that has ended. Resolves with all that the person's branch does not have. */
  async retireTeam(team: Team): Promise<Kept[]> {
    const own = this.services.store.worktrees.all().filter(({ teamId }) => teamId === team.id);
    const folders = (await Promise.all(own.map((worktree) => this.retire(worktree)))).flat().filter(({ path }) => path);
    if (!team.hasBranch) return folders;
    try {
      const checkout = await this.checkoutFor(team);
      const teamBranch = teamBranchOf(team);
      const refs = await checkout.run('for-each-ref', '--format=%(refname:lstrip=2)', branchRef(branchPrefix(team)));
      const others = refs
        .split('\n')
        .filter((branch) => branch && branch !== teamBranch && !folders.some((kept) => kept.branch === branch));
      const kept = [...folders];
      for (const branch of others)
        kept.push(...(await this.#keepIfUnmerged(checkout, branch, ['HEAD', branchRef(teamBranch)])));
      return [...(await this.#keepIfUnmerged(checkout, teamBranch, ['HEAD'])), ...kept];
    } catch (error) {
      return [...folders, { branch: `${branchPrefix(team)}*`, reason: messageOf(error) }];
    }
  }

  #pathFor(team: Team, name: string): string {
    return join(realpathSync.native(this.services.paths.home), 'worktrees', team.id, name);
  }

  #add(worktree: Worktree, checkout: Checkout, argumentsFor: () => Promise<string[]>): Promise<Worktree> {
    const { store } = this.services;
    return this.queues.run(checkout.path, async () => {
      store.transaction(() => {
        store.teams.update(worktree.teamId, { hasBranch: true });
        store.worktrees.put(worktree);
      });
      mkdirSync(dirname(worktree.path), { recursive: true, mode: 0o700 });
      // The first --force overrides git's memory of a folder that has been deleted.
      await checkout.run('worktree', 'add', '--quiet', '--force', ...(await argumentsFor()));
      const added = { ...worktree, gitDir: await this.open(worktree).run('rev-parse', '--absolute-git-dir') };
      store.worktrees.put(added);
      return added;
    });
  }

  /** While the team's branch holds nothing of its own, it follows the person's. */
  async #catchUp(checkout: Checkout, teamBranch: string): Promise<void> {
    const [head, tip] = [await checkout.head(), await checkout.commitOf(branchRef(teamBranch))];
    if (!tip || (await checkout.contains(head, tip))) await checkout.moveBranch(teamBranch, tip ?? '', head);
  }

  async #removeFolder(worktree: Worktree, checkout: Checkout): Promise<void> {
    const { path, branch, gitDir } = worktree;
    const holdsWork = branch !== null && gitDir !== null && existsSync(path);
    if (holdsWork) {
      const own = this.open(worktree);
      await own.commitAll('Keep uncommitted work');
      // The worker may have left its branch, and what is on no branch would be lost.
      if (
        !(await own.contains(branchRef(branch), 'HEAD')) &&
        (await own.attempt('symbolic-ref', '--quiet', 'HEAD')).status !== 0
      ) {
        await own.run('branch', '--force', `${branch}+detached`, 'HEAD');
      }
    }
    await this.queues.run(checkout.path, async () => {
      if (holdsWork) await checkout.run('worktree', 'remove', path);
      else await checkout.attempt('worktree', 'remove', '--force', '--force', path);
    });
    rmSync(path, { recursive: true, force: true });
    if (existsSync(dirname(path)) && readdirSync(dirname(path)).length === 0) rmdirSync(dirname(path));
  }

  async #keepIfUnmerged(checkout: Checkout, branch: string, homes: string[]): Promise<Kept[]> {
    if (!(await checkout.commitOf(branchRef(branch)))) return [];
    for (const home of homes) {
      if (!(await checkout.contains(home, branchRef(branch)))) continue;
      // It fails for a branch that the person has checked out, which is as it should be.
      await checkout.attempt('branch', '--delete', '--force', branch);
      return [];
    }
    return [{ branch }];
  }
}
