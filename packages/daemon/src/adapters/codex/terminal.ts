// A worker's thread in the interactive Codex.
import { existsSync, lstatSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { userHome } from '@teamd/shared/platform/index';
import type { TerminalUse } from '../contract.ts';
import { originOf } from '../origin.ts';
import { notesIn, noteTaker } from '../terminal-notes.ts';
import { greet, startServer } from './handshake.ts';
import { ThreadSettings } from './thread-settings.ts';
import { readUserConfig } from './user-config.ts';

/** A link to where Codex saves its threads. It is as old as the person's visit. */
const SESSIONS = 'sessions';

function inlineToml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inlineToml)}]`;
  if (!(value instanceof Object)) return JSON.stringify(value);
  const entries = Object.entries(value).filter(([, inner]) => inner !== undefined);
  return `{${entries.map(([key, inner]) => `${JSON.stringify(key)}=${inlineToml(inner)}`)}}`;
}

/** A thread's id is a UUID of version 7, which starts with the time. */
const birthOf = (threadId: string) => Number.parseInt(threadId.replace('-', '').slice(0, 12), 16);

export const codexInTerminal: TerminalUse = {
  async prepare(spec) {
    const rpc = startServer(spec);
    await greet(rpc);
    const user = await readUserConfig(rpc, spec);
    const origin = spec.access === 'full' ? undefined : originOf(spec);
    // Left open, the question of trust would be put to the person, and a yes would load what the worker wrote.
    const distrusted = [...user.distrusted, ...(origin?.folders.map(origin.inCopy) ?? [])];
    // Anyone can read a command line, and Codex adds the user's own variables by itself.
    const own = user.shell_environment_policy;
    const shell_environment_policy = { exclude: [...(own?.exclude ?? []), 'GIT_DIR'], set: {} };
    const { command, args } = noteTaker(spec.runFolder, ['thread-id']);
    const config = {
      ...new ThreadSettings(spec, { ...user, distrusted, shell_environment_policy }).inTerminal(),
      notify: [command, ...args],
    };
    const sessions = join(spec.env.CODEX_HOME || join(userHome(spec.env), '.codex'), 'sessions');
    symlinkSync(sessions, join(spec.runFolder, SESSIONS), 'junction');
    return {
      args: [
        ...spec.program.args,
        // The shared server would keep the thread open after the person has left.
        ...['resume', spec.conversation, '--no-daemon', '--cd', spec.cwd],
        ...(spec.model ? ['--model', spec.model] : []),
        ...Object.entries(config).flatMap(([key, value]) =>
          value === undefined ? [] : ['--config', `${key}=${inlineToml(value)}`],
        ),
      ],
      env: spec.env,
    };
  },

  /** An older one, which the person picked with /resume, may be anybody's. One that is not saved only made a title. */
  newConversation(folder) {
    const sessions = join(folder, SESSIONS);
    const ids = notesIn(folder).map((note) => String(note['thread-id']));
    const saved = ids.length > 0 && existsSync(sessions) ? readdirSync(sessions, { recursive: true }) : [];
    const last = ids.findLast((id) => saved.some((path) => String(path).includes(id)));
    return last && birthOf(last) >= lstatSync(sessions).mtimeMs ? last : undefined;
  },
};
