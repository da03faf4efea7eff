// Reads the arguments of every call, and words what is wrong with them.
import { TeamdError } from '@teamd/shared/errors';
import type { CallerRole, Operation } from '@teamd/shared/operations/operation';
import { inputFor, isTool } from '@teamd/shared/operations/table';
import { oneLine, shortList } from '@teamd/shared/text';
import { isRecord } from '@teamd/shared/wire/lines';
import * as z from 'zod';
import { foldSpelling, probablyMeant } from '../config/spelling.ts';
import { fieldsAsMeant, innerOf } from './loose-values.ts';

type Fields = Record<string, unknown>;

const PROBLEMS_SHOWN = 5;

/** What other tools call an argument. These only improve the error: none is accepted. */
const OTHER_WORDS: Record<string, string[]> = {
  mentions: ['to', 'recipient', 'recipients'],
  text: ['message', 'content', 'body'],
  team: ['teamname', 'teamid'],
  name: ['worker', 'teamname', 'team'],
  id: ['taskid', 'messageid', 'task'],
  title: ['subject'],
  body: ['description'],
  assignee: ['to', 'owner', 'worker'],
  depends_on: ['dependencies', 'blockedby'],
  task: ['prompt'],
  preempt: ['interrupt', 'interrupted'],
};

function probableArgument(given: string, known: string[]): string | undefined {
  const word = foldSpelling(given);
  return known.find((name) => OTHER_WORDS[name]?.includes(word)) ?? probablyMeant(given, known);
}

function fieldNamesAt(wrapped: z.core.$ZodType | undefined, [step, ...rest]: PropertyKey[]): string[] {
  const schema = wrapped && innerOf(wrapped);
  if (schema instanceof z.ZodArray) return fieldNamesAt(schema.element, rest);
  if (!(schema instanceof z.ZodObject)) return [];
  return step === undefined ? Object.keys(schema.shape) : fieldNamesAt(schema.shape[String(step)], rest);
}

function describeIssue(schema: z.ZodObject, issue: z.core.$ZodIssue, index: number): string[] {
  if (issue.code === 'unrecognized_keys') {
    // A search for the probable name takes time, and later issues are only counted.
    const known = index < PROBLEMS_SHOWN ? fieldNamesAt(schema, issue.path) : [];
    return issue.keys.slice(0, PROBLEMS_SHOWN + 1).map((key) => {
      const meant = probableArgument(oneLine(key, 80), known);
      return `unknown argument ${oneLine([...issue.path, key].join('.'), 80)}${meant ? ` (did you mean ${meant}?)` : ''}`;
    });
  }
  const where = oneLine(issue.path.join('.'), 80) || 'the arguments';
  if (issue.code === 'invalid_key') return [`${where}: ${issue.issues[0]?.message}`];
  return [issue.message.endsWith('received undefined') ? `${where} is required` : `${where}: ${issue.message}`];
}

interface Reading {
  fields: Fields;
  /** Names each empty argument that might not mean "left out". */
  unclear: string[];
}

function readStrictly(args: Fields): Reading {
  return { fields: Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null)), unclear: [] };
}

function readLoosely(operation: Operation, schema: z.ZodObject, args: Fields): Reading {
  const filled = fieldsAsMeant(schema, args);
  const rules = operation.whenEmpty?.(filled) ?? {};
  const fields = fieldsAsMeant(schema, args, Object.keys(rules));
  const empty = Object.keys(args).filter((key) => args[key] !== null && !Object.hasOwn(filled, key));
  // A model that fills in every argument does not mean to clear any.
  const filler = empty.find((key) => rules[key] !== 'clears');
  const unclear = empty.flatMap((key) => {
    const rule = rules[key];
    if (rule !== 'clears') return rule ? `${key} is empty: ${rule.refuse}` : [];
    return filler ? `an empty ${key} clears it, but ${filler} is empty too: pass only what you mean to change` : [];
  });
  return { fields, unclear };
}

/** A tool's arguments are taken as meant. The other operations are called by teamd's own programs, and taken as given. */
export function readArguments(name: string, operation: Operation, role: CallerRole, args: unknown): object {
  const schema = inputFor(operation, role);
  const refuse = (problems: string[]) => {
    const known = Object.keys(schema.shape).join(', ') || 'none';
    return new TeamdError('invalid', `${name}: ${shortList(problems, PROBLEMS_SHOWN, '; ')}. Its arguments: ${known}.`);
  };
  const given = args ?? {};
  if (!isRecord(given)) throw refuse(['the arguments must be a JSON object']);
  const { fields, unclear } = isTool(operation) ? readLoosely(operation, schema, given) : readStrictly(given);
  if (unclear.length > 0) throw refuse(unclear);
  const { data, error } = schema.safeParse(fields);
  if (error) throw refuse(error.issues.flatMap((issue, index) => describeIssue(schema, issue, index)));
  return data;
}
