import type { Environment } from '@teamd/shared/names';
import { platform } from '@teamd/shared/platform/index';
import { execa } from 'execa';
import { findProgram } from '../../support/find-program.ts';

/** Keeps the machine from sleeping until `released` aborts. Resolves then, or with why it could not. */
export async function keepAwake(released: AbortSignal, env: Environment = process.env): Promise<string | undefined> {
  let problem: string | undefined;
  for (const [command, ...args] of platform.keepAwake) {
    const program = findProgram(command, env);
    if (!program) return `${command} is not installed`;
    const child = execa(program, args, { env, extendEnv: false, stdout: 'ignore', reject: false, windowsHide: true });
    const release = () => child.stdin.end();
    released.addEventListener('abort', release);
    const { stderr, shortMessage } = await child;
    if (released.aborted) return undefined;
    released.removeEventListener('abort', release);
    problem = stderr || shortMessage || `${command} ended`;
  }
  return problem;
}
