import { TIERS } from './allowed.mjs';
import { boundaryProblems } from './boundaries.mjs';
import { dependencyProblems } from './dependencies.mjs';
import { readSource } from './source-file.mjs';

const TEST_PATH = new RegExp(`^test/(${TIERS.join('|')})/[^/]+/[^/]+\\.test\\.ts$`);

/** What is wrong with the files at `paths`, as one line each. `read` gives a file's text. */
export function findProblems(paths, read) {
  const parsed = (pattern, parse) =>
    new Map(paths.filter((path) => pattern.test(path)).map((path) => [path, parse(path)]));
  const manifests = parsed(/(^|\/)package\.json$/, (path) => JSON.parse(read(path)));
  const sources = parsed(/\.[cm]?[jt]sx?$/, (path) => readSource(path, read(path)));

  const problems = dependencyProblems(manifests, sources);
  for (const [path, source] of sources) {
    if (source.syntaxError) problems.push(`${path}: It cannot be parsed. ${source.syntaxError}`);
    if (path.startsWith('packages/')) problems.push(...boundaryProblems(path, source));
    if (/\.test\.\w+$/.test(path) && !TEST_PATH.test(path))
      problems.push(`${path}: No suite runs it. Move it to test/TIER/SUBJECT/NAME.test.ts (${TIERS.join(', ')}).`);
  }
  return [...new Set(problems)];
}
