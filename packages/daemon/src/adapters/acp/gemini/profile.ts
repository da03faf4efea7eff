import { delimiter, dirname } from 'node:path';
import { SERVER_NAME } from '@teamd/shared/names';
import * as z from 'zod';
import { hasChangedSettings } from '../../changed-settings.ts';
import { mayBeOfServer } from '../calls.ts';
import type { Profile } from '../profile.ts';
import { limitationsOfTools } from '../tool-lists.ts';
import { seedConversation } from './first-conversation.ts';
import { paysWith } from './login.ts';
import { TOOL_NAMES, writePolicies } from './policy.ts';
import { blankProjectVariables } from './project-variables.ts';
import { bringConversation } from './saved-conversations.ts';
import { carryTrustOver, isTrusted } from './trust.ts';
import { readUser } from './user.ts';

const NAME = 'gemini-cli';
const RETRY = /^\[Retry \d+\/\d+\] (.*)\. Retrying in (\d+)s/s;
const AROUND_COMMAND =
  /^shopt -u [a-z_ ]+; _bgpids_file=.+\n\(\n {2}trap 'jobs -p > "\$_bgpids_file"' EXIT\n([\s\S]*)\n\)\n__code=\$\?\nexit \$__code$/;

const teamRequest = z.object({
  'gemini-cli': z.object({ mcp: z.object({ server_name: z.literal(SERVER_NAME), tool_name: z.string() }) }),
});

export const geminiProfile: Profile = {
  name: NAME,
  command: 'gemini',
  installHint: 'Install it with `npm install -g @google/gemini-cli`.',
  loginHint:
    'Set GEMINI_API_KEY to a paid key, or run `gemini` and log in with a Gemini Code Assist licence or Vertex AI. Personal Google accounts are no longer served.',
  paysWith,
  trustIn: async (folder, env) => (isTrusted(folder, readUser(env)) ? 'trusted' : undefined),
  reportsUsd: false,
  resumesElsewhere: true,
  limitations: (options) => [
    ...(options.effort ? ['Gemini CLI has no setting for effort, so it is not applied.'] : []),
    ...(options.access === 'read-only' ? [] : ['Gemini CLI reaches files outside its folder only by shell commands.']),
    ...limitationsOfTools(NAME, options, TOOL_NAMES),
  ],

  shell: {
    // Hooks, and scripts that name bash in their first line.
    isForOtherUse: '[ "$1" != -c ] || { [ -n "$GEMINI_PROJECT_DIR" ] && [ -z "$GEMINI_CLI_IN_SHELL" ]; }',
    commandIn: (script) => AROUND_COMMAND.exec(script)?.[1],
  },

  async launch(spec, shell) {
    const distrusts = spec.access === 'read-only' || hasChangedSettings(spec, ['.gemini']);
    const hasOwnVariables = distrusts || hasChangedSettings(spec, ['.env']);
    const user = readUser(spec.env);
    const { conversation } = spec;
    const seed = conversation ? undefined : seedConversation(spec.runFolder, user.folder, spec.clock.now());
    return {
      args: [
        ...(spec.isInTerminal ? [] : ['--acp', '--skip-trust']),
        // Not auto_edit, which also fetches any address unasked. Edits in the folder are allowed as they are asked for.
        `--approval-mode=${spec.access === 'full' ? 'yolo' : 'default'}`,
        ...writePolicies(spec, user),
        ...(spec.model ? [`--model=${spec.model}`] : []),
        ...(seed ? [seed.flag] : []),
      ],
      env: {
        ...(hasOwnVariables && blankProjectVariables(spec.cwd, dirname(user.folder))),
        ...user.env,
        ...carryTrustOver(spec, user),
        // A second process would be trusted from its start, and so read the repository's settings.
        GEMINI_CLI_NO_RELAUNCH: 'true',
        NO_BROWSER: 'true',
        // It takes the first bash on its PATH, and has each command write a note into its temporary folder.
        ...(shell && { PATH: `${dirname(shell)}${delimiter}${spec.env.PATH}`, TMPDIR: spec.sandbox?.temp }),
        // Keeps out the repository's settings even where the user has trusted it. `--skip-trust` then overrides it.
        ...(distrusts && { GEMINI_CLI_TRUST_WORKSPACE: 'false' }),
      },
      // The parser of its rules is large, and few daemons need it.
      mayHaveRule: shell ? (await import('./shell-rules.ts')).shellRules(spec, user) : undefined,
      conversation: conversation ? () => bringConversation(conversation, spec.cwd, user.folder) : seed?.find,
    };
  },

  terminalArgs: ({ conversation }, launch) => [...launch.args, `--resume=${launch.conversation?.() ?? conversation}`],

  loginPrompt: /authorize the application|authorization code/i,
  teamToolOf: (call) => (mayBeOfServer(call) ? /^(\w+)\(/.exec(call.title ?? '')?.[1] : undefined),
  teamToolAskedFor: (call) => teamRequest.safeParse(call._meta).data?.['gemini-cli'].mcp.tool_name,
  retryIn(thought) {
    const [, detail, seconds] = RETRY.exec(thought) ?? [];
    return detail ? { detail, waitMs: Number(seconds) * 1000 } : undefined;
  },
  stopReasons: {
    max_tokens: { cause: 'context_full', detail: 'The context window would overflow.' },
    max_turn_requests: {
      cause: 'other',
      detail: 'It stopped itself for repeating a call, or at its maxSessionTurns. Tell it what to do instead.',
    },
  },
  forgetsUnanswered: true,
  reportsEachRequest: true,
};
