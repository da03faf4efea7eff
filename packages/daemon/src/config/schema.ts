import * as z from 'zod';
import { flag, listOfKeys, setting, text, wholeNumber } from './declare.ts';
import { hostNames, hostsSchema, LOCAL } from './hosts.ts';

/** Node's timers overflow after 24.8 days. */
const MAX_SECONDS = 24 * 24 * 3600;

const seconds = z
  .number()
  .positive()
  .max(MAX_SECONDS)
  .describe(`a number of seconds above 0 and up to ${MAX_SECONDS}, such as 600 for ten minutes`);

// YAML reads the commands `true` and `false` as flags.
const gate = (description: string) =>
  setting(z.union([text, z.boolean().transform(String)]).optional(), { description });

export const gatesSchema = z.strictObject({
  task_created: gate('Checks a new task before it goes on the board.'),
  task_completed: gate("Checks a task's work before the task counts as complete."),
  worker_idle: gate("Checks a worker's work when it ends its turn with nothing left to wait for."),
  worktree_setup: gate('Prepares a workspace, for example by installing packages.'),
});

/** One entry that a vendor's sandbox does not take could void all its settings. */
const hostName = z.string().regex(/^(\*\.(?=.*\.))?[\w-]+(\.[\w-]+)*$/);
const list = <Item extends z.ZodType>(item: Item, description: string) =>
  setting(z.array(item).optional(), { description });

export const sandboxSchema = z.strictObject({
  enabled: setting(flag.optional(), { description: 'Whether commands run in the sandbox.', whenAbsent: '`true`' }),
  network: list(hostName, 'More hosts that commands may reach, such as `example.com` or `"*.example.org"`.'),
  ports: list(wholeNumber(1, 65_535), 'Ports of your own machine that commands may reach.'),
  read: list(text, 'Hidden paths that commands may read, such as `~/.aws`.'),
  write: list(text, 'More paths that commands may write.'),
  env: list(text, 'Variables that commands get although they look secret.'),
});

export const programSchema = z.strictObject({
  command: setting(text, { description: 'The program to start.' }),
  args: setting(z.array(z.string()).default([]), { description: 'Its arguments.' }),
});

