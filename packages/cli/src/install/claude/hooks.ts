import { bundlePath, nodePath } from '@teamd/shared/installation';
import { SERVER_NAME } from '@teamd/shared/names';
import isOlder from 'semver/functions/lt.js';
import { callsRelay, type Fields, type Hook, hooksEntry } from '../hooks-entry.ts';
import { homeArguments } from '../relay.ts';
import { programsOf } from '../server-entry.ts';
import { leadHooks, WAKE_MESSAGE } from './hook-list.ts';
import { installCheckHooks, isInstallCheck } from './install-check-hook.ts';

// An older Claude Code opens a warning about the unknown event at every start.
const FIRST_WITH_INTERRUPT = '2.1.337';

function wantedHooks(version: string | undefined): Hook[] {
  const hasInterrupt = !version || !isOlder(version, FIRST_WITH_INTERRUPT, { loose: true });
  const run = (...words: string[]) => ({
    type: 'command',
    command: nodePath(),
    args: [bundlePath('hook'), ...words, ...homeArguments()],
  });
  const hooks = leadHooks(SERVER_NAME, run).filter(({ event }) => hasInterrupt || event !== 'Interrupt');
  return [...hooks, ...installCheckHooks()];
}

/** Also knows the hooks of a copy of teamd that has since moved. Another program may have a hook.cjs too. */
function isOurs(handler: Fields): boolean {
  const { args, rewakeMessage } = handler;
  if (callsRelay(handler) || isInstallCheck(handler)) return true;
  if (!Array.isArray(args) || !/[\\/]dist[\\/]hook\.cjs$/.test(String(args[0]))) return false;
  return args[0] === bundlePath('hook') || args[1] === 'brief' || rewakeMessage === WAKE_MESSAGE;
}

function jobOf(handler: Fields): string {
  if (callsRelay(handler)) return 'relay call';
  if (isInstallCheck(handler)) return 'install check';
  return handler.asyncRewake ? 'waiter' : 'briefing';
}

export const claudeHooks = (version: string | undefined) =>
  hooksEntry(wantedHooks(version), { isOurs, jobOf, programsOf });
