import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DIST, REPOSITORY } from './world.ts';

/**
 * A second installation of the built programs inside `world`. Returns its dist folder.
 * `patch`: `[pattern, replacement, programs = ['daemon']]`. The pattern must match the code of each exactly once.
 */
export function copyInstallation(world, { version, patch } = {}) {
  const manifest = JSON.parse(readFileSync(join(REPOSITORY, 'package.json'), 'utf8'));
  const root = join(world.root, `teamd-${version ?? 'copy'}`);
  const dist = join(root, 'dist');
  world.write(join(root, 'package.json'), JSON.stringify({ ...manifest, version: version ?? manifest.version }));
  cpSync(DIST, dist, { recursive: true, filter: (path) => path === DIST || path.endsWith('.cjs') });
  for (const folder of ['sandbox', 'sqlite']) symlinkSync(join(DIST, folder), join(dist, folder));
  symlinkSync(join(REPOSITORY, 'node_modules'), join(root, 'node_modules'));
  for (const program of patch ? (patch[2] ?? ['daemon']) : []) {
    const file = join(dist, `${program}.cjs`);
    const code = readFileSync(file, 'utf8');
    const matches = code.match(new RegExp(patch[0], 'g'))?.length ?? 0;
    if (matches !== 1) throw new Error(`${patch[0]} matches the built ${program} ${matches} times instead of once.`);
    writeFileSync(file, code.replace(patch[0], patch[1]));
  }
  return dist;
}
