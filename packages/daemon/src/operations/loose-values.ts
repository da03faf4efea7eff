// Models often send a value in another form than the schema asks for. Refusing it would cost a model call.
import { readAmount } from '@teamd/shared/amounts';
import { isRecord, parseObject } from '@teamd/shared/wire/lines';
import * as z from 'zod';
import { foldSpelling } from '../config/spelling.ts';

type Schema = z.core.$ZodType;

/** Names, ids or paths. In anything else a comma or a space may be part of an item. */
const PLAIN_ITEMS = /^[\w@./*-]+(?:, *[\w@./*-]+)*$/;

export const innerOf = (schema: Schema): Schema =>
  schema instanceof z.ZodOptional || schema instanceof z.ZodDefault ? innerOf(schema.unwrap()) : schema;

/** `{}` is empty only where its fields are known. As a map of variables, it replaces the earlier map. */
function isEmpty(schema: Schema, value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0;
  return value === '' || (innerOf(schema) instanceof z.ZodObject && isRecord(value) && Object.keys(value).length === 0);
}

function asList(value: unknown): unknown {
  if (typeof value !== 'string') return isRecord(value) ? [value] : value;
  const text = value.trim();
  if (PLAIN_ITEMS.test(text)) return text.split(/, */);
  const { list, ...more } = parseObject(`{"list":${text}}`) ?? {};
  return list instanceof Object && Object.keys(more).length === 0 ? [list].flat() : value;
}

const asObject = (value: unknown) => (typeof value === 'string' && parseObject(value)) || value;

/** An optional field that is null or empty is left out, unless `keepsEmpty` names it. An unknown one stays. */
export function fieldsAsMeant({ shape }: z.ZodObject, fields: Record<string, unknown>, keepsEmpty: string[] = []) {
  const entries = Object.entries(fields).flatMap(([key, given]): [string, unknown][] => {
    const field: Schema | undefined = Object.hasOwn(shape, key) ? shape[key] : undefined;
    if (!field) return [[key, given]];
    const isAmount = typeof given === 'string' && (key === 'tokens' || key === 'usd');
    const value = isAmount ? (readAmount(given, key) ?? given) : asMeant(field, given);
    const isOptional = innerOf(field) !== field;
    return value === null || (isOptional && isEmpty(field, value) && !keepsEmpty.includes(key)) ? [] : [[key, value]];
  });
  return Object.fromEntries(entries);
}

/** The value in the schema's form where its meaning is plain, and else as it came, for the schema to refuse. */
function asMeant(wrapped: Schema, value: unknown): unknown {
  const schema = innerOf(wrapped);
  if (schema instanceof z.ZodUnion) {
    const readings = schema.options.map((option) => ({ option, read: asMeant(option, value) }));
    return readings.find(({ option, read }) => z.safeParse(option, read).success)?.read ?? value;
  }
  if (schema instanceof z.ZodArray) {
    const list = asList(value);
    return Array.isArray(list) ? list.map((item) => asMeant(schema.element, item)) : value;
  }
  if (schema instanceof z.ZodObject) {
    const fields = asObject(value);
    return isRecord(fields) ? fieldsAsMeant(schema, fields) : value;
  }
  if (schema instanceof z.ZodRecord) {
    const fields = asObject(value);
    const read = (item: unknown) => asMeant(schema.valueType, typeof item === 'boolean' ? String(item) : item);
    return isRecord(fields)
      ? Object.fromEntries(Object.entries(fields).map(([key, item]) => [key, read(item)]))
      : value;
  }
  // A whole number can be an id or a key. Free text has no checks, and there `task: 3` could mean the task t3.
  if (schema instanceof z.ZodString) return Number.isSafeInteger(value) && schema.def.checks ? String(value) : value;
  if (typeof value !== 'string') return value;
  if (schema instanceof z.ZodNumber) return /^\s*-?\d+(\.\d+)?\s*$/.test(value) ? Number(value) : value;
  const choices = schema instanceof z.ZodBoolean ? [true, false] : schema instanceof z.ZodEnum ? schema.options : [];
  return choices.find((choice) => foldSpelling(String(choice)) === foldSpelling(value)) ?? value;
}
