// The places that the sandbox hides or protects.
import { join } from 'node:path';
import type { Environment } from '@teamd/shared/names';
import { userHome } from '@teamd/shared/platform/index';
import { entryAt } from '../support/files.ts';

/** In a project. Whoever writes these can have a command run, or widen the rights of the next agent. */
export const SETTINGS_FOLDERS = ['.teamd', '.claude', '.codex', '.cursor', '.gemini', '.opencode'];
export const SETTINGS_FILES = ['.mcp.json', 'opencode.json', 'opencode.jsonc'];

/**
 * Names a folder of teamd's that holds one folder to be read, and in which nothing else ever counts.
 * Below what it hides, Codex shows a folder read-only only inside one that is writable.
 */
export const FRAME = 'teamd-frame';

/** An agent's CLI reads these by itself, as it starts and as it opens a file below them. */
export const INSTRUCTION_FILES = [
  ...['AGENTS.md', 'AGENTS.override.md', 'CONTEXT.md', 'GEMINI.md'],
  ...['CLAUDE.md', 'CLAUDE.local.md', '.claude/CLAUDE.md'],
];

/** Windows ignores an ending such as a full stop or `::$DATA`. */
export function isGuardedName(name: string): boolean {
  const plain = name.toLowerCase().replace(/[. ]*(:.*)?$/, '');
  return ['.git', '.env', ...SETTINGS_FOLDERS, ...SETTINGS_FILES].includes(plain);
}

const KEYS = ['.ssh', '.gnupg', '.password-store', '.pki', '.netrc', '.git-credentials', '.pgpass', '.pypirc'];
const CLOUDS = ['.aws', '.azure', '.kube', '.oci', '.docker/config.json', '.terraform.d', '.vault-token'];
const PUBLISHERS = ['.cargo/credentials', '.cargo/credentials.toml', '.gem/credentials'];
const HISTORIES = ['.bash_history', '.zsh_history'];
const BROWSERS = ['.mozilla', '.thunderbird', '.var/app', 'snap/firefox', 'snap/chromium'];
const IN_LIBRARY = ['Keychains', 'Cookies', 'Safari', 'Containers/com.apple.Safari'];
const BROWSERS_IN_LIBRARY = [
  'Google/Chrome',
  'Chromium',
  'BraveSoftware',
  'Microsoft Edge',
  'Firefox',
  'Arc',
  'Vivaldi',
];
const LOGINS_IN_CONFIG = ['gcloud', 'gh', 'glab-cli', 'hub', 'op', 'doctl', 'rclone', 'sops', 'git/credentials'];
const AGENTS_IN_CONFIG = ['github-copilot', 'cursor', 'opencode/config.json'];
const BROWSERS_IN_CONFIG = ['google-chrome', 'chromium', 'BraveSoftware', 'microsoft-edge', 'vivaldi', 'mozilla'];
/** An agent's folder also holds its skills, so only what can hold a key is hidden. */
const OF_CLAUDE = ['.credentials.json', '.claude.json', '.config.json', 'settings.json', 'backups', 'ide'];
const OF_CODEX = ['auth.json', '.credentials.json', 'config.toml', '.env', 'shell_snapshots'];
const OF_GEMINI = ['oauth_creds.json', 'gemini-credentials.json', 'mcp-oauth-tokens.json', 'settings.json', '.env'];
const OF_OPENCODE = ['opencode.json', 'opencode.jsonc'];
/** Each names a login that is kept elsewhere than by default. */
const NAMED_BY = [
  'AGENTS_SETTINGS_PATH',
  'AWS_SHARED_CREDENTIALS_FILE',
  'AWS_WEB_IDENTITY_TOKEN_FILE',
  'AZURE_CONFIG_DIR',
  'CLOUDSDK_CONFIG',
  'GH_CONFIG_DIR',
  'GNUPGHOME',
  'GOOGLE_APPLICATION_CREDENTIALS',
  'KUBECONFIG',
  'NETRC',
  'OPENCODE_CONFIG',
  'PASSWORD_STORE_DIR',
  'PGPASSFILE',
];
/** Each names a folder that is kept elsewhere than by default, and that holds these logins among other files. */
const IN_NAMED_FOLDER = {
  CARGO_HOME: ['credentials', 'credentials.toml'],
  DOCKER_CONFIG: ['config.json'],
  OPENCODE_CONFIG_DIR: OF_OPENCODE,
};

const under = (folder: string, ...names: string[]) => names.map((name) => join(folder, name));

/** Keys, cloud and vendor logins, and browser profiles. */
export function secretPlaces(env: Environment): string[] {
  const home = userHome(env);
  const config = env.XDG_CONFIG_HOME || join(home, '.config');
  const data = env.XDG_DATA_HOME || join(home, '.local/share');
  const namedBy = (name: string) => env[name]?.split(':').filter((path) => path.startsWith('/')) ?? [];
  return [
    ...under(home, ...KEYS, ...CLOUDS, ...PUBLISHERS, ...HISTORIES, ...BROWSERS, '.claude.json', '.claude.json.backup'),
    ...under(join(home, 'Library'), ...IN_LIBRARY, ...under('Application Support', ...BROWSERS_IN_LIBRARY)),
    ...under(config, ...LOGINS_IN_CONFIG, ...AGENTS_IN_CONFIG, ...BROWSERS_IN_CONFIG),
    ...under(data, 'keyrings', 'kwalletd', 'opencode/auth.json', 'opencode/mcp-auth.json'),
    ...under(env.CLAUDE_CONFIG_DIR || join(home, '.claude'), ...OF_CLAUDE),
    ...under(env.CODEX_HOME || join(home, '.codex'), ...OF_CODEX),
    ...under(join(env.GEMINI_CLI_HOME || home, '.gemini'), ...OF_GEMINI),
    ...[join(config, 'opencode'), join(home, '.opencode')].flatMap((folder) => under(folder, ...OF_OPENCODE)),
    ...NAMED_BY.flatMap(namedBy),
    ...Object.entries(IN_NAMED_FOLDER).flatMap(([name, files]) => namedBy(name).flatMap((at) => under(at, ...files))),
  ];
}

/** Each package manager's variable, and its folder in the team's cache. */
export const CACHES = {
  npm_config_cache: 'npm',
  npm_config_devdir: 'node-gyp',
  PNPM_HOME: 'pnpm',
  YARN_GLOBAL_FOLDER: 'yarn',
  BUN_INSTALL_CACHE_DIR: 'bun',
  DENO_DIR: 'deno',
  PIP_CACHE_DIR: 'pip',
  UV_CACHE_DIR: 'uv',
  POETRY_CACHE_DIR: 'poetry',
  GOCACHE: 'go-build',
  GOMODCACHE: 'go-modules',
  CCACHE_DIR: 'ccache',
};

/** While Claude Code runs a command, those of these that are missing are devices to it, on which `git add` would fail. */
export const PLACEHOLDERS = [
  ...['.bash_profile', '.bashrc', '.profile', '.zprofile', '.zshrc', '.ripgreprc', '.gitconfig', '.gitmodules'],
  ...['.idea', '.vscode', '.mcp.json', '.claude'],
];

/** From outside a sandbox, a placeholder is an empty file that nobody may write. */
export function isPlaceholder(folder: string, path: string): boolean {
  const isAtSuchPlace = path.split('/').some((name) => PLACEHOLDERS.includes(name) || isGuardedName(name));
  const entry = isAtSuchPlace ? entryAt(join(folder, path)) : undefined;
  return entry?.isFile() === true && entry.size === 0 && (entry.mode & 0o222) === 0;
}
