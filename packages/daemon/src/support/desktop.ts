import type { Environment } from '@teamd/shared/names';
import { platform } from '@teamd/shared/platform/index';

/** Whether whoever has this environment sits at this machine's screen. */
export function hasDesktop(env: Environment): boolean {
  return !env.SSH_CONNECTION && !env.CI && Boolean(platform.opener || env.DISPLAY || env.WAYLAND_DISPLAY);
}
