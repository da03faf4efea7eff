import { isAbsolute } from 'node:path';
import {
  GEMINI_APPROVAL_TOOL,
  GEMINI_CLI,
  GEMINI_EVENTS,
  GEMINI_SUBAGENT_TOOL,
} from '@teamd/shared/clients/gemini-cli';
import { bundlePath, nodePath } from '@teamd/shared/installation';
import { SERVER_NAME } from '@teamd/shared/names';
import { platform } from '@teamd/shared/platform/index';
import { join as shellLine, split as shellWords } from 'shlex';
import { type Fields, hooksEntry } from '../hooks-entry.ts';
import { homeArguments } from '../relay.ts';

const PATIENCE_MS = 10_000;

/** Gemini CLI runs it in bash, or in PowerShell on Windows. `exec` makes the CLI the hook's parent. */
function commandLine(words: string[]): string {
  if (platform.hasExec) return `exec ${shellLine(words)}`;
  // PowerShell also takes curly quotes for quotes.
  return `& ${words.map((word) => `'${word.replace(/['‘’‚‛]/g, '$&$&')}'`).join(' ')}`;
}

export function geminiHooks() {
  const command = commandLine([nodePath(), bundlePath('hook'), GEMINI_CLI, ...homeArguments()]);
  const handler = { type: 'command', name: SERVER_NAME, command, timeout: PATIENCE_MS };
  const wanted = [
    ...GEMINI_EVENTS.map((event) => ({ event, handler })),
    { event: 'BeforeTool', matcher: `^(${GEMINI_SUBAGENT_TOOL}|${GEMINI_APPROVAL_TOOL})$`, handler },
  ];
  return hooksEntry(wanted, {
    isOurs: ({ name, command }: Fields) => name === SERVER_NAME && String(command).includes('hook.cjs'),
    jobOf: () => 'mail hook',
    programsOf: ({ command }) => shellWords(String(command)).slice(1, 3).filter(isAbsolute),
  });
}
