import * as z from 'zod';
import { hostNames, hostsSchema, LOCAL } from './hosts.ts';

/** Node's timers overflow after 24.8 days. */
const MAX_SECONDS = 24 * 24 * 3600;
const SECONDS = `a number of seconds above 0 and up to ${MAX_SECONDS}`;
const HOST_NAMES = 'the name of a host, or a list of names';

const seconds = z.number().positive().max(MAX_SECONDS);
const flag = z.union([z.boolean(), z.stringbool()]);
const text = z.string().min(1);
const count = z.int().min(1).describe('a whole number from 1 up');

// YAML reads the commands `true` and `false` as flags.
const gate = z.union([text, z.boolean().transform(String)]).optional();

/** One entry that a vendor's sandbox does not take could void all its settings. */
const host = z.string().regex(/^(\*\.(?=.*\.))?[\w-]+(\.[\w-]+)*$/);

export const sandboxSchema = z
  .strictObject({
    enabled: flag,
    network: z.array(host),
    ports: z.array(z.int().min(1).max(65_535)),
    read: z.array(text),
    write: z.array(text),
    env: z.array(text),
  })
  .partial();

/** Each description ends the sentence "KEY must be ...". */
export const settingsSchema = z.object({
  max_workers: z.int().min(1).max(1000).describe('a whole number from 1 to 1000'),
  default_adapter: text.describe('the name of an adapter, such as claude-code'),
  default_models: z.record(text, text).describe('a map from adapter to model, such as {claude-code: sonnet}'),
  allow_full_access: flag.describe('true or false'),
  adapters: z
    .record(text, z.strictObject({ command: text, args: z.array(z.string()).default([]) }))
    .describe('a map from name to program, such as {claude-code: {command: /opt/claude, args: ["--debug"]}}'),
  gates: z
    .strictObject({ task_created: gate, task_completed: gate, worker_idle: gate, worktree_setup: gate })
    .describe(
      'a map from task_created, task_completed, worker_idle or worktree_setup to a shell command, such as {task_completed: "npm test"}',
    ),
  gate_timeout_s: seconds.describe(SECONDS),
  gate_concurrency: z.int().min(1).max(64).optional().describe('a whole number from 1 to 64'),
  sandbox: sandboxSchema.describe(
    'a map with any of enabled, network, ports, read, write and env, such as {network: [example.com, "*.example.org"], ports: [5432], read: [~/.aws]}',
  ),
  hosts: hostsSchema.describe(
    'a map from a name other than "local" to one of ssh, command or kubernetes, with any of slots, env, copy_ignored and confined, such as {big: {ssh: me@build-box, slots: 16}}',
  ),
  default_host: hostNames.describe(HOST_NAMES),
  gate_host: hostNames.describe(HOST_NAMES),
  host_gone_s: seconds.describe(SECONDS),
  attempt_grace_s: seconds.describe(SECONDS),
  max_peer_messages: count,
  max_rejections: count,
  max_worker_tasks: count,
  max_repeats: z.int().min(2).describe('a whole number from 2 up'),
  keep_awake: flag.describe('true or false'),
  notify: text.optional().describe('a shell command, such as "jq -r .text | mail -s teamd me"'),
  desktop_notifications: flag.describe('true or false'),
  batch_window_ms: z.int().min(0).max(600_000).describe('a whole number of milliseconds from 0 to 600000'),
  lead_sees_all: flag.describe('true or false'),
  idle_sleep_s: seconds.describe(SECONDS),
  approval_timeout_s: seconds.describe(SECONDS),
  stall_notice_s: seconds.describe(SECONDS),
  web_port: z.int().min(0).max(65_535).describe('a port from 1 to 65535, or 0 for any free one'),
  web_auto_open: flag.describe('true or false'),
  retention_days: z.number().positive().describe('a number of days above 0'),
});

export type Settings = z.output<typeof settingsSchema>;
export type Gates = Settings['gates'];
export type SandboxSettings = Settings['sandbox'];
export type SettingKey = keyof Settings;

export const SETTING_KEYS = settingsSchema.keyof().options;

/** These name programs to run or widen rights, so neither a repository nor an environment that it can shape may set them. */
export const USER_ONLY_KEYS: readonly SettingKey[] = [
  'adapters',
  'allow_full_access',
  'notify',
  'hosts',
  'default_host',
  'gate_host',
  'host_gone_s',
];

export const DEFAULT_SETTINGS: Settings = {
  max_workers: 8,
  default_adapter: 'claude-code',
  default_models: {},
  allow_full_access: false,
  adapters: {},
  gates: {},
  gate_timeout_s: 600,
  sandbox: {},
  hosts: {},
  default_host: [LOCAL],
  gate_host: [LOCAL],
  host_gone_s: 900,
  attempt_grace_s: 600,
  max_peer_messages: 20,
  max_rejections: 3,
  max_worker_tasks: 20,
  max_repeats: 25,
  keep_awake: true,
  desktop_notifications: true,
  batch_window_ms: 0,
  lead_sees_all: false,
  idle_sleep_s: 600,
  approval_timeout_s: 1800,
  stall_notice_s: 900,
  web_port: 8787,
  web_auto_open: true,
  retention_days: 30,
};
