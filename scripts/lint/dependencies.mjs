// Compares what each package.json declares with what the files under it import.
import { isBuiltin } from 'node:module';

/** The root's scripts run these without importing them. */
const USED_BY_ROOT = ['@biomejs/biome', '@types/node', 'typescript'];

/** Modules that exist only as a package under `@types`. */
const TYPES_ONLY = ['mdast'];

/** `teamd:` names a module that the build makes. */
const isLibrary = (specifier) => !/^(\.|teamd:)/.test(specifier) && !isBuiltin(specifier);
const libraryOf = (specifier) => /^(@[^/]+\/)?[^/]+/.exec(specifier)[0];

/** `manifests` and `sources` map a path to its parsed content. */
export function dependencyProblems(manifests, sources) {
  const deepestFirst = [...manifests.keys()].sort((a, b) => b.length - a.length);
  const manifestOf = (path) => deepestFirst.find((file) => path.startsWith(file.replace('package.json', '')));
  const problems = [];
  const versions = new Map();

  for (const [file, { dependencies, devDependencies }] of manifests) {
    const declared = { ...dependencies, ...devDependencies };
    const used = new Set(file === 'package.json' ? USED_BY_ROOT : []);
    for (const [path, { imports }] of sources) {
      if (manifestOf(path) !== file) continue;
      for (const { name, line } of imports.filter(({ name }) => isLibrary(name))) {
        const library = libraryOf(name);
        used.add(library).add(`@types/${library}`);
        if (!(library in declared) && !TYPES_ONLY.includes(library))
          problems.push(`${path}:${line}: It imports ${library}. Declare that in ${file}.`);
      }
    }
    for (const [library, version] of Object.entries(declared)) {
      if (!used.has(library)) problems.push(`${file}: Nothing imports ${library}. Remove it.`);
      if (!versions.has(library)) versions.set(library, { file, version });
      const first = versions.get(library);
      if (first.version !== version)
        problems.push(
          `${file}: It has ${library} ${version}, and ${first.file} has ${first.version}. Use one version.`,
        );
    }
  }
  return problems;
}
