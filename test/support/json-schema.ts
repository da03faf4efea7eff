import { Ajv } from 'ajv';
import { parse } from 'yaml';

/** Returns a function that lists what an editor would mark in a YAML text. */
export function editorWith(schema: object): (text: string) => string[] {
  const validate = new Ajv({ allowUnionTypes: true }).compile(schema);
  return (text) =>
    validate(parse(text))
      ? []
      : (validate.errors ?? []).map(({ instancePath, message }) => `${instancePath} ${message}`);
}
