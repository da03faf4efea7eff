// The pod of one seat.
import { digest } from '@teamd/shared/digest';
import type { Seat } from '../contract.ts';
import type { Cluster } from './kubectl.ts';
import { labelsOf } from './labels.ts';
import { POD_HOME, WATCHDOG } from './watchdog.ts';

export const CONTAINER = 'teamd';
export const SETTINGS_ANNOTATION = 'teamd/settings';
/** The user `node` of Node's own images. Naming one lets an image run whose user is root. */
const USER_ID = 1000;

export const settingsMark = ({ image, cpu, memory, secret }: Cluster) =>
  digest(JSON.stringify([image, cpu, memory, secret]), 12);

export function manifestOf(home: string, seat: Seat, cluster: Cluster) {
  const { image, cpu, memory, secret } = cluster;
  const container = {
    name: CONTAINER,
    image,
    command: WATCHDOG,
    workingDir: POD_HOME,
    // The image may have no entry for the user.
    env: Object.entries({ HOME: POD_HOME, USER: 'teamd' }).map(([name, value]) => ({ name, value })),
    envFrom: secret ? [{ secretRef: { name: secret } }] : [],
    resources: { requests: { cpu, memory }, limits: { cpu, memory } },
    securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } },
    volumeMounts: [
      { name: 'home', mountPath: POD_HOME },
      { name: 'tmp', mountPath: '/tmp' },
    ],
    terminationMessagePolicy: 'FallbackToLogsOnError',
  };
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: {
      // A pod on a dead node keeps its name for good, so the next one needs another.
      generateName: `teamd-${home}-${seat.teamId}-${seat.name}-`,
      labels: labelsOf(home, seat),
      annotations: { [SETTINGS_ANNOTATION]: settingsMark(cluster) },
    },
    spec: {
      restartPolicy: 'Never',
      terminationGracePeriodSeconds: 5,
      automountServiceAccountToken: false,
      enableServiceLinks: false,
      // Process 1 is then the pod's `pause`, which reaps orphans. Node would leave them as zombies.
      shareProcessNamespace: true,
      nodeSelector: { 'kubernetes.io/os': 'linux' },
      securityContext: {
        runAsNonRoot: true,
        runAsUser: USER_ID,
        runAsGroup: USER_ID,
        fsGroup: USER_ID,
        seccompProfile: { type: 'RuntimeDefault' },
      },
      containers: [container],
      volumes: container.volumeMounts.map(({ name }) => ({ name, emptyDir: {} })),
    },
  };
}
