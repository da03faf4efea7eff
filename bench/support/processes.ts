import { readdirSync, readFileSync } from 'node:fs';

const field = (path, name) => Number(new RegExp(`^${name}:\\s+(\\d+)`, 'm').exec(readFileSync(path, 'utf8'))[1]);
const threadsOf = (pid) => readdirSync(`/proc/${pid}/task`).map((thread) => `/proc/${pid}/task/${thread}`);
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

export const residentMb = (pid) => field(`/proc/${pid}/status`, 'VmRSS') / 1024;
export const peakResidentMb = (pid) => field(`/proc/${pid}/status`, 'VmHWM') / 1024;

/** How often its threads have gone to sleep, and how long they have run. */
export const activityOf = (pid) => ({
  wakeUps: sum(threadsOf(pid).map((thread) => field(`${thread}/status`, 'voluntary_ctxt_switches'))),
  cpuMs: sum(threadsOf(pid).map((thread) => Number.parseInt(readFileSync(`${thread}/schedstat`, 'utf8'), 10))) / 1e6,
});

const TICK_MS = 10;

/** Of the children that it has waited for, and of theirs. */
export function endedChildrenCpuMs(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ');
  return sum(fields.slice(13, 15).map(Number)) * TICK_MS;
}
