// What every client's entry says about the relay.
import tools from 'teamd:tool-list';
import { bundlePath, nodePath } from '@teamd/shared/installation';
import { homePaths } from '@teamd/shared/paths';
import type { InstallOptions } from './client.ts';

/** The client may be started from a shell that does not have the variable. */
export const chosenHome = () => (process.env.TEAMD_HOME ? homePaths().home : undefined);

export function homeArguments(): string[] {
  const home = chosenHome();
  return home ? ['--home', home] : [];
}

export const relayCommand = () => ({ command: nodePath(), args: [bundlePath('relay'), ...homeArguments()] });

export const leadTools = tools.lead.map(({ name }) => name);

/** An approval is the person's to give, so its answer always goes through the client's prompt. */
export function approvedTools({ trust }: InstallOptions): string[] {
  return tools.lead
    .filter(({ name, preApproved }) => name !== 'approval_answer' && (trust || preApproved))
    .map(({ name }) => name);
}

/** Workers get the relay's environment, and some clients keep variables from a server unless its entry names them. */
export const WORKER_LOGINS = [
  'ANTHROPIC_API_KEY',
  'ANTHROPIC_AUTH_TOKEN',
  'CLAUDE_CODE_OAUTH_TOKEN',
  'OPENAI_API_KEY',
  'CODEX_API_KEY',
  'GEMINI_API_KEY',
  'GOOGLE_API_KEY',
  'GOOGLE_APPLICATION_CREDENTIALS',
  'CURSOR_API_KEY',
];
