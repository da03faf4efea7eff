import { join } from 'node:path';

/**
 * A CLI runs git by itself and unconfined, and so the hooks, filters and monitors that a worker may have put into its
 * clone or into a repository inside that. No list of overrides covers them all, so this shows git no repository.
 */
export const withoutGit = (runFolder: string) => ({ GIT_DIR: join(runFolder, 'git-is-off-outside-the-sandbox') });
