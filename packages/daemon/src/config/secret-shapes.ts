// Secrets that are known by their looks, such as those that a worker reads from a `.env` file. The libraries for this
// are either asynchronous, or also hide every UUID.

export const HIDDEN = '[hidden]';

const SECRET_NAME = /(KEY|TOKEN|SECRETS?|PASS(WORD|WD|PHRASE)?|CREDENTIALS?|COOKIE)(_|$)|(^|_)(AUTH|PAT|HEADERS|DSN)$/i;
const NAME_OF_A_PLACE = /_(FILE|PATH|DIR)$/i;

const VENDOR_TOKENS = [
  /(?:AKIA|ASIA)[0-9A-Z]{16}\b/,
  /gh[pousr]_[A-Za-z0-9]{36,}|github_pat_\w{40,}|glpat-[\w-]{20,}|npm_[A-Za-z0-9]{36,}|xox[abprs]-\d[\w-]{20,}/,
  /sk-(?:ant|proj)-[\w-]{20,}|sk-[A-Za-z0-9]{40,}|[sr]k_live_\w{20,}|AIza[\w-]{35,}/,
];
/** A tool's input is recorded as JSON, in which a line begins after `\n`. */
const VENDOR_TOKEN = new RegExp(`(?:\\b|(?<=\\\\n))(?:${VENDOR_TOKENS.map(({ source }) => source).join('|')})`, 'g');
const WEB_TOKEN = /(?<![\w-])eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10,}/g;
const KEY_START = /-----BEGIN [A-Z ]*PRIVATE KEY( BLOCK)?-----/;
const KEY_BLOCK = new RegExp(`${KEY_START.source}[^]*?(?:-----END |$)`, 'g');
/** Only what can be a line of the key is hidden, so that no command can hide between the two markers. */
const KEY_LINE =
  /(?:(?<![A-Za-z0-9+/\\])|(?<=\\n))(?:[A-Za-z0-9+/]{40,}=*|[A-Za-z0-9+/]{4,39}=*(?=(?:\s|\\n|\d|→|\|){1,16}-----END |\n\[… ))/g;
const KEY_END = /(?<=-----END [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----)/;
/** One word, which may be indented or numbered. */
const LIKE_KEY_LINE = /^[\s\d→|]{0,40}[A-Za-z0-9+/]{1,100}=*\r?$/;
const ASSIGNMENT = /(?<![A-Z\d_])([A-Z][A-Z\d_]{1,60}|_authToken)(=\\?["']?)([\w+/=.~@!#%^*-]{8,})/g;
const PASSWORD_IN_ADDRESS = /(:\/\/[^\s/:@]*:)([\w+=.~!#%^*-]{8,})@/g;

export const looksSecret = (name: string) => SECRET_NAME.test(name) && !NAME_OF_A_PLACE.test(name);

export const holdsToken = (text: string) =>
  KEY_START.test(text) || text.search(VENDOR_TOKEN) >= 0 || /:_authToken=[^$\s]/.test(text);

/** Not a word, a path or code such as `process.env.API_KEY`. */
const looksMadeUp = (value: string) =>
  !/^[./~]/.test(value) && ((/\d/.test(value) && /[a-z]/i.test(value)) || (value.length >= 16 && !value.includes('.')));

/** A cut, or the context of a diff, can leave the end of a key without its start. */
function hideKeyEnds(text: string): string {
  const hideEnd = (part: string) => {
    const lines = part.split('\n');
    const key = lines.splice(lines.slice(0, -1).findLastIndex((line) => !LIKE_KEY_LINE.test(line)) + 1);
    return [...lines, key.join('\n').replace(KEY_LINE, HIDDEN)].join('\n');
  };
  if (!text.includes('-----END ')) return text;
  const parts = `${text}\n`.split(KEY_END);
  return [...parts.slice(0, -1).map(hideEnd), parts.at(-1)].join('').slice(0, -1);
}

export function hideShapes(text: string): string {
  return hideKeyEnds(text)
    .replace(KEY_BLOCK, (block) => block.replace(KEY_LINE, HIDDEN))
    .replace(VENDOR_TOKEN, HIDDEN)
    .replace(WEB_TOKEN, HIDDEN)
    .replace(PASSWORD_IN_ADDRESS, (whole, start: string, value: string) =>
      looksMadeUp(value) ? `${start}${HIDDEN}@` : whole,
    )
    .replace(ASSIGNMENT, (whole, name: string, sign: string, value: string) =>
      looksSecret(name) && looksMadeUp(value) ? `${name}${sign}${HIDDEN}` : whole,
    );
}

/** A last word may yet become a token, and the last line of an open key is known only by what follows it. */
export function withoutOpenShape(text: string): string {
  // The dots with which a test runner shows its progress are no token.
  const withoutWord = (given: string) => given.replace(/(?<!\S)(?!\.+$)\S+$/, '');
  const whole = withoutWord(text);
  const isKeyOpen = KEY_START.test(whole.slice(whole.lastIndexOf('-----END ') + 1));
  return isKeyOpen ? withoutWord(whole.trimEnd()) : whole;
}
