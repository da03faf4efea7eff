// Holds one source file of a package against the table in allowed.mjs.
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { CLOCK, DAEMON_FLOORS, ONLY_FOR, PACKAGES } from './allowed.mjs';

const TABLE = 'scripts/lint/allowed.mjs';

/** `packages/daemon/src/mail/frames.ts` is `daemon/mail/frames`, and `packages/daemon/src/core.ts` is `daemon/./core`. */
const placeOf = (path) =>
  path
    .replace(/^packages\/([^/]+)\/src\//, '$1/')
    .replace(/\.[a-z.]+$/, '')
    .replace(/^daemon\/([^/]+)$/, 'daemon/./$1');

const isUnder = (place, folder) => `${place}/`.startsWith(`${folder}/`);
const floorOf = (folder) => DAEMON_FLOORS.findIndex((floor) => floor.includes(folder));

function targetOf(path, specifier) {
  if (specifier.startsWith('.')) return placeOf(posix.join(posix.dirname(path), specifier));
  if (isBuiltin(specifier)) return `node/${specifier.replace('node:', '')}`;
  return specifier.replace('@teamd/', '');
}

function refusal(path, specifier) {
  const place = placeOf(path);
  const target = targetOf(path, specifier);
  const [ownPackage, ownFolder] = place.split('/');
  const [targetPackage, targetFolder] = target.split('/');

  const leavesPackage = specifier.startsWith('.')
    ? targetPackage !== ownPackage
    : specifier.startsWith('@teamd/') && targetPackage !== 'shared';
  if (leavesPackage) return 'Of the other packages, import only @teamd/shared, by that name.';

  for (const [restricted, importers] of Object.entries(ONLY_FOR)) {
    if (isUnder(target, restricted) && !importers.some((importer) => isUnder(place, importer)))
      return `${TABLE} allows that only in ${importers.join(', ')}.`;
  }

  if (targetPackage === 'daemon' && targetFolder !== ownFolder && floorOf(targetFolder) <= floorOf(ownFolder))
    return `${ownFolder}/ may import only the floors below it in ${TABLE}.`;
}

export function boundaryProblems(path, { imports, timeUses }) {
  const place = placeOf(path);
  const [name, folder] = place.split('/');
  if (!PACKAGES.includes(name) || (name === 'daemon' && floorOf(folder) === -1))
    return [`${path}: Its folder is unknown. Give it a place in ${TABLE}.`];

  const problems = imports.flatMap(({ name: specifier, line }) => {
    const reason = refusal(path, specifier);
    return reason ? `${path}:${line}: It imports ${specifier}. ${reason}` : [];
  });
  if (name === 'daemon' && place !== CLOCK)
    problems.push(...timeUses.map((use) => `${path}:${use.line}: It uses ${use.name}. Take time from the Clock.`));
  return problems;
}
