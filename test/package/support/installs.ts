// The copies that scripts/test-package.mjs has installed.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

export const PACKAGES = process.env.TEAMD_PACKAGES;
if (!PACKAGES) throw new Error('Run these tests with `npm run test:package`.');

function globalInstall(name) {
  // On Windows npm makes no bin and no lib folder.
  const [bin, lib] = ['bin', 'lib']
    .map((inner) => join(PACKAGES, name, inner))
    .map((folder) => (existsSync(folder) ? folder : join(PACKAGES, name)));
  return { bin, folder: join(lib, 'node_modules/teamd') };
}

function npxInstall() {
  const cache = join(PACKAGES, 'cache/_npx');
  const modules = join(cache, readdirSync(cache)[0], 'node_modules');
  return { bin: join(modules, '.bin'), folder: join(modules, 'teamd') };
}

export const fromTarball = globalInstall('from a tarball');
export const fromGit = globalInstall('from-git');
export const fromNpx = npxInstall();

export const LASTING = [
  ['a tarball', fromTarball],
  ['git', fromGit],
];
