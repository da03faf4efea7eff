// npm runs this before it packs, and for an install from git in a clone that lacks the packages' dependencies.
import { existsSync, rmSync } from 'node:fs';
import { pnpmInstall } from './pnpm.mjs';

if (!existsSync('packages/shared/node_modules')) pnpmInstall();
// What an earlier build left must not ship.
if (['pack', 'publish'].includes(process.env.npm_command)) rmSync('dist', { recursive: true, force: true });
await import('./build.mjs');
