// Installs kubectl and Kubernetes' control plane from conda-forge into the ignored folder `.real-clis/kubernetes`.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isOnPath } from './checks/steps.mjs';

const PINNED = ['kubernetes-server=1.34.3', 'kubernetes-client=1.34.3', 'etcd=3.4.16'];

const prefix = fileURLToPath(new URL('../.real-clis/kubernetes', import.meta.url));
// Written last, so that an install that was cut short is done again.
const stamp = join(prefix, 'installed');

if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== PINNED.join(' ')) {
  if (!isOnPath('micromamba')) {
    console.error(`The tests of Kubernetes need micromamba on PATH, to fetch ${PINNED.join(', ')}. Install it.`);
    process.exit(1);
  }
  rmSync(prefix, { recursive: true, force: true });
  const create = ['create', '--quiet', '--yes', '--override-channels', '--channel', 'conda-forge', '--prefix', prefix];
  if (spawnSync('micromamba', [...create, ...PINNED], { stdio: ['ignore', 2, 2] }).status !== 0) process.exit(1);
  writeFileSync(stamp, PINNED.join(' '));
}
