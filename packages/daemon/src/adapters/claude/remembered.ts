// What Claude Code keeps of the user's answers about a project, and its settings files.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '@teamd/shared/names';
import { userHome } from '@teamd/shared/platform/index';
import { decodeText } from '@teamd/shared/text-file';
import * as z from 'zod';

const names = z.array(z.string()).catch([]);
const flag = z.boolean().catch(false);
const answers = z.object({
  hasTrustDialogAccepted: flag,
  enableAllProjectMcpServers: flag,
  enabledMcpjsonServers: names,
  disabledMcpjsonServers: names,
  /** Those that `claude mcp add` keeps for one project. */
  mcpServers: z.record(z.string(), z.looseObject({})).catch({}),
  disabledMcpServers: names,
});
const state = z.object({ projects: z.record(z.string(), z.unknown()) }).catch({ projects: {} });
const keyAnswers = z.object({ customApiKeyResponses: z.object({ approved: names, rejected: names }) });

export type Answers = z.infer<typeof answers>;

/** A file that Claude Code cannot read approves nothing. Its state file outgrows the limit of `readTextFile`. */
export function readSettings(path: string): unknown {
  try {
    return JSON.parse(decodeText(readFileSync(path)));
  } catch {
    return undefined;
  }
}

export const answersIn = (value: unknown): Answers => answers.safeParse(value).data ?? answers.parse({});

export const settingsFilesIn = (folder: string) =>
  ['settings.json', 'settings.local.json'].map((name) => join(folder, '.claude', name));

export const userFolder = (env: Environment) => env.CLAUDE_CONFIG_DIR || join(userHome(env), '.claude');

export const userSettingsFile = (env: Environment) => join(userFolder(env), 'settings.json');

function readState(env: Environment): unknown {
  // Its name in early versions. Where it exists, Claude Code still prefers it.
  const early = join(userFolder(env), '.config.json');
  return readSettings(existsSync(early) ? early : join(env.CLAUDE_CONFIG_DIR || userHome(env), '.claude.json'));
}

/** Whether the user said no when Claude Code asked about this API key, which it knows by its last characters. */
export function hasDeclined(env: Environment, key: string): boolean {
  const { approved = [], rejected = [] } = keyAnswers.safeParse(readState(env)).data?.customApiKeyResponses ?? {};
  const end = key.trim().slice(-20);
  return rejected.includes(end) && !approved.includes(end);
}

/** Returns the way to look up a folder. */
export function readRemembered(env: Environment): (folder: string) => Answers {
  const { projects } = state.parse(readState(env));
  return (folder) => answersIn(projects[folder.replaceAll('\\', '/')]);
}
