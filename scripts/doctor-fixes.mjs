// Finds the fixes that doctor can print, and those that tests follow, by reading the source.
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
/** Doctor passes on the errors of these files, in which the fix is one sentence among others. */
const PASSED_ON = [
  /^cli\/src\/doctor\/hosts\.ts$/,
  /^cli\/src\/install\/(config-file|\w+-document)\.ts$/,
  /^daemon\/src\/config\/(layers|settings-file|misplaced|yaml-file|host-faults|spelling)\.ts$/,
  /^daemon\/src\/hosts\/remote\/(ssh|bootstrap|wording|findings|kubernetes\/[\w-]+)\.ts$/,
  /^daemon\/src\/(workers\/programs|teams\/(obstacles|worker-state))\.ts$/,
  /^shared\/src\/(paths|nesting|text-file|sqlite\/addon|client\/(connect|silence))\.ts$/,
];
/** How a sentence starts that gives a cause. Any other counts as a fix, so that a new verb is not missed. */
const CAUSE = /^(A(?! message)|An|Both|Cannot|Commands|Host|It|Its(?! command)|No|The|There|This|Your)\b/;
/** Functions in those files that only other commands call. */
const OTHERS = new Set([
  ...['describe', 'backUp', 'save', 'writing', 'checkFolder', 'prepareHome', 'keepTrying'],
  ...['memberObstacle', 'outcomeObstacle', 'deliveryObstacle'],
  // Of a worker's states, doctor shows only a pause or a lost host.
  ...['ANSWER_ABOVE', 'ofAbsence', 'givenUp', 'ofRest', 'withQuestion', 'ofTurn'],
]);
const HINTS = /^(howTo(Install|Update)|(install|login)Hint)$/;
/** Functions whose last argument is a fix. */
const TAKES_FIX = /^(when|problemOf|unusable)$/;

function* nodesIn(node) {
  if (typeof node !== 'object' || node === null || OTHERS.has((node.key ?? node.id)?.name)) return;
  if (node.type) yield node;
  for (const child of Object.values(node)) yield* nodesIn(child);
}

/** With `*` for each part that is filled in. */
function textsOf(node, constants) {
  if (node?.type === 'ConditionalExpression')
    return [node.consequent, node.alternate].flatMap((branch) => textsOf(branch, constants));
  if (node?.type === 'Identifier') return textsOf(constants.get(node.name), constants);
  return [...nodesIn(node)]
    .map(({ quasis, value }) => quasis?.map((part) => part.value.cooked).join('*') ?? value)
    .filter((text) => typeof text === 'string' && /\w \S/.test(text));
}

const nodesOfFile = (path) => [...nodesIn(parseSync(path, readFileSync(join(REPOSITORY, path), 'utf8')).program)];

const filesIn = (folder) =>
  readdirSync(join(REPOSITORY, folder), { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => `${folder}/${name}`);

function passedOnFixes(nodes) {
  return nodes
    .filter(({ type }) => type.endsWith('Literal'))
    .flatMap((node) => textsOf(node).slice(0, 1))
    .flatMap((text) =>
      text
        .replace(/\*$/, '')
        .trim()
        .split(/(?<=[.?]|^\*|\. \*) (?=[A-Z`])/),
    )
    .filter((sentence) => /^([A-Z][a-z]|`)\S* /.test(sentence) && !CAUSE.test(sentence));
}

function fixesIn(file) {
  const path = file.replace('packages/', '');
  const nodes = nodesOfFile(file);
  const constants = new Map(
    nodes.filter(({ id, init }) => init && /^[A-Z_]+$/.test(id?.name ?? '')).map(({ id, init }) => [id.name, init]),
  );
  const isPassedOn = PASSED_ON.some((pattern) => pattern.test(path));
  const isOfDoctor = SOURCES.some((pattern) => pattern.test(path));
  const named = nodes.flatMap((node) => {
    const name = (node.key ?? node.id)?.name ?? '';
    if (HINTS.test(name) || ((isOfDoctor || isPassedOn) && name === 'fix'))
      return textsOf(node.value ?? node.init, constants);
    return isOfDoctor && TAKES_FIX.test(node.callee?.name ?? '') ? textsOf(node.arguments.at(-1), constants) : [];
  });
  return [...named, ...(isPassedOn ? passedOnFixes(nodes) : [])].map((fix) => fix.trim());
}

export function fixesInSource() {
  const files = ['cli', 'daemon', 'shared'].flatMap((name) => filesIn(`packages/${name}/src`));
  return [...new Set(files.flatMap(fixesIn))];
}

/** The keys under `fixes` in the tests that call `followFixes`, which fails unless each is printed and works. */
export function fixesInTests() {
  return filesIn('test')
    .filter(
      (file) => file.endsWith('.test.ts') && readFileSync(join(REPOSITORY, file), 'utf8').includes('followFixes('),
    )
    .flatMap(nodesOfFile)
    .flatMap(({ key, value }) => (key?.name === 'fixes' && value.properties) || [])
    .map(({ key }) => key.value);
}

/** Whether `text` holds `pattern`, in which `*` stands for anything. */
export function holds(text, pattern) {
  const parts = pattern.split('*').map((part) => part.replace(/[.+?^${}()|[\]\\]/g, '\\$&'));
  return new RegExp(parts.join('.*')).test(text);
}
