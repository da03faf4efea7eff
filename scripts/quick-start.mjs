// What the build leaves out of the bundles, so that the relay and the command start quickly.
import { readFileSync } from 'node:fs';

/** Node parses a whole bundle as it starts, so a large library that is imported on demand gets a file of its own. */
export const LATE_LIBRARIES = [
  'execa',
  'ws',
  'json-rpc-2.0',
  '@decimalturn/toml-patch',
  'mdast-util-from-markdown',
  'mdast-util-to-markdown',
];

export const libraryFile = (name) => `lib-${name.split('/').at(-1)}`;

/** A schema's declaration, up to the next statement that is indented as far. */
const SCHEMA = /^(\t?)(const [A-Z]\w+Schema(?:\$\d)? =) (.*?);\n(?=\1[^\s})]|\n)/gms;
/** Compiling a parser for each schema takes longer than it saves on the relay's small messages. */
const ON_FIRST_USE = `
z.config({ jitless: true });
function onFirstUse(build) {
  let schema;
  return new Proxy({}, { get: (_, key) => (schema ??= build())[key], has: (_, key) => key in (schema ??= build()) });
}`;

export const startsQuickly = {
  name: 'starts-quickly',
  setup(plugin) {
    plugin.onResolve({ filter: new RegExp(`^(${LATE_LIBRARIES.join('|')})$`) }, ({ path, kind }) =>
      kind === 'dynamic-import' || kind === 'require-call'
        ? { path: `./${libraryFile(path)}.cjs`, external: true }
        : undefined,
    );
    // The MCP SDK sets up a JSON Schema compiler to check the answers in a dialog, which the relay reads itself.
    plugin.onLoad({ filter: /modelcontextprotocol.server.dist.shimsNode\.mjs$/ }, () => ({
      contents: "export { default as process } from 'node:process'; export class DefaultJsonSchemaValidator {}",
    }));
    // It also builds the schema of every message in the protocol, of which the relay meets a few.
    plugin.onLoad(
      { filter: /modelcontextprotocol.(core|server).dist.(schemas|auth|src)-[\w-]+\.mjs$/ },
      ({ path }) => ({
        contents:
          readFileSync(path, 'utf8').replace(SCHEMA, '$1$2 /* @__PURE__ */ onFirstUse(() => $3);\n') + ON_FIRST_USE,
      }),
    );
  },
};
