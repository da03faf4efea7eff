// npm runs this for an install from git, in a clone that lacks the packages' dependencies.
import { existsSync } from 'node:fs';
import { pnpmInstall } from './pnpm.mjs';

if (!existsSync('packages/shared/node_modules')) pnpmInstall();
await import('./build.mjs');
