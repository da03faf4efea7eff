// What the cluster says of a pod, and what that means for its seat.
import * as z from 'zod';
import { CONTAINER } from './manifest.ts';
import { quoted, type Trouble } from './trouble.ts';

const explained = z.object({ reason: z.string().optional(), message: z.string().optional() });
const strings = z.record(z.string(), z.string()).default({});
const containerStatuses = z
  .array(
    z.object({
      name: z.string(),
      state: z
        .object({
          waiting: explained.optional(),
          running: z.object({}).optional(),
          terminated: explained.extend({ exitCode: z.number() }).optional(),
        })
        .default({}),
    }),
  )
  .default([]);

export const podSchema = z.object({
  metadata: z.object({
    /** It goes on kubectl's command line. */
    name: z.string().regex(/^[a-z0-9][a-z0-9.-]*$/),
    labels: strings,
    annotations: strings,
    deletionTimestamp: z.string().optional(),
  }),
  status: explained.extend({
    phase: z.string().optional(),
    conditions: z.array(explained.extend({ type: z.string(), status: z.string() })).default([]),
    containerStatuses,
  }),
});

export type Pod = z.output<typeof podSchema>;

export type PodState =
  | { is: 'running'; trouble?: undefined }
  /** Waiting may help. */
  | { is: 'starting'; trouble?: Trouble }
  /** It will not start unless somebody acts. */
  | { is: 'stuck'; trouble: Trouble }
  | { is: 'ended'; trouble?: Trouble };

const ownState = ({ status }: Pod) => status.containerStatuses.find(({ name }) => name === CONTAINER)?.state ?? {};

const conditionOf = ({ status }: Pod, type: string, value: string) =>
  status.conditions.find((condition) => condition.type === type && condition.status === value);

function whyEnded(pod: Pod): Trouble | undefined {
  const { terminated } = ownState(pod);
  const eviction = pod.status.reason === 'Evicted' ? pod.status : conditionOf(pod, 'DisruptionTarget', 'True');
  if (eviction) {
    const why = quoted(eviction.reason, eviction.message);
    return { kind: 'evicted', text: `A pod was evicted: ${why}. A new one takes its place when one is needed.` };
  }
  if (terminated?.reason === 'OOMKilled')
    return {
      kind: 'memory',
      text: `A pod ran out of memory: ${quoted(terminated.reason)}. Raise the host's \`memory\`.`,
    };
  if (pod.metadata.deletionTimestamp || terminated?.exitCode === 0 || pod.status.phase === 'Succeeded')
    return undefined;
  const { reason, message } = terminated ?? pod.status;
  const fix = terminated ? ' The image needs Node 20 or later on its PATH, for user 1000.' : '';
  return { kind: 'failed', text: `A pod failed: ${quoted(reason, message)}.${fix}` };
}

function whileWaiting(pod: Pod): PodState {
  const unplaced = conditionOf(pod, 'PodScheduled', 'False');
  if (unplaced) {
    const fix = "Lower the host's `cpu`, `memory` or `slots`, or add nodes.";
    const text = `A pod is pending: ${quoted(unplaced.reason, unplaced.message)}. ${fix}`;
    return { is: 'starting', trouble: { kind: 'pending', text } };
  }
  const { reason = '', message = '' } = ownState(pod).waiting ?? {};
  const why = quoted(reason, message);
  if (/Image/.test(reason)) {
    const fix = "Correct the host's `image`, or give the namespace's default service account a pull secret.";
    // A node that is given many pods at once refuses some pulls for a moment.
    const is = /QPS exceeded/.test(message) ? 'starting' : 'stuck';
    return { is, trouble: { kind: 'image', text: `A pod cannot pull its image: ${why}. ${fix}` } };
  }
  if (!/Error$/.test(reason)) return { is: 'starting' };
  const isMissing = /secret ".*" not found/.test(message);
  const fix = isMissing ? " Create the secret in that namespace, or correct the host's `secret`." : '';
  const trouble = { kind: reason, text: `A pod cannot start: ${why}.${fix}` };
  return { is: isMissing ? 'stuck' : 'starting', trouble };
}

export function stateOf(pod: Pod): PodState {
  const { running, terminated } = ownState(pod);
  // A container that the cluster has added can keep the pod's phase at `Running`.
  const hasEnded = terminated || pod.status.phase === 'Failed' || pod.status.phase === 'Succeeded';
  if (hasEnded || pod.metadata.deletionTimestamp) return { is: 'ended', trouble: whyEnded(pod) };
  return running ? { is: 'running' } : whileWaiting(pod);
}

export function slowStart(pod: Pod, seconds: number): Trouble {
  const { reason = pod.status.phase, message } = ownState(pod).waiting ?? {};
  const fix = 'A large image can take longer to pull: try again, or use a smaller one.';
  return { kind: 'slow', text: `A pod has not started in ${seconds} s: ${quoted(reason, message)}. ${fix}` };
}
