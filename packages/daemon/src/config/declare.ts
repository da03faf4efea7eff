// A setting is declared once. Its check, its error, its row in the manual and an editor's help all come from that.
import * as z from 'zod';

export interface About {
  /** For the manual and for editors. A link is relative to docs/. */
  description: string;
  /** Ends the sentence "KEY must be ...". Default: that of its type. */
  rule?: string;
  /**
   * Where it may be set, if not everywhere. `user` is for what names a program to run or widens rights, which neither a
   * repository nor an environment that it can shape may do.
   */
  only?: 'user' | 'files';
  /** It limits what workers may do, so a misspelling is an error and not a warning. */
  isGuard?: boolean;
  /** What applies when it is absent, where that is not a fixed value of the schema. */
  whenAbsent?: string;
}

const declared = z.registry<About>();

export function setting<Schema extends z.ZodType>(schema: Schema, about: About): Schema {
  const inner = schema instanceof z.ZodDefault || schema instanceof z.ZodOptional ? schema.unwrap() : schema;
  const described = schema.describe(about.description.replace(/\[([^\]]*)\]\([^)]*\)/g, '$1'));
  declared.add(described as z.ZodType, { rule: z.globalRegistry.get(inner)?.description, ...about });
  return described;
}

export const aboutSetting = (schema: z.ZodType): About => declared.get(schema) ?? { description: '' };

export const keysOf = ({ shape }: z.ZodObject) => Object.keys(shape);

/** "a, b or c" */
export function listOfKeys(schema: z.ZodObject, last: 'and' | 'or'): string {
  const keys = keysOf(schema);
  return `${keys.slice(0, -1).join(', ')} ${last} ${keys.at(-1)}`;
}

export const text = z.string().min(1);

/** The words are for editors, which would otherwise take any text. */
export const flag = z
  .union([z.boolean(), z.stringbool().meta({ enum: ['yes', 'no', 'on', 'off'] })])
  .describe('true or false');

export function wholeNumber(least: number, most?: number) {
  const number = z.int().min(least);
  return most === undefined
    ? number.describe(`a whole number from ${least} up`)
    : number.max(most).describe(`a whole number from ${least} to ${most}`);
}
