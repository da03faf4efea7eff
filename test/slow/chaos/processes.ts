// Finds a world's processes by its scratch HOME, which all of them inherit. It asks neither teamd nor the fakes.
import { readdirSync, readFileSync } from 'node:fs';
import { readProcess } from '@teamd/shared/process-identity';

const KINDS = { 'daemon.cjs': 'daemon', 'relay.cjs': 'relay', 'hook.cjs': 'hook', 'main.mjs': 'worker' };

function wordsOf(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8').split('\0');
  } catch {
    return [];
  }
}

export function processesOf(world) {
  return readdirSync('/proc').flatMap((name) => {
    const identity = readProcess(Number(name));
    if (!identity || !wordsOf(name, 'environ').includes(`HOME=${world.home}`)) return [];
    const [, program = ''] = wordsOf(name, 'cmdline').filter((word) => !word.startsWith('--'));
    return { ...identity, kind: KINDS[program.split('/').at(-1)] ?? 'other', program };
  });
}
