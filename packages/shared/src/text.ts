/** The first `length` UTF-16 units of `text`, or one fewer where that would split a character. */
export function head(text: string, length: number): string {
  if (text.length <= length) return text;
  const last = text.charCodeAt(length - 1);
  return text.slice(0, last >= 0xd800 && last <= 0xdbff ? length - 1 : length);
}

export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${head(text, length - 1)}…`;
}

export function oneLine(text: string, length: number): string {
  return shorten(
    head(text, length * 8)
      .replace(/\s+/g, ' ')
      .trim(),
    length,
  );
}

/** Spells out control and direction characters, so that an agent's text cannot drive a terminal. */
export function printable(text: string): string {
  return text.replace(
    /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function counted(count: number, noun: string): string {
  // `toLocaleString` takes 20 ms on its first use.
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${noun}${count === 1 ? '' : 's'}`;
}

/** The first `most` items, and a count of the rest: "a, b, and 3 more". */
export function shortList(items: readonly string[], most: number, separator = ', '): string {
  const rest = items.length - most;
  return [...items.slice(0, most), ...(rest > 0 ? [`and ${rest} more`] : [])].join(separator);
}

/** A path or URL for a command that a person will paste. */
export function shellWord(text: string): string {
  if (/^[\w@+:./-]+$/.test(text)) return text;
  // Every system's shell knows double quotes, but a POSIX one still acts on some characters between them.
  const isActedOn = process.platform !== 'win32' && /[$`"\\!]/.test(text);
  return isActedOn ? `'${text.replaceAll("'", `'\\''`)}'` : `"${text}"`;
}
