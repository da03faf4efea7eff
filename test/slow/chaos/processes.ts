// Finds a world's processes by the scratch HOME of it or of a host. It asks neither teamd nor the fakes.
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

export function processesOf(machines) {
  return readdirSync('/proc').flatMap((name) => {
    const identity = readProcess(Number(name));
    const env = identity ? wordsOf(name, 'environ') : [];
    const { home } = machines.find((machine) => env.includes(`HOME=${machine.home}`)) ?? {};
    if (!home) return [];
    const [title = '', program = ''] = wordsOf(name, 'cmdline').filter((word) => !word.startsWith('--'));
    const kind = title.startsWith('teamd-helper') ? 'helper' : KINDS[program.split('/').at(-1)];
    return { ...identity, home, kind: kind ?? 'other', program: `${title} ${program}` };
  });
}
