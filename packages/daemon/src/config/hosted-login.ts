import type { Environment } from '@teamd/shared/names';

const HOST_MARKS = /^CLAUDE_CODE_(PROVIDER_MANAGED_BY_HOST|HOST_AUTH_\w+|SDK_HAS_\w+_REFRESH)$/;
const LOGIN = /^(ANTHROPIC_(API_KEY|AUTH_TOKEN|BASE_URL|CUSTOM_HEADERS)|CLAUDE_CODE_OAUTH_\w+)$/;

/**
 * An app that hosts Claude Code, as Claude Desktop does, hands it a login that only the app can renew, and may route it
 * through a gateway of its own. Without these variables a worker has the login of the user's own CLI.
 */
export function withoutHostedLogin(env: Environment): Environment {
  const entries = Object.entries(env);
  const marks = entries.filter(([name, value]) => HOST_MARKS.test(name) && value && !/^(0|false)$/.test(value));
  if (marks.length === 0) return env;
  const isOfHost = (name: string) =>
    HOST_MARKS.test(name) || LOGIN.test(name) || name === env.CLAUDE_CODE_HOST_AUTH_ENV_VAR;
  return Object.fromEntries(entries.filter(([name]) => !isOfHost(name)));
}
