import { limits } from '@teamd/shared/limits';
import { TOO_DEEP } from '@teamd/shared/nesting';
import {
  CST,
  type Document,
  isCollection,
  isNode,
  Lexer,
  LineCounter,
  type ParseOptions,
  Parser,
  parseDocument,
  type SchemaOptions,
  visit,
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

/** The first key, at any depth, that its map has twice. */
export function repeatedKey(document: Document): unknown {
  let repeated: unknown;
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<string>();
      repeated = items.find(({ key }) => !isCollection(key) && seen.size === seen.add(String(key)).size)?.key;
      return repeated ? visit.BREAK : undefined;
    },
  });
  return repeated;
}

/** YAML reads `{tokens: 1,000}` as the value 1 and a key 000. Returns that key. */
function numberCutByComma(document: Document, text: string): unknown {
  let cut: unknown;
  visit(document, {
    Pair(_, { key, value }) {
      const start = (value === null && isNode(key) && key.range?.[0]) || 0;
      if (/^\d,\d/.test(text.slice(start - 2, start + 1))) cut = key;
      return cut ? visit.BREAK : undefined;
    },
  });
  return cut;
}

/** A file that a person wrote, with the means to name a place in it. */
export function parseYamlFile(path: string, saved: string, options: ParseOptions & SchemaOptions = {}) {
  const lineCounter = new LineCounter();
  // YAML allows a lone CR as a line break, and the library does not.
  const text = saved
    .replace(/\r\n?/g, '\n')
    // Text copied from a web page has no-break spaces, which YAML does not take for indentation or after a key.
    .replace(/^[ \u00a0-]*(\w[\w-]*:\u00a0+)?/gm, (start) => start.replaceAll('\u00a0', ' '));
  const deepLine = tooDeepLine(text);
  const document = parseDocument(deepLine ? '' : text, { ...YAML_OPTIONS, ...options, lineCounter });
  const placeAt = (offset = 0) => `${path}, line ${lineCounter.linePos(offset).line}`;
  const placeOf = (node: unknown) => placeAt(isNode(node) ? node.range?.[0] : undefined);
  const syntaxError = (): string | undefined => {
    if (deepLine) return `${path}, line ${deepLine}: ${TOO_DEEP}`;
    if (text.includes('\0')) return `${placeAt()}: this is not text. Save it as UTF-8.`;
    if (text.startsWith('```')) return `${placeAt()}: a Markdown code fence is not YAML. Remove both fences.`;
    const [syntax] = document.errors;
    const cause = syntax?.code === 'MULTIPLE_DOCS' ? 'a second document starts here' : syntax?.message;
    if (syntax) return `${placeAt(syntax.pos[0])}: not valid YAML (${cause}). Correct that line.`;
    const cut = numberCutByComma(document, text);
    const fix = 'Write the number without commas, as in 1000000 or 2.50.';
    return cut ? `${placeOf(cut)}: inside { }, a comma ends the value. ${fix}` : undefined;
  };
  return { document, placeOf, syntaxError: syntaxError() };
}
