import { limits } from '@teamd/shared/limits';
import { TOO_DEEP } from '@teamd/shared/nesting';
import {
  CST,
  isCollection,
  isNode,
  Lexer,
  LineCounter,
  type ParseOptions,
  Parser,
  parseDocument,
  type SchemaOptions,
} from 'yaml';

/** Warnings would go to stderr, and the library's check for repeated keys takes quadratic time. */
export const YAML_OPTIONS = { prettyErrors: false, logLevel: 'error', uniqueKeys: false } as const;

/** The line at which lists and maps are nested too deep, if they are. Reads no further than that. */
export function tooDeepLine(text: string): number | undefined {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    Array.from(parser.next(lexeme));
    const { stack, offset } = parser;
    const isTooDeep =
      stack.length > limits.nestingLevels && stack.filter(CST.isCollection).length > limits.nestingLevels;
    if (isTooDeep) return text.slice(0, offset).split('\n').length;
  }
  return undefined;
}

/** A scalar as text. The library's own text of a map doubles in length with each map that is a key in it. */
export const scalarText = (node: unknown) => (isCollection(node) ? '(a list or a map)' : String(node));

/** A file that a person wrote, with the means to name a place in it. */
export function parseYamlFile(path: string, saved: string, options: ParseOptions & SchemaOptions = {}) {
  const lineCounter = new LineCounter();
  // YAML allows a lone CR as a line break, and the library does not.
  const text = saved.replace(/\r\n?/g, '\n');
  const deepLine = tooDeepLine(text);
  const document = parseDocument(deepLine ? '' : text, { ...YAML_OPTIONS, ...options, lineCounter });
  const placeAt = (offset = 0) => `${path}, line ${lineCounter.linePos(offset).line}`;
  const [syntax] = document.errors;
  const cause = syntax?.code === 'MULTIPLE_DOCS' ? 'a second document starts here' : syntax?.message;
  return {
    document,
    placeOf: (node: unknown) => placeAt(isNode(node) ? node.range?.[0] : undefined),
    syntaxError: deepLine
      ? `${path}, line ${deepLine}: ${TOO_DEEP}`
      : syntax && `${placeAt(syntax.pos[0])}: not valid YAML (${cause}). Correct that line.`,
  };
}
