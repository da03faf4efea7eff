// JSON Schemas with which an editor checks and completes a file.
import * as z from 'zod';
import { settingsSchema } from './schema.ts';

type JsonSchema = z.core.JSONSchema.BaseSchema;

export function allowType(schema: JsonSchema, type: string): void {
  Object.assign(schema, { type: [...new Set([schema.type, type].flat())] });
}

/** A value that is commented out leaves a null, which teamd takes as absent. */
function allowNull(schema: JsonSchema | boolean): void {
  if (typeof schema === 'boolean') return;
  if (schema.anyOf && !schema.anyOf.some(({ type }) => type === 'null')) schema.anyOf.push({ type: 'null' });
  if (schema.enum) schema.enum = [...new Set([...schema.enum, null])];
  if (schema.type) allowType(schema, 'null');
}

/** Draft 7 is the newest that every editor reads. `adjust` may change each part of the result. */
export function forEditors(
  schema: z.ZodType,
  title: string,
  io: 'input' | 'output',
  adjust?: (part: JsonSchema) => void,
) {
  const override = ({ jsonSchema }: { jsonSchema: JsonSchema }) => {
    adjust?.(jsonSchema);
    for (const [key, property] of Object.entries(jsonSchema.properties ?? {})) {
      if (!jsonSchema.required?.includes(key)) allowNull(property);
    }
  };
  return { title, ...z.toJSONSchema(schema, { target: 'draft-7', io, override }) };
}

// A file with only comments is null as a whole.
export const configJsonSchema = () => ({
  ...forEditors(settingsSchema, 'teamd config', 'input'),
  type: ['object', 'null'],
});
