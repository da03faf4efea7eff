import { type Environment, WORKER_MARK_VARIABLE, WORKER_TOKEN_VARIABLE } from '@teamd/shared/names';
import { withoutHostedLogin } from './hosted-login.ts';
import { HIDDEN, hideShapes, looksSecret, withoutOpenShape } from './secret-shapes.ts';

/** What a lead's CLI sets for its own relay and hooks. A worker that had these would pass for that conversation. */
const PER_CONVERSATION = [
  /^(CLAUDECODE|AI_AGENT|CLAUDE_(PID|PROJECT_DIR|ENV_FILE|EFFORT|PLUGIN_(ROOT|DATA)))$/,
  /^CLAUDE_CODE_(ENTRYPOINT|EXECPATH|SSE_PORT|CHILD_SESSION|SESSION_(ID|ATTENDED)|BRIDGE_SESSION_ID|MESSAGING_.*)$/,
  /^(CODEX_THREAD_ID|GEMINI_(CLI|SESSION_ID|PROJECT_DIR))$/,
  new RegExp(`^(${WORKER_MARK_VARIABLE}|${WORKER_TOKEN_VARIABLE})$`),
];

const PASSWORD_IN_URL = /^[a-z][a-z0-9+.-]*:\/\/[^/:@]*:([^/@]+)@/i;
/** No other escape is taken out, since those can hold text that a reviewer must see. */
const COLOUR_CODE = /[^\P{Cc}\t]\[[\d;]*[mK]/gu;

/** Hiding a value such as "1" or "true" would garble every text and protect nothing. */
const MIN_CHARS = { explicitSecret: 4, other: 6, telltale: 12 };

export function inheritable(env: Environment): Environment {
  return Object.fromEntries(
    Object.entries(withoutHostedLogin(env)).filter(([name]) => !PER_CONVERSATION.some((rule) => rule.test(name))),
  );
}

export const holdsSecret = (name: string, value: string) => looksSecret(name) || PASSWORD_IN_URL.test(value);

/** The values that would be recognised as a secret anywhere. */
export function secretValues(env: Environment): string[] {
  return Object.entries(env).flatMap(([name, value = '']) =>
    looksSecret(name) && value.length >= MIN_CHARS.telltale ? value : [],
  );
}

/** Of the variables that a worker was given, those that cannot be a plain word, a path or an address. */
export function likelySecrets(given: Environment): Environment {
  const isOpaque = (value: string) => value.length >= MIN_CHARS.telltale && !/^[./~]|^\w+:[/\\]|\s/.test(value);
  return Object.fromEntries(
    Object.entries(given).map(([name, value = '']) => [
      name,
      looksSecret(name) || isOpaque(value) ? value : PASSWORD_IN_URL.exec(value)?.[1],
    ]),
  );
}

export type Redact = (text: string) => string;

/** Hides the values of `explicit`, those of `inherited` that look secret, and what has the shape of a secret. */
export function redactor(inherited: Environment, ...explicit: Environment[]): Redact {
  const hideValues = valueRedactor(inherited, ...explicit);
  const hide = (text: string) => hideShapes(hideValues(text));
  // A colour code can break up a secret, which is whole again where the code is not drawn.
  const hideInColour = (line: string) => {
    const plain = line.replace(COLOUR_CODE, '');
    const shown = plain === line ? plain : hide(plain);
    return shown === plain ? line : shown;
  };
  return (text) => (text.includes('\x1b') ? hide(text).split('\n').map(hideInColour).join('\n') : hide(text));
}

/** For a text that is still being written. It also leaves off an end that may be the start of a secret. */
export function liveRedactor(inherited: Environment, ...explicit: Environment[]): Redact {
  const [secrets, redact] = [secretsIn(inherited, explicit), redactor(inherited, ...explicit)];
  const withoutOpenValue = (text: string) => {
    for (let length = Math.min(text.length, secrets[0]?.length ?? 0); length > 0; length--) {
      const end = text.slice(-length);
      if (secrets.some((secret) => secret.startsWith(end))) return text.slice(0, -length);
    }
    return text;
  };
  // Twice, since taking off the start of one secret may take off the end of another.
  return (text) => withoutOpenValue(redact(withoutOpenShape(withoutOpenValue(text))));
}

/** Hides those values, and nothing for its shape. */
export function valueRedactor(inherited: Environment, ...explicit: Environment[]): Redact {
  const secrets = secretsIn(inherited, explicit);
  return (text) => secrets.reduce((shown, secret) => shown.replaceAll(secret, HIDDEN), text);
}

/**
 * A diff, `head` or an indented copy shows only some lines of a secret that has several. A short plain word protects
 * nothing, and a key's markers are needed to recognise other keys.
 */
function telltaleLines(secret: string): string[] {
  const lines = secret.split(/[\r\n]+/).map((line) => line.trim());
  const minChars = (line: string) => (/\d/.test(line) ? MIN_CHARS.other : MIN_CHARS.telltale);
  return lines.filter((line) => line.length >= minChars(line) && !line.startsWith('-----'));
}

function secretsIn(inherited: Environment, explicit: Environment[]): string[] {
  const secrets = new Set<string>();
  const hide = (value: string | undefined, minChars: number) => {
    const secret = value?.trim() ?? '';
    if (secret.length < minChars) return;
    // A tool's input is recorded as JSON.
    for (const part of [secret, ...telltaleLines(secret)]) secrets.add(part).add(JSON.stringify(part).slice(1, -1));
  };
  for (const [name, value] of explicit.flatMap((env) => Object.entries(env))) {
    hide(value, looksSecret(name) ? MIN_CHARS.explicitSecret : MIN_CHARS.other);
  }
  for (const [name, value = ''] of Object.entries(inherited)) {
    hide(looksSecret(name) ? value : PASSWORD_IN_URL.exec(value)?.[1], MIN_CHARS.other);
  }
  // Longest first, so that a secret that holds another is hidden whole.
  return [...secrets].sort((a, b) => b.length - a.length);
}
