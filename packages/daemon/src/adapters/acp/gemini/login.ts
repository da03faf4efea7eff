import type { LoginQuery } from '../../contract.ts';
import { readUser } from './user.ts';

const LOGINS: Record<string, string> = {
  'gemini-api-key': 'API key (Gemini API)',
  'oauth-personal': 'subscription (Gemini Code Assist)',
  'vertex-ai': 'provider (Vertex AI)',
};

/** The protocol does not tell, so this is the way to log in that the user's settings have chosen. */
export function paysWith({ env: given }: LoginQuery): string | undefined {
  const { env, loginType } = readUser(given);
  const type = env.GEMINI_CLI_AUTH_OVERRIDE || loginType || (env.GOOGLE_GEMINI_BASE_URL && 'gateway');
  return type ? (LOGINS[type] ?? `provider (${type})`) : undefined;
}
