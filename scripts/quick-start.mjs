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

const SCHEMA = /^(export const \w+Schema =) (.*?);\n(?=\S)/gms;

export const startsQuickly = {
  name: 'starts-quickly',
  setup(plugin) {
    plugin.onResolve({ filter: new RegExp(`^(${LATE_LIBRARIES.join('|')})$`) }, ({ path, kind }) =>
      kind === 'dynamic-import' || kind === 'require-call'
        ? { path: `./${libraryFile(path)}.cjs`, external: true }
        : undefined,
    );
    // The MCP SDK sets up a JSON Schema compiler for its questions to the user, and the relay asks none.
    plugin.onLoad({ filter: /modelcontextprotocol.sdk.*ajv-provider\.js$/ }, () => ({
      contents: 'export class AjvJsonSchemaValidator {}',
    }));
    // It also builds the schema of every message in the protocol. Marked as pure, the unused ones are dropped.
    plugin.onLoad({ filter: /modelcontextprotocol.sdk.dist.esm.types\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(SCHEMA, '$1 /* @__PURE__ */ (() => $2)();\n'),
    }));
  },
};
