import { messageOf, TeamdError } from '@teamd/shared/errors';
import { TOO_DEEP } from '@teamd/shared/nesting';
import { VFile } from 'vfile';
import { matter } from 'vfile-matter';
import { YAMLError } from 'yaml';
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

const foldKey = (key: string) => key.toLowerCase().replace(/[-_]/g, '');
const keyOn = (line: string) => foldKey(/^\s*["']?([\w-]+)["']?\s*:/.exec(line)?.[1] ?? '');

/** A quote or bracket that is never closed is a slip, not a way to write. */
const UNCLOSED = /^\s*("[^"]*|'[^']*|\[[^\]]*|\{[^}]*)$/;

/**
 * Claude Code writes descriptions with bare colons, and with examples that run over lines up to the next key. Neither
 * is YAML. This puts them in quotes, and keeps the number of lines.
 */
function withQuotedDescription(lines: string[], knownKeys: readonly string[]): string[] {
  const start = lines.findIndex((line) => keyOn(line) === 'description');
  if (start < 0) return lines;
  const opensField = (line: string) => knownKeys.includes(foldKey(/^([\w-]*)/.exec(line)?.[1] ?? ''));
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
  if (/^---\s*[a-z]+$/i.test(opening) && !/^---\s*ya?ml$/i.test(opening)) {
    throw fault(open, 'front matter must be YAML. Open it with "---" alone.');
  }
  const hasFence = FENCE.test(opening.replace(/\s*ya?ml$/i, ''));
  const close = hasFence ? all.findIndex((line, index) => index > open && FENCE.test(line)) : -1;
  if (hasFence && close < 0) throw fault(open, 'the front matter that opens here never ends. Close it with "---".');
  const lines = hasFence ? all.slice(open + 1, close) : [];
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
    const mended = withQuotedDescription(lines, knownKeys);
    checkDepth(mended);
    try {
      data = parse(mended);
    } catch (error) {
      const before = mended.join('\n').slice(0, error instanceof YAMLError ? error.pos[0] : 0);
      throw fault(open + before.split('\n').length, `not valid YAML (${messageOf(error)}). Correct that line.`);
    }
  }
  if (typeof data !== 'object' || Array.isArray(data)) {
    throw fault(open + 1, 'expected front matter. Write one "key: value" on each line.');
  }

  const faultAt = (key: string, text: string) =>
    fault(open + 1 + Math.max(0, lines.map(keyOn).lastIndexOf(foldKey(key))), text);
  const fields: FrontMatter['fields'] = new Map();
  for (const [key, value] of Object.entries(data ?? {})) {
    if (fields.has(foldKey(key))) throw faultAt(key, `${key} is set twice. Remove one of the two.`);
    // What is left when a value is commented out.
    if (value !== null && value !== '') fields.set(foldKey(key), { key, value });
  }
  return {
    fields,
    body: all
      .slice(close + 1)
      .join('\n')
      .trim(),
    faultAt,
  };
}
