import type { Environment } from '@teamd/shared/names';
import { platform } from '@teamd/shared/platform/index';
import { hasDesktop } from '../../support/desktop.ts';
import { findProgram } from '../../support/find-program.ts';

/** The program that opens a file on the desktop of whoever has this environment, if they have one. */
export function desktopOpener(env: Environment): string | undefined {
  return hasDesktop(env) ? findProgram(platform.opener ?? 'xdg-open', env) : undefined;
}
