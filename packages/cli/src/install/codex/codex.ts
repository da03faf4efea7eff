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
  'http_proxy',
  'https_proxy',
  'no_proxy',
];
const CERTIFICATES = [
  ...['NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE', 'SSL_CERT_DIR', 'CODEX_CA_CERTIFICATE', 'AWS_CA_BUNDLE'],
  ...['CERT_STORE', 'CLIENT_CERT', 'CLIENT_KEY', 'CLIENT_KEY_PASSPHRASE'].map((name) => `CLAUDE_CODE_${name}`),
];
/** Without these, a user of Bedrock, Vertex AI, Foundry or a gateway would get workers on another login, or on none. */
const CLOUD_PROVIDERS = [
  ...['BEDROCK', 'VERTEX', 'FOUNDRY'].flatMap((cloud) => [
    `CLAUDE_CODE_USE_${cloud}`,
    `CLAUDE_CODE_SKIP_${cloud}_AUTH`,
    `ANTHROPIC_${cloud}_BASE_URL`,
  ]),
  ...['OPUS', 'SONNET', 'HAIKU'].map((family) => `ANTHROPIC_DEFAULT_${family}_MODEL`),
  ...['MODEL', 'CUSTOM_HEADERS', 'VERTEX_PROJECT_ID', 'FOUNDRY_RESOURCE', 'FOUNDRY_API_KEY'].map(
    (name) => `ANTHROPIC_${name}`,
  ),
  ...['PROFILE', 'REGION', 'DEFAULT_REGION', 'CONFIG_FILE', 'SHARED_CREDENTIALS_FILE'].map((name) => `AWS_${name}`),
  ...['ACCESS_KEY_ID', 'SECRET_ACCESS_KEY', 'SESSION_TOKEN', 'BEARER_TOKEN_BEDROCK'].map((name) => `AWS_${name}`),
  ...['AWS_ROLE_ARN', 'AWS_WEB_IDENTITY_TOKEN_FILE', 'CLOUD_ML_REGION', 'CLOUDSDK_CONFIG', 'GOOGLE_GENAI_USE_VERTEXAI'],
];
const HOUR_S = 3600;

export const codex: LeadClient = {
  name: 'codex',
  title: 'Codex',
  command: 'codex',
  howToInstall: 'Run `npm install -g @openai/codex`.',
  versions: {
    tested: '0.177.3',
    howToUpdate: 'Update it the way you installed it, such as with `npm install -g @openai/codex@latest`.',
  },
  afterInstall: "Codex asks you to review teamd's hooks. Trust them, or no mail is pushed to it.",

  targets(scope, options) {
    const { config, hooks } = codexFiles(scope);
    const offers = {
      env_vars: [...WORKER_LOGINS, ...WORKER_PLACES, ...CERTIFICATES, ...CLOUD_PROVIDERS],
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
