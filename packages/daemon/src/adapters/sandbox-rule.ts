import type { Policy } from '../sandbox/policy.ts';

/** For a worker's instructions. `howToLeave` is its CLI's way. */
export function sandboxRule({ temp, write, folder }: Policy, howToLeave: string): string {
  const writable = write.includes(folder) ? 'your folder and $TMPDIR' : 'only $TMPDIR';
  return `- Your commands run unasked, in a sandbox. They can write ${writable} (${temp}, for scratch files), and install from the user's registries. Each has a network of its own, so start a server and its client in one command. Anything more asks the user, who may be away: ${howToLeave}`;
}
