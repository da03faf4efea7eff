// Gets a seat a pod that runs.
import { cancellation } from '@teamd/shared/errors';
import { type Clock, sleep } from '../../../support/clock.ts';
import type { Seat } from '../contract.ts';
import { SETTINGS_ANNOTATION, settingsMark } from './manifest.ts';
import { type Pod, slowStart, stateOf } from './pod.ts';
import type { Pods } from './pods.ts';
import { ClusterError, type Trouble } from './trouble.ts';

/** Time for a node to be added, or an image to be pulled. */
const START_MS = 120_000;
const LONGEST_PAUSE_MS = 3_000;
/** A deleted pod counts against the quota until it has ended, and the count lags. */
const QUOTA_LAG_MS = 15_000;

export interface Start {
  seat: Seat;
  pods: Pods;
  clock: Clock;
  cancelled: AbortSignal;
  tell(trouble: Trouble | undefined): void;
}

/** One that runs is kept even if the settings have changed, since it holds its worker's memory. */
async function usablePod({ seat, pods, tell }: Start): Promise<Pod | undefined> {
  const own = pods.ofSeat(await pods.all(), seat);
  const settings = settingsMark(pods.kubectl.cluster);
  const usable =
    own.find((pod) => stateOf(pod).is === 'running') ??
    own.find((pod) => stateOf(pod).is === 'starting' && pod.metadata.annotations[SETTINGS_ANNOTATION] === settings);
  const others = own.filter((pod) => pod !== usable);
  for (const { is, trouble } of others.map(stateOf)) if (is === 'ended') tell(trouble);
  await pods.delete(others);
  return usable;
}

async function newPod({ seat, pods, clock, cancelled }: Start, deadline: number): Promise<Pod> {
  for (;;) {
    try {
      return await pods.create(seat, cancelled);
    } catch (error) {
      const isOverQuota = error instanceof ClusterError && error.trouble.kind === 'quota';
      if (!isOverQuota || clock.uptime() > Math.min(pods.deletedAt + QUOTA_LAG_MS, deadline)) throw error;
    }
    await sleep(clock, LONGEST_PAUSE_MS, cancelled);
  }
}

/** Resolves with its name. A pod that is only slow is left, and the next try goes on with it. */
export async function runningPod(start: Start): Promise<string> {
  const { pods, clock, cancelled, tell } = start;
  const began = clock.uptime();
  let pod: Pod | undefined = (await usablePod(start)) ?? (await newPod(start, began + START_MS));
  const { name } = pod.metadata;
  const gone = { kind: 'deleted', text: `The pod ${name} was deleted as it started.` };
  while (pod) {
    const { is, trouble } = stateOf(pod);
    if (is === 'running') return name;
    if (is !== 'starting') {
      // Its watchdog does not run, so it would never go by itself.
      await pods.delete([pod]);
      throw new ClusterError(trouble ?? gone);
    }
    tell(trouble);
    const waited = clock.uptime() - began;
    if (waited >= START_MS) throw new ClusterError(trouble ?? slowStart(pod, START_MS / 1000));
    await sleep(clock, Math.min(waited / 10, LONGEST_PAUSE_MS), cancelled);
    if (cancelled.aborted) throw cancellation();
    pod = (await pods.all()).find(({ metadata }) => metadata.name === name);
  }
  throw new ClusterError(gone);
}
