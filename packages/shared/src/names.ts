export const NAME_PATTERN = /^[a-z0-9][a-z0-9_.-]{0,63}$/;
export const NAME_RULE = 'use 1 to 64 of a-z, 0-9, "_", "." and "-", starting with a letter or digit';
export const RESERVED_NAMES: readonly string[] = ['lead', 'user', 'all', 'system'];

export const SERVER_NAME = 'teamd';

/** How Claude Code names teamd's plugin, as `plugin@marketplace`, and the plugin's server. */
export const PLUGIN_ID = 'teamd@teamd';
export const PLUGIN_SERVER = `plugin:teamd:${SERVER_NAME}`;

/** Claude Code's permission rule for all of a server's tools, and the start of their names. */
export const serverRule = (server: string) => `mcp__${server.replaceAll(':', '_')}`;

/** The tool that a lead's hooks call on the relay. It is in no tool list, so no model sees it. */
export const HOOK_TOOL = 'hook';

/** Set in a worker and so in all that it starts. Silences teamd's hooks, and marks the processes to end with it. */
export const WORKER_MARK_VARIABLE = 'TEAMD_WORKER';
export const WORKER_TOKEN_VARIABLE = 'TEAMD_WORKER_TOKEN';

export type Environment = Readonly<Record<string, string | undefined>>;

export function isInsideWorker(): boolean {
  return Boolean(process.env[WORKER_MARK_VARIABLE]);
}

/** The names that a `count` gives. */
export const numberedNames = (name: string, count: number | undefined) =>
  count === undefined ? [name] : Array.from({ length: count }, (_, index) => `${name}-${index + 1}`);
