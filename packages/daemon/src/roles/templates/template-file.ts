import { messageOf, TeamdError } from '@teamd/shared/errors';
import { numberedNames, RESERVED_NAMES } from '@teamd/shared/names';
import { oneLine } from '@teamd/shared/text';
import { readTextFile } from '@teamd/shared/text-file';
import { isRecord } from '@teamd/shared/wire/lines';
import { type Document, isMap, isSeq } from 'yaml';
import type * as z from 'zod';
import { suggestion } from '../../config/spelling.ts';
import { parseYamlFile, repeatedKey, scalarText } from '../../config/yaml-file.ts';
import { limitMeantBy } from '../rights.ts';
import { roleName } from '../role.ts';
import { nameOfFile } from '../role-file.ts';
import { type Fault, faultIn, faultInCounts } from './references.ts';
import { keysAt, templateSchema } from './schema.ts';
import type { Template } from './template.ts';

const DESCRIPTION_CHARS = 300;
const SHOWN_KEYS_CHARS = 200;

type Fields = Record<string, unknown>;

const LIMITING_KEYS = ['access', 'isolation', 'plan_approval', 'budget'];

/** A null is what is left when a value is commented out. An unknown key stays, as in `{access:read-only}`, to be refused. */
function filled(value: unknown, path: PropertyKey[]): unknown {
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).filter(([key, one]) => one !== null || !keysAt(path).includes(key));
  return Object.fromEntries(
    entries.map(([key, one]) => [key, key === 'budget' ? filled(one, ['members', 0, key]) : one]),
  );
}

/** Members are a map from name to fields, or a list. In both, a bare word is the role. */
function listOf(members: unknown): unknown {
  if (Array.isArray(members)) return members.map((one) => (typeof one === 'string' ? { name: one, role: one } : one));
  if (!(members instanceof Map)) return members;
  return Array.from(members, ([name, one]) => (isRecord(one) ? { name, ...one } : { name, role: one }));
}

/** squad has `roles` for `members` and `prompt_file` for `role`. It takes any id, and passes over other keys. */
function fromSquad({ roles: _, ...fields }: Fields, members: unknown, notes: string[]): Fields {
  const ignored = new Set<string>();
  const known = (some: Fields, path: PropertyKey[]) =>
    Object.fromEntries(
      Object.entries(some).filter(([key, value]) => {
        // A misspelt limit stays, to be refused.
        const isKept = keysAt(path).includes(key) || limitMeantBy(key, value, LIMITING_KEYS);
        if (!isKept) ignored.add(key);
        return isKept;
      }),
    );
  const converted = (member: unknown) => {
    if (!isRecord(member)) return member;
    const { prompt_file, ...others } = member;
    const id = roleName(String(member.name));
    const name = RESERVED_NAMES.includes(id) ? `${id}-1` : id;
    if (name !== id) notes.push(`"${id}" is reserved, so that member is ${name}.`);
    return known({ role: prompt_file, ...others, name }, ['members']);
  };
  const template = { ...known(fields, []), members: Array.isArray(members) ? members.map(converted) : members };
  if (ignored.size > 0) notes.push(`Ignored keys: ${oneLine([...ignored].join(', '), SHOWN_KEYS_CHARS)}.`);
  return template;
}

function fieldsOf(document: Document, section: string, notes: string[]): unknown {
  const written = filled(document.toJS(), []);
  if (!isRecord(written)) return written;
  const [node, value] = [document.get(section), written[section]];
  // An object would put a name such as "2" first.
  const inOrder = isMap(node) && isRecord(value) ? node.items.map(({ key }) => scalarText(key)) : undefined;
  const members = listOf(inOrder ? new Map(inOrder.map((name) => [name, (value as Fields)[name]])) : value);
  const fields = section === 'roles' ? fromSquad(written, members, notes) : { ...written, members };
  const entries = (list: unknown, entry: (one: unknown) => unknown) => (Array.isArray(list) ? list.map(entry) : list);
  return {
    ...fields,
    members: entries(fields.members, (member) => filled(member, ['members'])),
    tasks: entries(written.tasks, (task) => (typeof task === 'string' ? { title: task } : filled(task, ['tasks']))),
  };
}

