// Ends a helper's runs when that helper has been killed or hangs: `helper-guard.cjs HOME LIFE`.

import { join } from 'node:path';
import { homePaths } from '@teamd/shared/paths';
import { endRunsOfLife } from './hosts/local/helper-life.ts';
import { BEAT_MS, SILENT_BEATS } from './hosts/remote/timing.ts';
import { systemClock as clock } from './support/clock.ts';
import { remove } from './support/files.ts';

const [home, life = ''] = process.argv.slice(2);
const paths = homePaths(home);
const helper = process.ppid;
let silentBeats = 0;

function beat(): void {
  // Its end closes the pipe.
  if (silentBeats++ > SILENT_BEATS && process.ppid === helper) process.kill(helper, 'SIGKILL');
  clock.after(BEAT_MS, beat, 'upkeep');
}

async function clearUp(): Promise<void> {
  await endRunsOfLife(paths, life, clock);
  await remove(join(paths.helpers, life));
}

process.stdin.on('data', () => {
  silentBeats = 0;
});
process.stdin.on('error', () => {}).on('close', () => void clearUp().finally(() => process.exit(0)));
// Whatever signals all of a login's processes must leave it the time to do its work.
for (const signal of ['SIGTERM', 'SIGHUP', 'SIGINT']) process.on(signal, () => {});
beat();
