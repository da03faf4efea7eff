import { jsonDepthCheck } from '@teamd/shared/nesting';
import { type ParseOptions, parse, visit } from 'jsonc-parser';

/** Reads what it can of JSON that a person wrote. `source` names the file or the variable. */
export function parseJsonText(source: string, text: string, options: ParseOptions = {}): unknown {
  visit(text, jsonDepthCheck(source), options);
  return parse(text, [], options);
}
