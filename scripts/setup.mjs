// Installs the dependencies, unless those of the current lockfile are there already, and built for this Node.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { pnpm, pnpmInstall } from './pnpm.mjs';

// For a caller that brings a compiled addon of its own.
const wantsSqlite = !process.argv.includes('--without-sqlite');

const installedLock = 'node_modules/.pnpm/lock.yaml';
const isCurrent = existsSync(installedLock) && readFileSync(installedLock).equals(readFileSync('pnpm-lock.yaml'));
if (!isCurrent) {
  console.error('Installing dependencies. Where SQLite has to be compiled, this takes a few minutes, once.');
  pnpmInstall(wantsSqlite ? '' : '--ignore-scripts');
}

// In a process of its own, since Windows does not replace an addon that is loaded.
if (wantsSqlite && spawnSync(process.execPath, ['--eval', "require('better-sqlite3')(':memory:')"]).status !== 0) {
  console.error(`Building SQLite for Node ${process.version}, which may take a few minutes.`);
  pnpm('rebuild better-sqlite3');
}
