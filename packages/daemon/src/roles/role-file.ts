import { parse } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { TeamdError } from '@teamd/shared/errors';
import { oneLine, shortList } from '@teamd/shared/text';
import { readTextFile } from '@teamd/shared/text-file';
import * as z from 'zod';
import { flag } from '../config/declare.ts';
import { foldSpelling, probablyMeant } from '../config/spelling.ts';
import { ACCESS_OF_MODE, adapterForModel, UNUSED_KEYS } from './claude-agents.ts';
import type { RoleFolder } from './folders.ts';
import { type FrontMatter, readFrontMatter } from './front-matter.ts';
import { ACCESS_WORD, limitMeantBy, narrowest } from './rights.ts';
import { type Role, roleName } from './role.ts';
import { ALL_TOOLS, sortOutTools, withoutTools, withProbableTool } from './tools.ts';

const DESCRIPTION_CHARS = 300;
const MOST_NAMED = 10;

const text = z.union([z.string(), z.number().transform(String)]);
/** These end up on command lines, so none may look like a flag. */
const word = text.pipe(
  z
    .string()
    .trim()
    .regex(/^\w[^\s\p{Cc}]{0,199}$/u),
);
const lowerWord = word.transform((value) => value.toLowerCase());
/** Commas and spaces part tools, except inside the brackets of a rule such as `Bash(git diff, git log)`. */
const toolList = z
  .union([z.string().transform((tools) => [tools]), z.array(z.string())])
  .transform((items) => items.flatMap((item) => item.match(/[^\s,;(]*\([^)]*\)?|[^\s,;]+/g) ?? []))
  .pipe(z.array(z.string().regex(/^(\*|\w[\w.:/*-]*(\([^\p{Cc}]*\))?)$/u)))
  .describe('a list of tools, such as "Read, Grep" or [Read, Grep]');

const MODES = Object.keys(ACCESS_OF_MODE);
const permissionMode = word
  .transform((written) => MODES.find((mode) => foldSpelling(mode) === foldSpelling(written)))
  .pipe(z.string());

/** Each description ends the sentence "KEY must be ...". */
const FIELDS = {
  name: text.describe('text'),
  description: text.describe('text, in quotes if it holds a colon or a bracket'),
  adapter: lowerWord.describe('the name of an adapter, such as codex'),
  model: word.describe('the name of a model, such as sonnet'),
  effort: lowerWord.describe('a level of effort, such as high'),
  access: ACCESS_WORD.describe('read-only, edit or full'),
  tools: toolList,
  disallowedtools: toolList,
  permissionmode: permissionMode.describe(`one of ${MODES.join(', ')} (plan is read-only)`),
  // Cursor's word, which it also reads in Claude Code's folder.
  readonly: flag,
};
const KNOWN_KEYS = [...Object.keys(FIELDS), ...UNUSED_KEYS];

/** The keys that limit rights, here and in other programs' files, each with the key that teamd reads for it. */
const LIMITING_KEYS: Record<string, string> = {
  access: 'access',
  readonly: 'access',
  permission: 'access',
  sandboxMode: 'access',
  permissionMode: 'permissionMode',
  tools: 'tools',
  allowedTools: 'tools',
  includeTools: 'tools',
  enabledTools: 'tools',
  disallowedTools: 'disallowedTools',
  deniedTools: 'disallowedTools',
  disabledTools: 'disallowedTools',
  excludeTools: 'disallowedTools',
};

export const nameOfFile = (path: string) => roleName(parse(path).name);

function firstWords(body: string): string {
  const lines = body.split('\n');
  return (lines.find((line) => line.startsWith('#')) ?? lines[0] ?? '').replace(/^#+/, '');
}

/** Only the words that are shown are explained, since a search for the probable word takes time. */
const listed = (words: string[], explain: (word: string) => string) =>
  shortList(
    words.map((one, index) => (index < MOST_NAMED ? oneLine(explain(one), 80) : one)),
    MOST_NAMED,
  );

function fieldOf<Key extends keyof typeof FIELDS>({ fields, faultAt }: FrontMatter, name: Key) {
  const written = fields.get(name);
  if (!written) return undefined;
  const { data, error } = FIELDS[name].safeParse(written.value);
  if (error) throw faultAt(name, `${written.key} must be ${FIELDS[name].description}. Correct or remove it.`);
  return data as z.output<(typeof FIELDS)[Key]>;
}

function withProbableKey(key: string): string {
  // By spelling alone, allowed-tools would be taken for its opposite.
  const isLimit = probablyMeant(key, Object.keys(LIMITING_KEYS));
  const meant = !isLimit && probablyMeant(key, Object.keys(FIELDS));
  return meant ? `${key} (did you mean ${meant}?)` : key;
}

/** Throws for a key that would have limited the role's rights. */
function notesOnOtherKeys({ fields, faultAt }: FrontMatter): string[] {
  // A colour changes only how Claude Code shows an agent.
  const others = [...fields].filter(([name]) => !Object.hasOwn(FIELDS, name) && name !== 'color');
  const ignored = others.map(([name, { key, value }]) => {
    if (UNUSED_KEYS.includes(name)) return key;
    const limit = LIMITING_KEYS[limitMeantBy(key, value, Object.keys(LIMITING_KEYS)) ?? ''];
    // A file that is written for two programs may state one limit under both keys.
    if (!limit || isDeepStrictEqual(value, fields.get(foldSpelling(limit))?.value)) return key;
    throw faultAt(key, `"${oneLine(key, 40)}" is no key of a role, so its limit would be lost. Use ${limit}.`);
  });
  return ignored.length > 0 ? [`Ignored in its front matter: ${listed(ignored, withProbableKey)}.`] : [];
}

function toolsIn(matter: FrontMatter, notes: string[]): string[] | undefined {
  const written = fieldOf(matter, 'tools');
  const [allowed, denied] = [sortOutTools(written ?? []), sortOutTools(fieldOf(matter, 'disallowedtools') ?? [])];
  const fix = "Use Claude Code's names, such as Read, Grep, Edit and Bash";
  if (denied.unknown.length > 0) {
    const names = listed(denied.unknown, withProbableTool);
    throw matter.faultAt('disallowedtools', `teamd cannot take away tools that it does not know: ${names}. ${fix}.`);
  }
  if (allowed.unknown.length > 0) {
    const names = listed(allowed.unknown, withProbableTool);
    if (allowed.known.length === 0)
      throw matter.faultAt('tools', `teamd knows none of these tools: ${names}. ${fix}, or * for all.`);
    notes.push(`Unknown tools are left out: ${names}. ${fix}.`);
  }
  return withoutTools(written && !allowed.known.includes(ALL_TOOLS) ? allowed.known : undefined, denied.known);
}

/** The name that a broken file would have had. */
export function claimedName(path: string, folder: RoleFolder): string {
  try {
    const [, written = ''] = (folder.hasAgentFiles && /^name *: *["']?([^"'#\r\n]*)/im.exec(readTextFile(path))) || [];
    return roleName(oneLine(written, 100)) || nameOfFile(path);
  } catch {
    return nameOfFile(path);
  }
}

export function readRoleFile(path: string, folder: RoleFolder): Role {
  const saved = readTextFile(path);
  if (saved.includes('\0')) throw new TeamdError('config', `${path}, line 1: this is not text. Save it as UTF-8.`);
  if (!saved.trim()) throw new TeamdError('config', `${path}, line 1: the file is empty. Write the role's prompt.`);
  const matter = readFrontMatter(path, saved, KNOWN_KEYS);
  const field = <Key extends keyof typeof FIELDS>(key: Key) => fieldOf(matter, key);

  const notes = notesOnOtherKeys(matter);
  const ownName = roleName(oneLine(field('name') ?? '', 100));
  const name = (folder.hasAgentFiles && ownName) || nameOfFile(path);
  if (ownName && ownName !== name) notes.push(`"name: ${ownName}" is ignored, since the file's name counts here.`);
  const model = field('model')?.replace(/^inherit$/i, '') || undefined;
  const ofMode = ACCESS_OF_MODE[field('permissionmode') ?? ''];
  return {
    name,
    source: path,
    isFromRepository: folder.isInRepository,
    prompt: matter.body,
    description: oneLine(field('description') ?? firstWords(matter.body), DESCRIPTION_CHARS),
    adapter: field('adapter') ?? adapterForModel(model, folder.hasAgentFiles),
    model,
    effort: field('effort'),
    access: narrowest(field('access'), ofMode, field('readonly') ? 'read-only' : undefined),
    tools: toolsIn(matter, notes),
    notes,
  };
}
