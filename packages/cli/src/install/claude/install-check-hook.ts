// When Node or teamd is gone, Claude Code says only that some hook failed. This hook needs neither, and gives the fix.
import { bundlePath, nodePath } from '@teamd/shared/installation';
import { platform } from '@teamd/shared/platform/index';
import type { Fields, Hook } from '../hooks-entry.ts';

/** Installed hooks are known by it, so it cannot change. */
const NAME = 'teamd-lookout';
const SCRIPT = 'test -x "$1" && test -f "$2" || printf %s "$3"';
const NOTICE =
  'teamd cannot run: it, or the Node that it was installed with, has been moved or removed. ' +
  'Run `teamd install` in a terminal, and restart Claude Code.';

export function installCheckHooks(): Hook[] {
  if (!platform.systemShell) return [];
  const args = ['-c', SCRIPT, NAME, nodePath(), bundlePath('hook'), JSON.stringify({ systemMessage: NOTICE })];
  return [{ event: 'SessionStart', handler: { type: 'command', command: platform.systemShell, args } }];
}

export const isInstallCheck = ({ args }: Fields) => Array.isArray(args) && args[2] === NAME;