/** The deepest node on a path. A number also counts the entries of a map. */
function nodeAt(node: unknown, [step, ...rest]: PropertyKey[]): unknown {
  if (isSeq(node) && typeof step === 'number') return nodeAt(node.items[step], rest);
  if (!isMap(node) || step === undefined) return node;
  const pair = typeof step === 'number' ? node.items[step] : node.items.find(({ key }) => scalarText(key) === step);
  if (!pair) return node;
  const inner = nodeAt(pair.value, rest);
  return inner === pair.value ? pair.key : inner;
}

function faultOf(issue: z.core.$ZodIssue): Fault {
  const { path, message } = issue;
  if (issue.code === 'unrecognized_keys') {
    const [key = ''] = issue.keys;
    return { path: [...path, key], text: `"${oneLine(key, 60)}" is no key here. ${suggestion(key, keysAt(path))}` };
  }
  const key = path.findLast((step) => typeof step === 'string');
  if (key === undefined) return { path, text: 'expected a template. Begin with a line "members:".' };
  if (message.endsWith('received undefined')) return { path, text: `${key} is missing. Add it.` };
  return { path, text: `${key}: ${message}. Correct it.` };
}

export function readTemplateFile(path: string, isFromRepository: boolean): Template {
  const saved = readTextFile(path);
  const refusal = (text: string) => new TeamdError('config', text);
  const options = { schema: 'failsafe', customTags: ['null' as const], merge: true };
  const { document, placeOf, syntaxError } = parseYamlFile(path, saved, options);
  if (syntaxError) throw refusal(syntaxError);
  const repeated = repeatedKey(document);
  if (repeated)
    throw refusal(`${placeOf(repeated)}: ${oneLine(scalarText(repeated), 60)} is there twice. Rename or remove one.`);

  const section = isMap(document.contents) && document.has('roles') && !document.has('members') ? 'roles' : 'members';
  const refusalAt = ({ path: at, text }: Fault) =>
    refusal(`${placeOf(nodeAt(document.contents, at[0] === 'members' ? at.with(0, section) : at))}: ${text}`);
  const notes: string[] = [];
  let fields: unknown;
  try {
    fields = fieldsOf(document, section, notes);
  } catch (error) {
    throw refusal(`${path}: not valid YAML (${messageOf(error)}). Correct its aliases.`);
  }
  const { data, error } = templateSchema.safeParse(fields);
  // A mistyped key also makes the right one missing, and is the better clue.
  if (error)
    throw refusalAt(
      faultOf(error.issues.find(({ code }) => code === 'unrecognized_keys') ?? (error.issues[0] as z.core.$ZodIssue)),
    );

  const { tasks, reviewer, description = '' } = data;
  const countFault = faultInCounts(data.members);
  if (countFault) throw refusalAt(countFault);
  const members = data.members.flatMap(({ count, ...member }) =>
    numberedNames(member.name, count).map((name) => ({ ...member, name })),
  );
  const entryOf = data.members.flatMap(({ count = 1 }, index) => Array<number>(count).fill(index));
  const byName = members.find(({ name }) => name === 'manager');
  const manager = data.manager ?? (byName ?? members.find(({ role = '' }) => roleName(role) === 'manager'))?.name;
  if (section === 'members' && data.name && roleName(data.name) !== nameOfFile(path))
    notes.push(`"name: ${oneLine(data.name, 60)}" is ignored, since the file's name counts.`);
  const template = { name: nameOfFile(path), source: path, isFromRepository, manager, reviewer, members, tasks, notes };
  const fault = faultIn(template);
  if (fault?.path[0] === 'members') fault.path[1] = entryOf[Number(fault.path[1])] ?? 0;
  if (fault) throw refusalAt(fault);
  return { ...template, description: oneLine(description, DESCRIPTION_CHARS) };
}
