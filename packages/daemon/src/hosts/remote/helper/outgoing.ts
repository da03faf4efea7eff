// What a helper sends holds none of its machine's secrets, and is cut to what the daemon accepts.
import { bothEnds } from '@teamd/shared/output';
import { isRecord } from '@teamd/shared/wire/lines';
import type { Redact } from '../../../config/environments.ts';
import { CHARS, MOST } from '../frames.ts';

const CUT = '\n[The host left out the rest.]';

const each = (names: string, value: number) => names.split(' ').map((name) => [name, value] as const);

/** The fields that hold free text. The others are ids and keywords, which hiding would break. */
const LONGEST = new Map([
  ...each('name tool paths paysWith limit what line', CHARS.word),
  ...each('detail fix how stderr ending output message', CHARS.note),
  ...each('input diff', CHARS.detail),
  ...each('text', CHARS.text),
  // Cut, these would pass for the whole.
  ...each('request stdout', Number.POSITIVE_INFINITY),
]);
const GREATEST = new Map([...each('tokens used size commands', MOST.tokens), ...each('resetsAt', MOST.time)]);
const PRINTED = ['output', 'stderr'];
const FRACTIONS = ['usd', 'usedPercent'];

const cut = (text: string, chars: number) => (text.length > chars ? text.slice(0, chars - CUT.length) + CUT : text);
const within = (value: number, most: number) => Math.min(Math.max(value || 0, 0), most);

function fitField(value: unknown, key: string, hide: Redact, longest: number): unknown {
  if (Array.isArray(value)) return value.slice(0, MOST.listed).map((item) => fitField(item, key, hide, longest));
  if (isRecord(value)) {
    const isResult = value.type === 'tool_result' && typeof value.text === 'string';
    const fields = isResult ? { ...value, text: bothEnds(hide(String(value.text)), CHARS.detail) } : value;
    const most = value.type === 'tool_result' ? CHARS.detail : longest;
    return Object.fromEntries(Object.entries(fields).map(([name, inner]) => [name, fitField(inner, name, hide, most)]));
  }
  const [chars, greatest] = [LONGEST.get(key), GREATEST.get(key)];
  if (typeof value === 'string' && chars && PRINTED.includes(key)) return bothEnds(hide(value), chars);
  if (typeof value === 'string' && chars) return cut(hide(value), Math.min(chars, longest));
  if (typeof value === 'number' && greatest) return Math.round(within(value, greatest));
  return typeof value === 'number' && FRACTIONS.includes(key) ? within(value, MOST.usd) : value;
}

export const forDaemon = <Value>(value: Value, hide: Redact) =>
  fitField(value, '', hide, Number.POSITIVE_INFINITY) as Value;

/** For a tool's arguments, which are the model's words throughout. */
export const hideIn = (value: unknown, hide: Redact): unknown =>
  value === undefined
    ? value
    : JSON.parse(JSON.stringify(value), (_, inner: unknown) => (typeof inner === 'string' ? hide(inner) : inner));
