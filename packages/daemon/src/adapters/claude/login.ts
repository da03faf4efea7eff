// Which login a Claude Code worker pays with.
import { SERVER_NAME } from '@teamd/shared/names';
import * as z from 'zod';
import { type LoginQuery, StartFailure } from '../contract.ts';
import { type Account, parseMessage, STREAM_JSON } from './messages.ts';
import { failureOf } from './outcome.ts';
import { projectFolders } from './project-servers.ts';
import { hasDeclined, readRemembered, readSettings, settingsFilesIn, userSettingsFile } from './remembered.ts';
import type { Settings } from './settings.ts';

/** Without this, most reasons for not starting are only words on stderr. */
export const TELL_WHY_NOT_STARTED = { CLAUDE_CODE_STARTUP_FAILURE_RESULTS: '1' };

const withKey = z.object({ env: z.object({ ANTHROPIC_API_KEY: z.string() }) });

/**
 * In a terminal Claude Code asks before it uses ANTHROPIC_API_KEY, and remembers a no. Without one it uses the key all
 * the same. These settings blank such a key, be it in the environment or in a file of settings.
 */
export function withoutDeclinedKey({ cwd, env }: LoginQuery, chosen: Settings = {}, readsProject = true): Settings {
  const files = [userSettingsFile(env), ...(readsProject ? settingsFilesIn(cwd) : [])];
  const sources = [{ env }, ...files.map(readSettings), chosen];
  const key = sources.flatMap((source) => withKey.safeParse(source).data?.env.ANTHROPIC_API_KEY ?? []).at(-1);
  return key && hasDeclined(env, key) ? { env: { ANTHROPIC_API_KEY: '' } } : {};
}

export function describeAccount(account: Account | undefined): string | undefined {
  const { apiProvider = 'firstParty', subscriptionType, tokenSource = 'none', apiKeySource = 'none' } = account ?? {};
  if (apiProvider !== 'firstParty') return `provider (${apiProvider})`;
  if (subscriptionType) return `subscription (${subscriptionType})`;
  if (apiKeySource !== 'none') return `API key (${apiKeySource})`;
  if (tokenSource === 'none') return undefined;
  return `${/OAUTH|claude\.ai/.test(tokenSource) ? 'subscription' : 'token'} (${tokenSource})`;
}

/** Starts the CLI much as for a worker, so that a policy which refuses that shows too. No hook and no real server runs. */
export function findLogin(query: LoginQuery): Promise<string | undefined> {
  const { program, cwd, env, spawn } = query;
  const isTrusted = projectFolders(cwd)
    .map(readRemembered(env))
    .some((folder) => folder.hasTrustDialogAccepted);
  const args = [
    ...program.args,
    ...STREAM_JSON,
    ...(isTrusted ? [] : ['--setting-sources', 'user']),
    ...['--settings', JSON.stringify({ disableAllHooks: true, ...withoutDeclinedKey(query, {}, isTrusted) })],
    '--strict-mcp-config',
    '--mcp-config',
    JSON.stringify({ mcpServers: { [SERVER_NAME]: { command: process.execPath, args: ['--version'] } } }),
  ];
  const child = spawn({ ...program, args }, { ...env, ...TELL_WHY_NOT_STARTED });
  return new Promise((resolve, reject) => {
    child.onMessage((value) => {
      const message = parseMessage(value);
      if (message?.type === 'result') reject(new StartFailure(failureOf(message)));
      if (message?.type !== 'control_response') return;
      const account = message.response.response?.account;
      const paysWith = describeAccount(account);
      if (account && !paysWith) reject(new StartFailure({ cause: 'login', detail: '' }));
      else resolve(paysWith);
    });
    child.write({ type: 'control_request', request_id: 'login', request: { subtype: 'initialize' } });
    void child.exited.then(() => resolve(undefined));
  });
}
