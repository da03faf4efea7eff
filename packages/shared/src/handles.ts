// What follows must not make it a package, an e-mail address or a possessive.
export const HANDLE = String.raw`@(\*|[\p{L}\p{N}_][\p{L}\p{N}_.-]*)(?![\p{L}\p{N}_.\-/@'’])`;

const OPENS_WITH_HANDLE = new RegExp(String.raw`^\s*${HANDLE}`, 'u');

/** The `mentions` of a text that is written in one member's view. Names that open the text come first. */
export const mentionsFor = (text: string, member: string | undefined) =>
  member === undefined || OPENS_WITH_HANDLE.test(text) ? undefined : [member];