export const settingsSchema = z.strictObject({
  max_workers: setting(wholeNumber(1, 1000).default(8), {
    description: 'The most workers that one team may have.',
  }),
  default_adapter: setting(text.default('claude-code'), {
    description: 'The [agent CLI](adapters.md) of a worker that names none.',
    rule: 'the name of an adapter, such as claude-code',
  }),
  default_models: setting(z.record(text, text).default({}), {
    description: 'The model to use with each adapter, such as `{claude-code: sonnet}`.',
    rule: 'a map from adapter to model, such as {claude-code: sonnet}',
  }),
  allow_full_access: setting(flag.default(false), {
    description: 'Whether workers may have [full access](rights.md). A project can only set it to `false`.',
    only: 'user',
    isGuard: true,
  }),
  adapters: setting(z.record(text, programSchema).default({}), {
    description: 'Adds [another agent CLI](adapters.md) by name, or changes the program of a built-in one.',
    rule: 'a map from name to program, such as {claude-code: {command: /opt/claude, args: ["--debug"]}}',
    only: 'user',
  }),
  gates: setting(gatesSchema.default({}), {
    description: 'Shell commands, such as your tests, that [check the work](tasks.md#gates).',
    rule: `a map from ${listOfKeys(gatesSchema, 'or')} to a shell command, such as {task_completed: "npm test"}`,
    only: 'files',
    isGuard: true,
  }),
  gate_timeout_s: setting(seconds.default(600), {
    description: 'How long one gate, or one of your git hooks, may run.',
  }),
  gate_concurrency: setting(wholeNumber(1, 64).optional(), {
    description: "How many of a team's [gates for workspaces](workspaces.md#the-queue) run at once.",
    whenAbsent: 'The number of cores up to 8, or 1 where gates share a network',
  }),
  sandbox: setting(sandboxSchema.default({}), {
    description: "What workers' commands may reach from inside [the sandbox](rights.md#the-sandbox).",
    rule: `a map with any of ${listOfKeys(sandboxSchema, 'and')}, such as {network: [example.com, "*.example.org"], ports: [5432], read: [~/.aws]}`,
    only: 'files',
    isGuard: true,
  }),
  hosts: setting(hostsSchema.default({}), {
    description: '[Other machines](hosts.md) that can run workers, by name.',
    rule: 'a map from name to host, such as {big: {ssh: me@build-box, slots: 16}}',
    only: 'user',
  }),
  default_host: setting(hostNames.default([LOCAL]), {
    description: 'The host, or list of hosts, for [a worker that names none](hosts.md#placing-workers).',
    only: 'user',
  }),
  gate_host: setting(hostNames.default([LOCAL]), {
    description: 'The host, or list of hosts, [that runs gates](hosts.md#gates-on-a-host).',
    only: 'user',
  }),
  host_gone_s: setting(seconds.default(900), {
    description: 'How long a host may be unreachable before teamd [gives up on it](hosts.md#when-a-host-is-gone).',
    only: 'user',
  }),
  attempt_grace_s: setting(seconds.default(600), {
    description:
      "The least time that a task's other [attempts](attempts.md#failed-and-late-attempts) get after one has passed.",
  }),
  max_peer_messages: setting(wholeNumber(1).default(20), {
    description: 'How many messages a worker may send to teammates between two jobs.',
  }),
  max_rejections: setting(wholeNumber(1).default(3), {
    description: 'How often a task may be rejected before teamd [pauses it](reliability.md#runaways).',
  }),
  max_worker_tasks: setting(wholeNumber(1).default(20), {
    description:
      "How many tasks workers may create before they hear from you or the lead again. A template's manager may create ten times as many.",
  }),
  max_repeats: setting(wholeNumber(2).default(25), {
    description: 'How often a worker may repeat one tool call with the same result and nothing new in between.',
  }),
  keep_awake: setting(flag.default(true), {
    description: 'Keeps your machine [from sleeping](reliability.md#sleep) while workers are busy.',
  }),
  notify: setting(text.optional(), {
    description:
      'A shell command that [notifies you](unattended.md#notifications) when a team needs you, is stuck or is done.',
    rule: 'a shell command, such as "jq -r .text | mail -s teamd me"',
    only: 'user',
  }),
  desktop_notifications: setting(flag.default(true), {
    description: 'Shows notifications on the desktop when `notify` is not set.',
  }),
  batch_window_ms: setting(wholeNumber(0, 600_000).default(0), {
    description: 'How long teamd waits for more messages before it wakes the lead.',
  }),
  lead_sees_all: setting(flag.default(false), {
    description: "Includes workers' messages to each other in the lead's next delivery.",
  }),
  idle_sleep_s: setting(seconds.default(600), {
    description: "How long an idle worker's process stays alive. A message restarts it with its conversation.",
  }),
  approval_timeout_s: setting(seconds.default(1800), {
    description: 'How long a request for approval waits before it is denied.',
  }),
  stall_notice_s: setting(seconds.default(900), {
    description: 'How long a busy worker may be silent before teamd tells the lead.',
  }),
  web_port: setting(wholeNumber(0, 65_535).default(8787), {
    description:
      'The port of the [web page](web.md). If it is taken, teamd tries the next 12. With 0 it takes any free port.',
    rule: 'a port from 1 to 65535, or 0 for any free one',
  }),
  web_auto_open: setting(flag.default(true), {
    description: 'Opens the web page for the first team that is created after the daemon starts.',
  }),
  retention_days: setting(z.number().positive().default(30), {
    description:
      "How long teamd keeps one-off conversations and [archived teams' transcripts](templates.md#retention).",
    rule: 'a number of days above 0',
  }),
});

export type Settings = z.output<typeof settingsSchema>;
export type Gates = Settings['gates'];
export type SandboxSettings = Settings['sandbox'];
export type SettingKey = keyof Settings;

export const SETTING_KEYS = settingsSchema.keyof().options;
export const DEFAULT_SETTINGS: Settings = settingsSchema.parse({});
