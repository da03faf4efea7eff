import type { ProcessEntry } from '@teamd/shared/platform/contract';
import { platform } from '@teamd/shared/platform/index';

let current: Promise<unknown> = Promise.resolve();
let upcoming: Promise<ProcessEntry[]> | undefined;

/** The listing starts after this call. Callers share it, so that ending many workers costs little more than one. */
export function listProcesses(): Promise<ProcessEntry[]> {
  if (upcoming) return upcoming;
  upcoming = current.then(() => {
    upcoming = undefined;
    return platform.listProcesses();
  });
  current = upcoming.then(
    () => {},
    () => {},
  );
  return upcoming;
}
