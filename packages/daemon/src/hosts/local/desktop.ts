import type { Environment } from '@teamd/shared/names';
import { platform } from '@teamd/shared/platform/index';
import { execa } from 'execa';
import { findProgram } from '../../support/find-program.ts';

/** The program that opens a file on the desktop of whoever has this environment, if they have one. */
export function desktopOpener(env: Environment): string | undefined {
  const own = platform.opener;
  const hasDesktop = !env.SSH_CONNECTION && !env.CI && (own || env.DISPLAY || env.WAYLAND_DISPLAY);
  return hasDesktop ? findProgram(own ?? 'xdg-open', env) : undefined;
}

/** The opener may become the browser, so nobody waits for it, and it outlives the daemon. */
export function openOnDesktop(opener: string, path: string, env: Environment): void {
  execa(opener, [path], { env, extendEnv: false, stdio: 'ignore', detached: true, reject: false }).unref();
}
