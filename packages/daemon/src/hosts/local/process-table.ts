import type { ProcessEntry } from '@teamd/shared/platform/contract';
import { platform } from '@teamd/shared/platform/index';
import pLimit from 'p-limit';

const oneAtATime = pLimit(1);
let upcoming: Promise<ProcessEntry[]> | undefined;

/** The listing starts after this call. Callers share it, so that ending many workers costs little more than one. */
export function listProcesses(): Promise<ProcessEntry[]> {
  upcoming ??= oneAtATime(() => {
    upcoming = undefined;
    return platform.listProcesses();
  });
  return upcoming;
}
