import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

/** Installs with the pinned pnpm, which npx fetches, so that only Node and npm are needed. */
export function pnpmInstall() {
  const { packageManager } = JSON.parse(readFileSync('package.json', 'utf8'));
  // Under `npm install -g` these would send npx and pnpm to the global folder.
  const outerInstall = /^npm_config_(global|prefix|location|force|allow_scripts)$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !outerInstall.test(name)));
  execSync(`npx --yes ${packageManager} install --frozen-lockfile --prod=false --ignore-scripts`, {
    env: { ...env, CI: 'true' },
    stdio: ['ignore', 2, 2],
  });
}
