import type { Environment } from '@teamd/shared/names';
import { platform } from '@teamd/shared/platform/index';
import { findProgram } from '../../support/find-program.ts';

/** The program that opens a file on the desktop of whoever has this environment, if they have one. */
export function desktopOpener(env: Environment): string | undefined {
  const own = platform.opener;
  const hasDesktop = !env.SSH_CONNECTION && !env.CI && (own || env.DISPLAY || env.WAYLAND_DISPLAY);
  return hasDesktop ? findProgram(own ?? 'xdg-open', env) : undefined;
}
