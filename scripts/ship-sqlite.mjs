// Puts better-sqlite3 into the package itself, so that an install has no dependency to fetch and no script to run.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';

const folderOf = (name, importer) => dirname(createRequire(join(importer, '_')).resolve(`${name}/package.json`));
const [v12, v13] = [12, 13].map((major) => folderOf(`better-sqlite3-${major}`, resolve('packages/sqlite')));

/** Each version would look for its addon beside its own files, which a bundle does not have. */
export const ownAddonSearch = {
  name: 'own-addon-search',
  setup(plugin) {
    const path = resolve('packages/shared/src/sqlite/addon.ts');
    plugin.onResolve({ filter: /^\.\/binding$/ }, ({ importer }) => (importer.startsWith(v13) ? { path } : undefined));
    plugin.onResolve({ filter: /^bindings$/ }, () => ({ path: 'bindings', namespace: 'addon' }));
    plugin.onLoad({ filter: /./, namespace: 'addon' }, () => ({
      contents: `module.exports = require(${JSON.stringify(path)}).getBinding;`,
      resolveDir: '.',
    }));
  },
};

const filesIn = (library, folder) =>
  readdirSync(join(library, folder), { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(join(library, path)).isFile());

const copies = (from, names, to) =>
  names.map((name) => ({ path: join('dist/sqlite', to, name), contents: readFileSync(join(from, name)) }));

const versionOf = (library) => JSON.parse(readFileSync(join(library, 'package.json'), 'utf8')).version;

function sourceOf(library, to) {
  // Both are compiled with the SQLite of version 13, so the name of the result must change with either.
  const version = library === v13 ? versionOf(v13) : `${versionOf(library)}-${versionOf(v13)}`;
  const scripts = { compile: 'node-gyp rebuild --release --force_build=1 --jobs max' };
  return [
    ...copies(library, ['LICENSE', 'binding.gyp', ...filesIn(library, 'src')], to),
    { path: join('dist/sqlite', to, 'package.json'), contents: JSON.stringify({ private: true, version, scripts }) },
  ];
}

/** The makers' binaries, and the sources from which `teamd build-sqlite` compiles one. */
export function sqliteFiles() {
  const headers = ['LICENSE.md', 'napi.h', 'napi-inl.h', 'napi-inl.deprecated.h'];
  const [gyp] = copies(v13, ['binding.gyp'], 'source/13');
  // A package cannot ship a node_modules folder.
  gyp.contents = String(gyp.contents).replace(/"<!@\(node -p .*node-addon-api.*\)"/, "'node-addon-api'");
  return [
    ...copies(v13, filesIn(v13, 'prebuilds'), '.'),
    ...copies(v13, filesIn(v13, 'deps'), 'source'),
    ...sourceOf(v12, 'source/12'),
    ...sourceOf(v13, 'source/13').filter(({ path }) => path !== gyp.path),
    gyp,
    ...copies(v13, ['lib/binding.js'], 'source/13'),
    ...copies(folderOf('node-addon-api', v13), headers, 'source/13/node-addon-api'),
  ];
}
