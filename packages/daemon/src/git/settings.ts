// The person's git settings that decide what a file holds, and who commits.

export type GitSettings = Map<string, string>;

const CARRIED_OVER = [
  /^(user|author|committer)\.(name|email)$/,
  /^core\.(autocrlf|eol|filemode|symlinks|ignorecase|precomposeunicode|excludesfile|attributesfile|whitespace)$/,
  /^filter\./,
  /^merge\..+\.(driver|name|recursive)$/,
];

/** From `git config --list --null`. The last value of a key counts, and a key with no value is true. */
export function parseSettings(listing: string): GitSettings {
  const entries = listing.split('\0').filter(Boolean);
  return new Map(
    entries.map((entry) => {
      const [key = '', ...lines] = entry.split('\n');
      return [key, lines.length > 0 ? lines.join('\n') : 'true'];
    }),
  );
}

export const isOn = (settings: GitSettings, key: string) => /^(true|yes|on|1)$/i.test(settings.get(key) ?? '');

const quoted = (text: string) => `"${text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;

/** As a config file holds them. */
export function settingsText(settings: Iterable<readonly [string, string]>): string {
  const lines = [...settings].map(([key, value]) => {
    const [section, ...middle] = key.split('.');
    const name = middle.pop();
    return `[${section}${middle.length > 0 ? ` ${quoted(middle.join('.'))}` : ''}]\n\t${name} = ${quoted(value)}\n`;
  });
  return lines.join('');
}

export function carriedOver(settings: GitSettings): GitSettings {
  const standIn = [
    ['user.name', 'teamd'],
    ['user.email', 'teamd@localhost'],
  ] as const;
  return new Map([...standIn, ...[...settings].filter(([key]) => CARRIED_OVER.some((rule) => rule.test(key)))]);
}

/** A password in an address is the person's alone. Over HTTP, a token may stand as the user's name. */
export const withoutLogin = (url: string) =>
  url.replace(/^((?:ht|f)tps?:\/\/)[^/]*@/i, '$1').replace(/^([\w+.-]+:\/\/[^/:]*):[^/]*@/, '$1@');

/** For another machine, whose own git knows how its disk treats names, modes and line ends. */
export function portable(settings: GitSettings): GitSettings {
  const kept = /^((user|author|committer)\.(name|email)|filter\..+|core\.whitespace|remote\.origin\.url|lfs\.url)$/;
  const own = new Map(
    [...settings].filter(([key]) => kept.test(key)).map(([key, value]) => [key, withoutLogin(value)]),
  );
  // What is committed has the same line ends, wherever it was written.
  return isOn(settings, 'core.autocrlf') || settings.get('core.autocrlf') === 'input'
    ? own.set('core.autocrlf', 'input')
    : own;
}
