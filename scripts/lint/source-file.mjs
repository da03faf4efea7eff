import { parseSync, Visitor } from 'oxc-parser';

const TIME_MEMBERS = [
  'Date.now',
  'performance.now',
  'AbortSignal.timeout',
  'process.hrtime',
  'process.uptime',
  'scheduler.wait',
];
const TIMERS = ['setTimeout', 'setInterval'];
/** Node's own limit on a silent connection, which no clock can drive. */
const IDLE_LIMIT = 'server.setTimeout';

/** What a file imports, types included, and where it uses the real time. Each find is `{ name, line }`. */
export function readSource(path, text) {
  const imports = [];
  const timeUses = [];
  const exempt = new Set();
  const find = (name, node) => ({ name, line: text.slice(0, node.start).split('\n').length });
  const addImport = (source) => {
    if (typeof source?.value === 'string') imports.push(find(source.value, source));
  };
  const addSource = ({ source }) => addImport(source);
  const lastName = (node) => node.name ?? node.property?.name;

  const { program, errors } = parseSync(path, text);
  new Visitor({
    ImportDeclaration: addSource,
    ImportExpression: addSource,
    ExportAllDeclaration: addSource,
    ExportNamedDeclaration: addSource,
    TSImportType: addSource,
    TSExternalModuleReference: ({ expression }) => addImport(expression),
    CallExpression({ callee, arguments: [first] }) {
      if (callee.name === 'require') addImport(first);
      if (callee.name === 'Date') timeUses.push(find('Date()', callee));
    },
    NewExpression(node) {
      if (lastName(node.callee) === 'Date' && node.arguments.length === 0) timeUses.push(find('new Date()', node));
    },
    MemberExpression(node) {
      const name = `${lastName(node.object)}.${node.property.name}`;
      if (TIME_MEMBERS.includes(name)) timeUses.push(find(name, node));
      if (name === IDLE_LIMIT) exempt.add(node.property);
    },
    Identifier(node) {
      if (TIMERS.includes(node.name) && !exempt.has(node)) timeUses.push(find(node.name, node));
    },
  }).visit(program);
  return { imports, timeUses, syntaxError: errors[0]?.message };
}
