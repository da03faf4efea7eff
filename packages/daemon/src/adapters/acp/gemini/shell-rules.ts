// Gemini CLI asks about much that a rule allows, such as git in an untrusted folder, and does not say why it asks.
// So it is left to ask about every command, and teamd passes on those that a rule of the user's may be about.

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from '@decimalturn/toml-patch';
import { readTextFile } from '@teamd/shared/text-file';
import * as z from 'zod';
import { expandHome } from '../../../support/expand-home.ts';
import { entryAt } from '../../../support/files.ts';
import type { SessionSpec } from '../../contract.ts';
import { readSettingsFile } from '../settings-file.ts';
import type { readUser } from './user.ts';

const SYSTEM_FOLDERS = ['/etc/gemini-cli', '/Library/Application Support/GeminiCli'];
const SHELL_NAMES = ['run_shell_command', 'ShellTool', '*'];

const oneOrMore = z.union([z.array(z.string()), z.string().transform((one) => [one])]);
const rule = z.object({
  toolName: oneOrMore.default(['*']),
  mcpName: z.string().optional(),
  decision: z.string(),
  modes: z.array(z.string()).default(['default']),
  commandPrefix: oneOrMore.optional(),
  commandRegex: z.string().optional(),
  argsPattern: z.string().optional(),
});
const policy = z.object({ rule: z.array(rule).default([]) });
const settings = z.object({ tools: z.object({ confirmationRequired: z.array(z.string()) }) });

type Test = (command: string) => boolean;

const namesIn = (folder: string) => (entryAt(join(folder, '.')) ? readdirSync(folder) : []);
const isShell = (names: string[]) => names.some((name) => SHELL_NAMES.includes(name));

/** Wider than the CLI's own test, since teamd does not parse the shell. */
function testOf({ commandPrefix, commandRegex, argsPattern }: z.output<typeof rule>): Test {
  if (commandPrefix)
    return (command) => {
      const words = command.replace(/['"\\]/g, '').split(/[^\w.-]+/);
      return commandPrefix.some((prefix) => prefix.split(/[^\w.-]+/).every((word) => !word || words.includes(word)));
    };
  const pattern = new RegExp(commandRegex?.replace(/^\^/, '') ?? argsPattern ?? '');
  return (whole) =>
    [whole, ...whole.split(/[;&|()`\n]/)].some((part) => pattern.test(JSON.stringify({ command: part.trim() })));
}

function testsIn(path: string): Test[] {
  try {
    if (!path.endsWith('.toml'))
      return namesIn(path).flatMap((name) => (name.endsWith('.toml') ? testsIn(join(path, name)) : []));
    return policy
      .parse(parse(readTextFile(path)))
      .rule.filter(({ decision, modes }) => decision !== 'allow' && modes.includes('default'))
      .filter(({ toolName, mcpName }) => isShell(toolName) && !mcpName)
      .map(testOf);
  } catch {
    // What cannot be read may hold any rule.
    return entryAt(path) ? [() => true] : [];
  }
}

/** Returns whether a rule may ask about a command, or deny it. */
export function shellRules({ cwd, origin, env }: SessionSpec, user: ReturnType<typeof readUser>): Test {
  const folders = [user.folder, join(origin ?? cwd, '.gemini'), ...SYSTEM_FOLDERS];
  const extensions = join(user.folder, 'extensions');
  const tests = [
    ...[...user.policyPaths, ...user.adminPolicyPaths].map((path) => expandHome(path, env)),
    ...[...folders, ...namesIn(extensions).map((name) => join(extensions, name))].map((at) => join(at, 'policies')),
  ].flatMap(testsIn);
  const asksAlways = folders.some((folder) =>
    isShell(settings.safeParse(readSettingsFile(join(folder, 'settings.json'))).data?.tools.confirmationRequired ?? []),
  );
  return (command) => asksAlways || tests.some((test) => test(command));
}
