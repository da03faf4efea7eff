import { type Environment, WORKER_MARK_VARIABLE, WORKER_TOKEN_VARIABLE } from '@teamd/shared/names';
import { withoutHostedLogin } from './hosted-login.ts';

/** What a lead's CLI sets for its own relay and hooks. A worker that had these would pass for that conversation. */
const PER_CONVERSATION = [
  /^(CLAUDECODE|AI_AGENT|CLAUDE_(PID|PROJECT_DIR|ENV_FILE|EFFORT|PLUGIN_(ROOT|DATA)))$/,
  /^CLAUDE_CODE_(ENTRYPOINT|EXECPATH|SSE_PORT|CHILD_SESSION|SESSION_(ID|ATTENDED)|BRIDGE_SESSION_ID|MESSAGING_.*)$/,
  /^(CODEX_THREAD_ID|GEMINI_(CLI|SESSION_ID|PROJECT_DIR))$/,
  new RegExp(`^(${WORKER_MARK_VARIABLE}|${WORKER_TOKEN_VARIABLE})$`),
];

const SECRET_NAME = /(KEY|TOKEN|SECRETS?|PASS(WORD|WD|PHRASE)?|CREDENTIALS?|COOKIE)(_|$)|(^|_)(AUTH|PAT|HEADERS|DSN)$/i;
const NAME_OF_A_PLACE = /_(FILE|PATH|DIR)$/i;
const PASSWORD_IN_URL = /^[a-z][a-z0-9+.-]*:\/\/[^/:@]*:([^/@]+)@/i;

/** Hiding a value such as "1" or "true" would garble every text and protect nothing. */
const MIN_CHARS = { explicitSecret: 4, other: 6, telltale: 12 };
const HIDDEN = '[hidden]';

export function inheritable(env: Environment): Environment {
  return Object.fromEntries(
    Object.entries(withoutHostedLogin(env)).filter(([name]) => !PER_CONVERSATION.some((rule) => rule.test(name))),
  );
}

const looksSecret = (name: string) => SECRET_NAME.test(name) && !NAME_OF_A_PLACE.test(name);

export const holdsSecret = (name: string, value: string) => looksSecret(name) || PASSWORD_IN_URL.test(value);

/** The values that would be recognised as a secret anywhere. */
export function secretValues(env: Environment): string[] {
  return Object.entries(env).flatMap(([name, value = '']) =>
    looksSecret(name) && value.length >= MIN_CHARS.telltale ? value : [],
  );
}

/** Hides the values of `explicit`, and those of `inherited` that look secret. */
export function redactor(inherited: Environment, explicit: Environment): (text: string) => string {
  const secrets = new Set<string>();
  const hide = (value: string | undefined, minChars: number) => {
    const secret = value?.trim() ?? '';
    // A tool's input is recorded as JSON.
    if (secret.length >= minChars) secrets.add(secret).add(JSON.stringify(secret).slice(1, -1));
  };
  for (const [name, value] of Object.entries(explicit)) {
    hide(value, looksSecret(name) ? MIN_CHARS.explicitSecret : MIN_CHARS.other);
  }
  for (const [name, value = ''] of Object.entries(inherited)) {
    hide(looksSecret(name) ? value : PASSWORD_IN_URL.exec(value)?.[1], MIN_CHARS.other);
  }
  // Longest first, so that a secret that holds another is hidden whole.
  const ordered = [...secrets].sort((a, b) => b.length - a.length);
  return (text) => ordered.reduce((shown, secret) => shown.replaceAll(secret, HIDDEN), text);
}
