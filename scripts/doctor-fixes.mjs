// Finds the fixes that doctor can print, by reading the source. A test holds them against its cases.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseSync } from 'oxc-parser';

const REPOSITORY = fileURLToPath(new URL('..', import.meta.url));

const SOURCES = [
  /^cli\/src\/doctor\//,
  /^cli\/src\/install\/(?!preflight|file-lock|.*status-line)/,
  /^daemon\/src\/(logins|hosts\/remote\/findings|hosts\/local\/sandbox\/sandbox)\.ts$/,
];
const HINTS = /^(howTo(Install|Update)|(install|login)Hint)$/;
/** Functions whose last argument is a fix. */
const TAKES_FIX = /^(when|problemOf|unusable)$/;

function* nodesIn(node) {
  if (typeof node !== 'object' || node === null) return;
  if (node.type) yield node;
  for (const child of Object.values(node)) yield* nodesIn(child);
}

/** With `*` for each part that is filled in. */
function textsOf(node, constants) {
  if (node?.type === 'Identifier') return textsOf(constants.get(node.name), constants);
  return [...nodesIn(node)]
    .map(({ quasis, value }) => quasis?.map((part) => part.value.cooked).join('*') ?? value)
    .filter((text) => typeof text === 'string' && /\w \S/.test(text));
}

function fixesIn(path) {
  const nodes = [...nodesIn(parseSync(path, readFileSync(join(REPOSITORY, 'packages', path), 'utf8')).program)];
  const constants = new Map(
    nodes.filter(({ id, init }) => init && /^[A-Z_]+$/.test(id?.name ?? '')).map(({ id, init }) => [id.name, init]),
  );
  const isOfDoctor = SOURCES.some((pattern) => pattern.test(path));
  return nodes.flatMap((node) => {
    const name = (node.key ?? node.id)?.name ?? '';
    if (HINTS.test(name) || (isOfDoctor && name === 'fix')) return textsOf(node.value ?? node.init, constants);
    return isOfDoctor && TAKES_FIX.test(node.callee?.name ?? '') ? textsOf(node.arguments.at(-1), constants) : [];
  });
}

export function fixesInSource() {
  const paths = ['cli/src', 'daemon/src'].flatMap((folder) =>
    readdirSync(join(REPOSITORY, 'packages', folder), { recursive: true }).map((name) => `${folder}/${name}`),
  );
  return [...new Set(paths.filter((path) => path.endsWith('.ts')).flatMap(fixesIn))];
}

/** Whether `text` holds `pattern`, in which `*` stands for anything. */
export function holds(text, pattern) {
  const parts = pattern.split('*').map((part) => part.replace(/[.+?^${}()|[\]\\]/g, '\\$&'));
  return new RegExp(parts.join('.*')).test(text);
}
