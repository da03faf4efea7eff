import { messageOf, TeamdError } from '@teamd/shared/errors';
import { TOO_DEEP } from '@teamd/shared/nesting';
import { VFile } from 'vfile';
import { matter } from 'vfile-matter';
import { YAMLError } from 'yaml';
import { foldSpelling } from '../config/spelling.ts';
import { tooDeepLine } from '../config/yaml-file.ts';

/** The YAML library's check for repeated keys takes quadratic time. */
const MAX_CHARS = 64_000;
const FENCE = /^-{3,}[^\S\n]*$/m;

export interface FrontMatter {
  /** By key in lower case, without "-" and "_". */
  fields: Map<string, { key: string; value: unknown }>;
  body: string;
  /** An error that names the line of this key. */
  faultAt(key: string, fault: string): TeamdError;
}

const keyOn = (line: string) => foldSpelling(/^\s*["']?([\w-]+)["']?\s*:/.exec(line)?.[1] ?? '');

/** A quote or bracket that is never closed is a slip, not a way to write. */
const UNCLOSED = /^\s*("[^"]*|'[^']*|\[[^\]]*|\{[^}]*)$/;

/**
 * Claude Code writes descriptions with bare colons, and with examples that run over lines up to the next key. Neither
 * is YAML. This puts them in quotes, and keeps the number of lines.
 */
function withQuotedDescription(lines: string[], knownKeys: readonly string[]): string[] {
  const start = lines.findIndex((line) => keyOn(line) === 'description');
  if (start < 0) return lines;
  const opensField = (line: string) => knownKeys.includes(foldSpelling(/^([\w-]*)/.exec(line)?.[1] ?? ''));
  const next = lines.findIndex((line, index) => index > start && opensField(line));
  const upToNext = lines.slice(start, next < 0 ? undefined : next);
  const own = upToNext.slice(
    0,
    Math.max(
      0,
      upToNext.findLastIndex((line) => line.includes('</example>')),
    ) + 1,
  );
  const text = own.join('\n').replace(/^[^:]*:/, '');
  if (UNCLOSED.test(text)) return lines;
  const quoted = `description: ${JSON.stringify(text)}`;
  return [...lines.slice(0, start), quoted, ...own.slice(1).fill(''), ...lines.slice(start + own.length)];
}

/** Claude Code takes a bare star for all tools. In YAML it would begin an alias. */
const withQuotedStar = (line: string) =>
  line.replace(/^((?:disallowed[-_]?)?tools *: *\[? *| *- +)\*(?= *\]? *(#.*)?$)/i, '$1"*"');

/** The line of a limit that looks like front matter, but stands in the prompt. An example in a code block does not count. */
function strayLimit(lines: string[]): number | undefined {
  let limit: number | undefined;
  for (const [index, line] of lines.entries()) {
    if (/^\s*(```|~~~)/.test(line)) return undefined;
    if (FENCE.test(line) && limit !== undefined) return limit;
    if (/^(access|tools|disallowedTools|permissionMode):/.test(line)) limit ??= index;
    else if (!/^([\w-]+:|\s+\S|- )/.test(line)) limit = undefined;
  }
  return undefined;
}

function parse(lines: string[]): unknown {
  const file = new VFile(['---', ...lines, '---'].join('\n'));
  matter(file, { yaml: { prettyErrors: false, logLevel: 'error' } });
  return file.data.matter;
}

export function readFrontMatter(path: string, saved: string, knownKeys: readonly string[]): FrontMatter {
  const all = saved.split(/\r\n?|\n/);
  const fault = (index: number, text: string) => new TeamdError('config', `${path}, line ${index + 1}: ${text}`);
  // A fence after a blank line or before a space must still count, or the limits in it would be lost in silence.
  const open = all.findIndex((line) => line.trim() !== '');
  const opening = all[open]?.trim() ?? '';
  if (opening === '+++' || /^---\s*(?!ya?ml$)[a-z]+$/i.test(opening)) {
    throw fault(open, 'front matter must be YAML. Open it with "---" alone.');
  }
  if (opening.startsWith('```') && FENCE.test(all[open + 1] ?? '')) {
    throw fault(open, 'a code fence hides the front matter. Remove both fences.');
  }
  const hasFence = FENCE.test(opening.replace(/\s*ya?ml$/i, ''));
  const close = hasFence ? all.findIndex((line, index) => index > open && FENCE.test(line)) : -1;
  if (hasFence && close < 0) throw fault(open, 'the front matter that opens here never ends. Close it with "---".');
  const lines = hasFence ? all.slice(open + 1, close).map(withQuotedStar) : [];
  const prompt = all.slice(close + 1);
  const stray = strayLimit(prompt);
  if (stray !== undefined) {
    const fix = 'Move it between two lines of "---" at the top of the file.';
    throw fault(close + 1 + stray, `this is outside the front matter, so its limit would be lost. ${fix}`);
  }
  if (lines.join('\n').length > MAX_CHARS) {
    throw fault(open, 'the front matter is longer than the limit of 64,000 characters. Move the text below it.');
  }

  const checkDepth = (some: string[]) => {
    const deepLine = tooDeepLine(some.join('\n'));
    if (deepLine) throw fault(open + deepLine, TOO_DEEP);
  };
  let data: unknown;
  try {
    checkDepth(lines);
    data = parse(lines);
  } catch {
    const repaired = withQuotedDescription(lines, knownKeys);
    checkDepth(repaired);
    try {
      data = parse(repaired);
    } catch (error) {
      const before = repaired.join('\n').slice(0, error instanceof YAMLError ? error.pos[0] : 0);
      throw fault(open + before.split('\n').length, `not valid YAML (${messageOf(error)}). Correct that line.`);
    }
  }
  if (typeof data !== 'object' || Array.isArray(data)) {
    throw fault(open + 1, 'expected front matter. Write one "key: value" on each line.');
  }

  const faultAt = (key: string, text: string) =>
    fault(open + 1 + Math.max(0, lines.map(keyOn).lastIndexOf(foldSpelling(key))), text);
  const fields: FrontMatter['fields'] = new Map();
  for (const [key, value] of Object.entries(data ?? {})) {
    if (fields.has(foldSpelling(key))) throw faultAt(key, `${key} is set twice. Remove one of the two.`);
    // What is left when a value is commented out.
    if (value !== null && value !== '') fields.set(foldSpelling(key), { key, value });
  }
  return {
    fields,
    body: prompt.join('\n').trim(),
    faultAt,
  };
}
