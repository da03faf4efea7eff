// Bundles each program into dist/. With --docs, also writes the references of tools and settings.
import { createHash } from 'node:crypto';
import { chmodSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { build } from 'esbuild';
import { licenceFile } from './licences.mjs';
import { LATE_LIBRARIES, libraryFile, startsQuickly } from './quick-start.mjs';
import { ownAddonSearch, sqliteFiles } from './ship-sqlite.mjs';

const common = { bundle: true, platform: 'node', target: 'node20', write: false, metafile: true, logLevel: 'warning' };

async function evaluate(entry, plugins) {
  const { outputFiles } = await build({ ...common, entryPoints: [entry], format: 'esm', plugins });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString('base64')}`);
}

// The tool list is computed here, so that the relay and the CLI need not load the schemas to start.
const { describeTools } = await evaluate('packages/shared/src/operations/describe.ts');
const toolList = {
  name: 'tool-list',
  setup(plugin) {
    plugin.onResolve({ filter: /^teamd:tool-list$/ }, ({ path }) => ({ path, namespace: 'generated' }));
    plugin.onLoad({ filter: /./, namespace: 'generated' }, () => ({
      contents: JSON.stringify(describeTools()),
      loader: 'json',
    }));
  },
};

const { outputFiles, metafile } = await build({
  ...common,
  entryPoints: {
    top: 'packages/cli/src/top/main.ts',
    teamd: 'packages/cli/src/launcher.ts',
    commands: 'packages/cli/src/main.ts',
    'quick-commands': 'packages/cli/src/quick-main.ts',
    'demo-worker': 'packages/cli/src/demo/worker.ts',
    relay: 'packages/relay/src/main.ts',
    plugin: 'packages/cli/src/install/claude/plugin/main.ts',
    hook: 'packages/hooks/src/main.ts',
    'opencode-plugin': 'packages/hooks/src/opencode/plugin.ts',
    daemon: 'packages/daemon/src/main.ts',
    helper: 'packages/daemon/src/helper.ts',
    'helper-guard': 'packages/daemon/src/helper-guard.ts',
    sandbox: 'packages/daemon/src/hosts/local/sandbox/main.ts',
    ...Object.fromEntries(LATE_LIBRARIES.map((name) => [libraryFile(name), name])),
  },
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  format: 'cjs',
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  banner: { js: '#!/usr/bin/env node' },
  // Where the libraries that are named here, and not imported by a source file, are found.
  nodePaths: ['packages/cli/node_modules', 'packages/relay/node_modules', 'packages/daemon/node_modules'],
  // Its default entry loads its parts in a way that a bundle cannot follow.
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  plugins: [toolList, startsQuickly, ownAddonSearch],
  // The sandbox library would look for its programs beside its own files, and is told where they are instead.
  define: { 'import.meta.url': '"file:///"' },
  // As `require`, an import on demand does not start Node's loader of ES modules.
  supported: { 'dynamic-import': false },
});

const page = await build({
  ...common,
  entryPoints: [
    { in: 'packages/web/src/main.tsx', out: 'page' },
    { in: 'packages/web/src/styles/page.css', out: 'page' },
    { in: 'packages/web/src/index.html', out: 'index' },
    { in: 'packages/web/src/icon.svg', out: 'icon' },
  ],
  loader: { '.html': 'copy', '.svg': 'copy' },
  outdir: 'dist/web',
  platform: 'browser',
  target: 'es2023',
  format: 'esm',
  minify: true,
});

const helpers = Object.entries({
  'apply-seccomp-x64': 'vendor/seccomp/x64/apply-seccomp',
  'apply-seccomp-arm64': 'vendor/seccomp/arm64/apply-seccomp',
  'srt-proxy-agent.jar': 'vendor/java-proxy-agent/srt-proxy-agent.jar',
  LICENSE: 'LICENSE',
}).map(([name, from]) => ({
  path: `dist/sandbox/${name}`,
  contents: readFileSync(`packages/daemon/node_modules/@anthropic-ai/sandbox-runtime/${from}`),
}));

const editorSchemas = await evaluate('packages/daemon/src/editor-schemas.ts');
const schemas = Object.entries(editorSchemas).map(([kind, schema]) => ({
  path: `dist/schemas/${kind}.json`,
  contents: JSON.stringify(schema, null, 2),
}));

const { pluginFiles } = await evaluate('packages/cli/src/install/claude/plugin/manifest.ts', [toolList]);
const hash = createHash('sha256');
for (const { contents } of [...outputFiles, ...page.outputFiles]) hash.update(contents);
const plugin = Object.entries(
  pluginFiles(JSON.parse(readFileSync('package.json', 'utf8')), hash.digest('hex').slice(0, 8)),
).map(([name, contents]) => ({ path: `dist/${name}`, contents }));

const licences = licenceFile([metafile, page.metafile]);

export const files = [
  ...outputFiles,
  ...page.outputFiles,
  ...helpers,
  ...schemas,
  ...sqliteFiles(),
  licences,
  ...plugin,
];
for (const { path, contents } of files) {
  mkdirSync(dirname(path), { recursive: true });
  // Installed hooks may run from dist/ at any moment, so a file is never seen half written.
  const draft = `${path}.${process.pid}`;
  writeFileSync(draft, contents);
  chmodSync(draft, /\.cjs$|bin.teamd$|apply-seccomp-\w+$/.test(path) ? 0o755 : 0o644);
  renameSync(draft, path);
}

if (process.argv.includes('--docs')) {
  const { toolReference } = await evaluate('packages/shared/src/operations/reference.ts');
  writeFileSync('docs/tools.md', toolReference());
  const { withSettingsReference } = await evaluate('packages/daemon/src/config/reference.ts');
  writeFileSync('docs/settings.md', withSettingsReference(readFileSync('docs/settings.md', 'utf8')));
}
