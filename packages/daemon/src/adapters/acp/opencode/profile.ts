import { randomBytes } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { digest } from '@teamd/shared/digest';
import { TeamdError } from '@teamd/shared/errors';
import { SERVER_NAME } from '@teamd/shared/names';
import * as z from 'zod';
import { hasChangedSettings } from '../../changed-settings.ts';
import { type SessionSpec, StartFailure } from '../../contract.ts';
import { changesFiles, inputOf, mayBeOfServer } from '../calls.ts';
import type { Choice } from '../choices.ts';
import type { Profile } from '../profile.ts';
import { limitationsOfTools } from '../tool-lists.ts';
import { paysWith } from './login.ts';
import { asksAbout, permissionsOf, TOOL_NAMES } from './permissions.ts';
import { refuseProjectPlugins } from './plugins.ts';
import { watchSchemaLines } from './schema-line.ts';
import { planServer } from './server.ts';
import { type Config, filesIn, inlineConfig, projectConfigs, userConfigs } from './user.ts';

const NAME = 'opencode';

const writeInput = z.object({ content: z.string() });
const overwrote = z.object({ metadata: z.object({ exists: z.literal(true) }) });

// A call whose input is not known may be about anything.
const readInput = z
  .object({ filePath: z.string(), path: z.string(), pattern: z.string() })
  .partial()
  .refine(({ filePath, path, pattern }) => filePath ?? path ?? pattern)
  .catch({ path: '/' });

const FOLDERS_WITH_CODE = ['plugin', 'plugins', 'tool', 'tools', 'agent', 'agents', 'mode', 'modes'];
const PROJECT_SETTINGS = [
  ...filesIn('.'),
  ...filesIn('.opencode'),
  ...FOLDERS_WITH_CODE.map((name) => `.opencode/${name}`),
];

const isHosted = (model: string) => model.startsWith('opencode/');

/** Where it has no other model to go by, OpenCode sends the work to a hosted one that nobody chose. */
function checkModel(wanted: string | undefined, models: Choice | undefined): string | undefined {
  if (!models || (wanted ? models.values.includes(wanted) : !isHosted(models.current))) return wanted;
  if (models.values.every(isHosted) && !(wanted && isHosted(wanted))) {
    const detail = `It offers only its hosted models, such as ${models.current}. To use one, pass it as \`model\`.`;
    throw new StartFailure({ cause: 'login', detail });
  }
  if (wanted) return wanted;
  throw new TeamdError(
    'invalid',
    'OpenCode has no default model. Pass `model` as provider/model, or set it in opencode.json.',
  );
}

/** The file's path is part of the system prompt, so the same words must have the same path at each wake. */
function writeInstructions({ teamFolder, instructions }: SessionSpec): string {
  const path = join(teamFolder, `${digest(instructions, 16)}.md`);
  mkdirSync(teamFolder, { recursive: true, mode: 0o700 });
  writeFileSync(path, instructions, { mode: 0o600 });
  return path;
}

function workerConfig(spec: SessionSpec, agent: string, user: Config[], project: Config[], shell?: string): object {
  const instructions = writeInstructions(spec);
  const isReadOnly = spec.access === 'read-only';
  // The session brings its own relay.
  const dropped = [SERVER_NAME, ...(isReadOnly ? user.flatMap(({ mcp }) => Object.keys(mcp)) : [])];
  const inline = inlineConfig(spec.env);
  const over = (key: string, entries: object) => ({ ...(inline[key] as object | undefined), ...entries });
  return {
    ...inline,
    instructions: [inline.instructions ?? [], instructions].flat(),
    default_agent: agent,
    agent: over('agent', {
      title: { disable: true },
      [agent]: { mode: 'primary', permission: permissionsOf(spec, user, project) },
    }),
    mcp: over('mcp', Object.fromEntries(dropped.map((name) => [name, { enabled: false }]))),
    experimental: over('experimental', { continue_loop_on_deny: false }),
    // Reading a file starts its language server, which may be a program of the repository's.
    ...((isReadOnly || spec.sandbox?.isShared === false) && { lsp: false, formatter: false }),
    // For a snapshot it runs git outside the sandbox, and so the programs that a nested repository names.
    ...(shell && { shell, snapshot: false }),
    ...(spec.isInTerminal && spec.origin && { lsp: false, formatter: false, snapshot: false }),
  };
}

export const openCodeProfile: Profile = {
  name: NAME,
  command: 'opencode',
  installHint: 'Install it with `npm install -g --allow-scripts=opencode-ai opencode-ai`.',
  loginHint: 'Run `opencode auth login`, or check the API key of the provider.',
  paysWith,
  reportsUsd: true,
  // A resumed session goes on acting in its first folder.
  resumesElsewhere: false,
  portTaken: /\bServeError\b/,
  limitations: (options) => [
    ...(options.effort ? ['OpenCode applies effort only to a model that has variants.'] : []),
    ...(options.access === 'edit'
      ? ['In a shared folder OpenCode does not ask about shell text that names no program, such as `> file`.']
      : []),
    ...limitationsOfTools(NAME, options, TOOL_NAMES),
  ],

  shell: {},

  async launch(spec, shell) {
    const distrusts = spec.access === 'read-only' || hasChangedSettings(spec, PROJECT_SETTINGS);
    if (distrusts) refuseProjectPlugins(spec);
    const user = userConfigs(spec.env);
    const project = projectConfigs(spec.sandbox && spec.origin ? spec.origin : spec.cwd);
    // No config can add rules to an agent whose name it does not know.
    const agent = `teamd-${randomBytes(4).toString('hex')}`;
    const server = await planServer(spec.cwd);
    const configured = [...user, ...(distrusts ? [] : project)].findLast(({ model }) => model)?.model;
    // OpenCode fills in {env:NAME} and the like.
    const model = spec.model ?? (configured?.includes('{') ? undefined : configured);
    return {
      args: ['acp', ...server.args],
      env: {
        ...spec.env,
        ...server.env,
        OPENCODE_CONFIG_CONTENT: JSON.stringify(workerConfig(spec, agent, user, project, shell)),
        ...(shell && { SHELL: shell }),
        ...(distrusts && { OPENCODE_DISABLE_PROJECT_CONFIG: 'true' }),
      },
      mode: agent,
      chooseModel: (models) => checkModel(model, models),
      readOf(call) {
        const { filePath, path = '.', pattern } = readInput.parse(call.rawInput);
        if (filePath === undefined) {
          const isUsers = ['grep', 'glob', 'list'].some((name) => asksAbout(name, [pattern ?? path], user));
          return { path, isUsers };
        }
        const whole = resolve(spec.cwd, filePath);
        const spellings = [whole, relative(spec.sandbox?.folder ?? spec.cwd, whole)];
        return { path: filePath, isUsers: asksAbout('read', spellings, user) };
      },
      hasInstructions: true,
      openSideChannel: server.openSideChannel,
      tidyUp: spec.origin ? watchSchemaLines(spec.cwd) : undefined,
    };
  },

  terminalArgs: ({ conversation, model }, { mode }) => [
    `--session=${conversation}`,
    `--agent=${mode}`,
    ...(model ? [`--model=${model}`] : []),
  ],

  // For an edit outside the project it asks about the folder first, and then with the diff.
  isPreliminary: (request, call) =>
    changesFiles(call) && mayBeOfServer(request) && inputOf(request).includes('"parentDir":'),
  writtenBy(call) {
    const input = changesFiles(call) ? writeInput.safeParse(call.rawInput).data : undefined;
    return input && { text: input.content, existed: overwrote.safeParse(call.rawOutput).success };
  },
  stopsOnDenial: true,
};
