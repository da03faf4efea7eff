// Why there is no pod, in the cluster's words and with the fix.
import { TeamdError } from '@teamd/shared/errors';
import { oneLine, printable } from '@teamd/shared/text';

const QUOTE_CHARS = 600;

export interface Trouble {
  /** The same for all pods that suffer from it. */
  kind: string;
  text: string;
}

export class ClusterError extends TeamdError {
  constructor(readonly trouble: Trouble) {
    super('unavailable', trouble.text);
  }
}

/** The cluster's words are input, like all that comes from a host. */
export const quoted = (...parts: (string | undefined)[]) =>
  JSON.stringify(printable(oneLine(parts.filter(Boolean).join(': ') || 'no reason given', QUOTE_CHARS)));

const LOG_IN = 'Log in to the cluster, until `kubectl get pods` works in a terminal and asks nothing.';

/** The first that fits what kubectl said: a pattern, the kind, the cause and the fix. */
const REFUSALS: [RegExp, string, string, string][] = [
  [
    /exceeded quota/,
    'quota',
    'The namespace is over its quota',
    'Lower `slots`, `cpu` or `memory`, or have the quota raised.',
  ],
  [
    /cannot \w+ resource/,
    'rights',
    'Your account lacks a right',
    "Have it bound to the Role in teamd's docs/kubernetes.md.",
  ],
  [
    /namespaces ".*" not found/,
    'namespace',
    'The namespace does not exist',
    "Create it, or correct the host's `namespace`.",
  ],
  [
    /context (was not found|".*" does not exist)|no server found for cluster|no configuration has been provided|localhost:8080/,
    'context',
    'kubectl has no such context',
    "Set the host's `context` to one that `kubectl config get-contexts` lists.",
  ],
  [
    /Unauthorized|must be logged in|provide credentials|getting credentials|enter Username|^error: EOF/,
    'login',
    'kubectl is not logged in',
    LOG_IN,
  ],
  [
    /Unable to connect|connection to the server|dial tcp/,
    'server',
    'The cluster cannot be reached',
    "Check your network or VPN, and the host's `context`.",
  ],
  [
    /is forbidden|is invalid|denied the request|BadRequest/,
    'refused',
    'The cluster refuses the pod',
    "Correct the host's settings, or ask whoever runs the cluster.",
  ],
];

export function refusalIn(stderr: string): Trouble | undefined {
  // Lines of its log come first, and repeat the error.
  const said = stderr.replace(/^[IWE]\d{4} .*$|^Warning: .*$/gm, '').trim() || stderr;
  const found = REFUSALS.find(([pattern]) => pattern.test(said));
  return found && { kind: found[1], text: `${found[2]}: ${quoted(said)}. ${found[3]}` };
}

export const silence = (seconds: number): Trouble => ({
  kind: 'server',
  text: `kubectl gave no answer in ${seconds} s: the cluster cannot be reached, or a login waits for you. Check your network or VPN. ${LOG_IN}`,
});
