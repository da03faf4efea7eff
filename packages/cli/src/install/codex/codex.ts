import { SERVER_NAME } from '@teamd/shared/names';
import { type LeadClient, target } from '../client.ts';
import { json } from '../json-document.ts';
import { approvedTools, relayCommand, WORKER_LOGINS } from '../relay.ts';
import { serverEntry } from '../server-entry.ts';
import { toml } from '../toml-document.ts';
import { codexFiles } from './files.ts';
import { codexHooks } from './hooks.ts';
import { codexConsents, codexObstacles } from './obstacles.ts';

/** Codex gives a server little more than HOME and PATH. These tell the workers' CLIs where to go. */
const WORKER_PLACES = [
  'CODEX_HOME',
  'CLAUDE_CONFIG_DIR',
  'GEMINI_CLI_HOME',
  'XDG_CONFIG_HOME',
  'XDG_DATA_HOME',
  'ANTHROPIC_BASE_URL',
  'GOOGLE_GEMINI_BASE_URL',
  'GOOGLE_CLOUD_PROJECT',
  'GOOGLE_CLOUD_LOCATION',
  'HTTP_PROXY',
  'HTTPS_PROXY',
  'NO_PROXY',
  'NODE_EXTRA_CA_CERTS',
];
const HOUR_S = 3600;

export const codex: LeadClient = {
  name: 'codex',
  title: 'Codex',
  command: 'codex',
  testedVersion: '0.177.3',
  howToInstall: 'Run `npm install -g @openai/codex`.',
  howToUpdate: 'Run `npm install -g @openai/codex@latest`.',
  afterInstall: "Codex asks you to review teamd's hooks. Trust them, or no mail is pushed to it.",

  targets(scope, options) {
    const { config, hooks } = codexFiles(scope);
    const offers = {
      env_vars: [...WORKER_LOGINS, ...WORKER_PLACES],
      // Else the model has to search for the tools, or call them from a script.
      omit_tools_from: ['deferred', 'code_mode'],
      // run_agent answers when its agent has finished.
      tool_timeout_sec: HOUR_S,
      tools: Object.fromEntries(approvedTools(options).map((name) => [name, { approval_mode: 'approve' }])),
    };
    return [
      target(config, toml, [serverEntry(['mcp_servers', SERVER_NAME], relayCommand(), offers)]),
      target(hooks, json, [codexHooks()]),
    ];
  },

  obstacles: codexObstacles,
  consents: codexConsents,
};
