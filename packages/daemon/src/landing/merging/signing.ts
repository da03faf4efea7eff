import { messageOf } from '@teamd/shared/errors';
import type { Project } from '../../git/project.ts';
import { type Commit, commitTree } from '../../git/repository.ts';
import { withDeadline } from '../../support/deadline.ts';

/** Time for a person to touch a key or type a passphrase. */
const PATIENCE_MS = 60_000;

/** Makes the same commits again in the person's repository, where their key is set. Resolves with the new ids. */
export async function sign(
  { git }: Project,
  commits: Commit[],
  refuse: (why: string) => Error,
  cancelled: AbortSignal,
): Promise<string[]> {
  const signed: string[] = [];
  for (const commit of commits) {
    const parents = signed.length > 0 ? signed.slice(-1) : commit.parents;
    const id = await withDeadline(git.place.clock, PATIENCE_MS, cancelled, (signal) =>
      commitTree(git, { ...commit, parents }, ['--gpg-sign'], signal).catch((error: unknown) => {
        const why = signal.aborted ? 'It timed out, perhaps waiting for a passphrase.' : messageOf(error);
        throw refuse(
          `The user's git is set to sign commits (commit.gpgSign), and could not. They must unlock or fix their key, and ask again. ${why}`,
        );
      }),
    );
    signed.push(id);
  }
  return signed;
}
